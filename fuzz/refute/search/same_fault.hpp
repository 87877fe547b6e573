#pragma once

// Whether two failures are the same fault.

#include <string>

#include "refute/search/judge.hpp"

namespace refute {

/// Of time, memory, output or the stack.
bool breaks_limit(Tag tag);
bool breaks_limit(const Evidence& evidence);

/// Under the short limits of shrinking, which limit a runaway meets first is chance.
bool shows_fault(const Suspect& suspect, const Evidence& evidence);

/// Two findings are one fault if they are of one kind and, for crashes, at one place.
std::string signature_of(const Evidence& evidence);

}  // namespace refute
