#include "refute/support/interrupt.hpp"

#include <atomic>
#include <csignal>

namespace refute {
namespace {

std::atomic<bool> signalled = false;
std::atomic<double> deferred_until = 0;

void note_signal(int /*signal*/) { signalled = true; }

}  // namespace

void catch_signals() {
  // Without SA_RESTART, so that a wait for typed input ends too.
  struct sigaction action = {};
  action.sa_handler = note_signal;
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) sigaction(signal, &action, nullptr);
  for (const int signal : {SIGPIPE, SIGXFSZ}) std::signal(signal, SIG_IGN);
}

bool interrupted() { return signalled.load(std::memory_order_relaxed) && now() >= deferred_until; }

DeferInterrupt::DeferInterrupt(double seconds) { deferred_until = now() + seconds; }
DeferInterrupt::~DeferInterrupt() { deferred_until = 0; }

}  // namespace refute
