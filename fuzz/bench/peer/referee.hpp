#pragma once

// Gives every peer the same budget and time limit, and keeps its figures where a crash cannot lose
// them. The environment sets it up: PEER_SECONDS, PEER_LIMIT and PEER_RECORD.

#include "problem.hpp"

namespace peer {

/// Aborts the process once a case has used PEER_LIMIT seconds of processor time.
void start_watchdog();

/// Whether the solver agrees with the oracle. Ends the process with status 0 once PEER_SECONDS
/// have passed without a failure; shrinking may run past them.
bool agrees(const Input& input);

}  // namespace peer
