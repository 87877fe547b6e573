#pragma once

#include <chrono>
#include <exception>

namespace refute {

/// Unwinds the run after Ctrl-C, so that everything is cleaned up on the way out.
class Interrupted : public std::exception {
 public:
  const char* what() const noexcept override { return "interrupted"; }
};

/// Makes SIGINT, SIGTERM and SIGHUP set a flag, and failed writes return errors.
void catch_signals();
bool interrupted();

inline void check_interrupt() {
  if (interrupted()) throw Interrupted();
}

/// While one lives, and for at most `seconds`, `interrupted` says no.
class DeferInterrupt {
 public:
  explicit DeferInterrupt(double seconds);
  DeferInterrupt(const DeferInterrupt&) = delete;
  ~DeferInterrupt();
};

/// Seconds on a steady clock.
inline double now() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

}  // namespace refute
