#pragma once

#include <optional>
#include <string>
#include <unordered_map>

#include "refute/store/workspace.hpp"

namespace refute {

constexpr int regression_format = 1;

/// What a regression file says besides its input. Empty parts are left out.
struct CaseNotes {
  std::optional<std::string> expected{};
  std::string note{};
  std::string solver{};
  std::string kind{};
  std::optional<std::string> actual{};
};

/// A problem's regression cases, in which one input is stored once.
class Regressions {
 public:
  explicit Regressions(const Problem& problem) : problem_(problem) {}

  /// The file that has this input under any name, in the workspace.
  std::optional<Path> find(const std::string& input_json);

  /// Writes the case unless `find` knows it, and gives its path.
  Path save(const Value& input, const CaseNotes& notes);
  /// Like `save`, for a regression file from elsewhere.
  Path import(const Path& file, const std::string& input_json);

  /// Stores an input that is still being shrunk, in place of the last such. A finished `save` is
  /// never removed by this, not even another run's.
  void save_unfinished(const Value& input, const CaseNotes& notes);
  void drop_unfinished();

 private:
  Path path_for(const std::string& input_json) const;
  std::string contents(const Value& input, const CaseNotes& notes) const;
  Path store(const std::string& input_json, const std::string& contents);

  const Problem& problem_;
  std::optional<std::unordered_map<std::string, Path>> by_name_;
  std::optional<Path> unfinished_;
};

}  // namespace refute
