#include "refute/run/cache.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cstdlib>
#include <thread>

#include "refute/support/error.hpp"
#include "refute/support/interrupt.hpp"
#include "refute/support/janitor.hpp"
#include "refute/support/text.hpp"

namespace refute {
namespace {

namespace fs = std::filesystem;

Path choose_cache_folder() {
  Path folder;
  if (const char* given = std::getenv("REFUTE_CACHE")) {
    folder = given;
  } else if (const char* shared = std::getenv("XDG_CACHE_HOME");
             shared != nullptr && *shared != 0) {
    folder = Path(shared) / "refute";
  } else if (const char* home = std::getenv("HOME")) {
    folder = Path(home) / ".cache/refute";
  }
  std::error_code error;
  fs::create_directories(folder / "builds", error);
  if (!folder.empty() && access((folder / "builds").c_str(), W_OK) == 0)
    return fs::absolute(folder);
  fail("cannot write the build cache `{}`; set REFUTE_CACHE to a folder that can be written",
       folder.string());
}

void remove_stale_entries(const Path& builds) {
  const auto oldest = fs::file_time_type::clock::now() - std::chrono::days(30);
  for (const auto& entry : fs::directory_iterator(builds)) {
    std::error_code error;
    if (entry.last_write_time(error) < oldest && !error) fs::remove_all(entry.path(), error);
  }
}

}  // namespace

const Path& cache_folder() {
  static const Path folder = choose_cache_folder();
  return folder;
}

Path cached(std::string_view key, const std::function<void(const Path&)>& build) {
  const Path builds = cache_folder() / "builds";
  Path entry = builds / hash_name(key);
  std::error_code missing;
  fs::last_write_time(entry, fs::file_time_type::clock::now(), missing);
  if (!missing) return entry;

  // The lock only saves work: whoever waits finds the entry made.
  const Path lock_path = entry.string() + ".lock";
  const Descriptor lock(open(lock_path.c_str(), O_CREAT | O_RDWR | O_CLOEXEC, 0666));
  while (lock && flock(lock.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    check_interrupt();
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  if (!fs::exists(entry)) {
    const TemporaryFolder draft(builds);
    build(draft.path());
    std::error_code error;
    fs::rename(draft.path(), entry, error);
    if (!fs::exists(entry)) fail("cannot write {}: {}", entry.string(), error.message());
    remove_stale_entries(builds);
  }
  unlink(lock_path.c_str());
  return entry;
}

void announce_build(std::string_view what) {
  write_all(STDERR_FILENO,
            fmt::format("{}{}\n", isatty(STDERR_FILENO) != 0 ? "\r\033[K" : "", what));
}

}  // namespace refute
