#include "refute/spec/source.hpp"

#include <algorithm>

#include "refute/support/error.hpp"
#include "refute/support/text.hpp"

namespace refute {

std::string Source::quote(Span span) const {
  const auto part = std::string_view(text).substr(span.begin, span.end - span.begin);
  return abbreviate(fmt::to_string(fmt::join(split_words(part), " ")), 200);
}

std::string Source::place(Span span) const {
  const std::string_view before = std::string_view(text).substr(0, span.begin);
  return fmt::format("{}:{}", name, std::count(before.begin(), before.end(), '\n') + 1);
}

void Source::refuse(Span span, std::string_view message) const {
  const std::string_view all = text;
  const std::size_t start = all.substr(0, span.begin).rfind('\n') + 1;
  std::string margin;
  for (const char32_t glyph : decode_utf8(all.substr(start, span.begin - start))) {
    margin += glyph == '\t' ? '\t' : ' ';
  }
  fail("{}:{}: {}\n  {}\n  {}^", place(span), margin.size() + 1, message,
       first_line(all.substr(start)), margin);
}

}  // namespace refute
