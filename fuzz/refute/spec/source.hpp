#pragma once

#include <string>
#include <string_view>

namespace refute {

/// A stretch of a spec's text, in bytes.
struct Span {
  std::size_t begin = 0;
  std::size_t end = 0;
};

/// A spec's text, and messages that point into it.
struct Source {
  std::string name;
  std::string text;

  /// The text of `span` on one line.
  std::string quote(Span span) const;
  /// `name:line`.
  std::string place(Span span) const;
  /// Throws an Error with the file, line, column, the line itself and a caret.
  [[noreturn]] void refuse(Span span, std::string_view message) const;
};

}  // namespace refute
