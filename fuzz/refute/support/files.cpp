#include "refute/support/files.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>

#include "refute/support/error.hpp"
#include "refute/support/janitor.hpp"
#include "refute/support/text.hpp"

namespace refute {

Descriptor::~Descriptor() {
  if (number_ >= 0) close(number_);
}

bool write_all(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = write(descriptor, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) return false;
    if (written > 0) bytes.remove_prefix(written);
  }
  return true;
}

std::string read_bytes(const Path& path, std::size_t limit) {
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file) fail("cannot read {}: {}", display(path), std::strerror(errno));
  std::string bytes;
  std::array<char, 65536> block;
  while (const ssize_t count = read(file.get(), block.data(), block.size())) {
    if (count < 0) fail("cannot read {}: {}", display(path), std::strerror(errno));
    bytes.append(block.data(), count);
    if (bytes.size() > limit) fail("{} is over the limit of {} MB", display(path), limit >> 20U);
  }
  return bytes;
}

std::string read_text(const Path& path, std::size_t limit) {
  return clean_text(read_bytes(path, limit), display(path));
}

void write_atomically(const Path& path, std::string_view bytes) {
  const Path target = std::filesystem::absolute(path);
  std::error_code error;
  std::filesystem::create_directories(target.parent_path(), error);
  if (error) fail("cannot write {}: {}", display(path), error.message());
  const TemporaryName draft(target.parent_path(), ".draft-");
  const Descriptor file(open(draft.path().c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
  if (!file || !write_all(file.get(), bytes) || fdatasync(file.get()) != 0 ||
      rename(draft.path().c_str(), target.c_str()) != 0) {
    const int cause = errno;
    fail("cannot write {}: {}", display(path), std::strerror(cause));
  }
}

std::vector<Path> files_in(const Path& folder) {
  std::vector<Path> files;
  if (!std::filesystem::is_directory(folder)) return files;
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    if (entry.is_regular_file() && !entry.path().filename().string().starts_with('.')) {
      files.push_back(entry.path());
    }
  }
  std::sort(files.begin(), files.end());
  return files;
}

std::string display(const Path& path) {
  if (path.is_relative()) return path.string();
  const Path below = path.lexically_normal().lexically_relative(std::filesystem::current_path());
  return below.empty() || *below.begin() == ".." ? path.lexically_normal().string()
                                                 : below.string();
}

}  // namespace refute
