#include "refute/store/corpus.hpp"

#include "refute/support/text.hpp"

namespace refute {

Corpus::Corpus(const Problem& problem, Path folder) : folder_(std::move(folder)) {
  contents_.add_folder(problem, folder_);
  for (const StoredCase& entry : contents_.cases) inputs_.insert(entry.input);
}

bool Corpus::add(const std::string& input) {
  if (inputs_.contains(input)) return false;
  write_atomically(folder_ / hash_name(input), input);
  return inputs_.insert(input).second;
}

std::size_t Corpus::keep_only(std::set<std::string> wanted) {
  std::size_t removed = 0;
  for (const StoredCase& entry : contents_.cases) {
    if (wanted.erase(entry.input) == 0 && std::filesystem::remove(entry.origin)) ++removed;
  }
  return removed;
}

}  // namespace refute
