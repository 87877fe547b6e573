#include "referee.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/time.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <cstdint>
#include <cstdio>
#include <cstdlib>

namespace peer {
namespace {

constexpr int ticks_in_limit = 10;
volatile std::sig_atomic_t ticks = 0;

/// The layout of the file PEER_RECORD.
struct Record {
  std::int64_t cases;
  std::int64_t running_scalars;
  std::int64_t failed_scalars;
};

[[noreturn]] void refuse(const char* what) {
  std::fprintf(stderr, "%s is missing or unusable; bench.py sets it\n", what);
  std::_Exit(2);
}

const char* setting(const char* name) {
  const char* value = std::getenv(name);
  if (value == nullptr) refuse(name);
  return value;
}

volatile Record& map_record() {
  const int file = open(setting("PEER_RECORD"), O_RDWR | O_CREAT | O_TRUNC, 0666);
  if (file < 0 || ftruncate(file, sizeof(Record)) != 0) refuse("PEER_RECORD");
  void* const memory = mmap(nullptr, sizeof(Record), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  if (memory == MAP_FAILED) refuse("PEER_RECORD");
  close(file);
  return *static_cast<Record*>(memory);
}

void tick(int /*signal*/) {
  if (ticks < 0) return;
  ticks = ticks + 1;
  if (ticks > ticks_in_limit) std::abort();
}

}  // namespace

void start_watchdog() {
  const auto period = static_cast<long>(std::atof(setting("PEER_LIMIT")) * 1e6 / ticks_in_limit);
  const timeval interval = {period / 1'000'000, period % 1'000'000};
  const itimerval timer = {interval, interval};
  std::signal(SIGVTALRM, tick);
  setitimer(ITIMER_VIRTUAL, &timer, nullptr);
}

bool agrees(const Input& input) {
  using Clock = std::chrono::steady_clock;
  static volatile Record& record = (start_watchdog(), map_record());
  static const auto deadline =
      Clock::now() + std::chrono::duration<double>(std::atof(setting("PEER_SECONDS")));
  if (record.failed_scalars == 0 && Clock::now() > deadline) std::_Exit(0);

  record.cases = record.cases + 1;
  record.running_scalars = static_cast<std::int64_t>(input.scalars());
  ticks = 0;
  const bool same = answer(Party::Solver, input) == answer(Party::Oracle, input);
  ticks = -1;
  if (!same) record.failed_scalars = record.running_scalars;
  record.running_scalars = 0;
  return same;
}

}  // namespace peer
