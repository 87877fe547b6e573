#include "refute/run/answers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <nlohmann/json.hpp>

#include "refute/support/text.hpp"

namespace refute {
namespace {

using Json = nlohmann::json;
using Mode = Comparison::Mode;

bool is_close(long double expected, long double actual, double tolerance) {
  // The margin keeps an error of exactly the tolerance, which binary cannot hold, inside it.
  return std::abs(expected - actual) <= tolerance * (1 + 1e-9) * std::max(1.0L, std::abs(expected));
}

bool has_type(const Json& value, ReturnType type) {
  if (type.depth > 0) {
    return value.is_array() && std::all_of(value.begin(), value.end(), [&](const Json& item) {
             return has_type(item, {type.scalar, type.depth - 1});
           });
  }
  switch (type.scalar) {
    case ReturnType::Scalar::Int:
      return value.is_number() && value.get<double>() == std::floor(value.get<double>());
    case ReturnType::Scalar::Real: return value.is_number();
    case ReturnType::Scalar::Bool: return value.is_boolean() || value == 0 || value == 1;
    default: return value.is_string();
  }
}

Json parse_answer(std::string_view text) { return Json::parse(text, nullptr, false); }

/// A long double holds every 64-bit integer exactly.
long double number_of(const Json& value) {
  if (value.is_boolean()) return value.get<bool>() ? 1 : 0;
  return value.get<long double>();
}

/// Orders two values of the return type.
bool is_before(const Json& left, const Json& right) {
  if (left.is_array()) {
    return std::lexicographical_compare(left.begin(), left.end(), right.begin(), right.end(),
                                        is_before);
  }
  return left.is_string() ? left < right : number_of(left) < number_of(right);
}

bool values_match(const Json& expected, const Json& actual, const Comparison& how) {
  if (expected.is_array()) {
    return std::equal(expected.begin(), expected.end(), actual.begin(), actual.end(),
                      [&](const Json& a, const Json& b) { return values_match(a, b, how); });
  }
  if (expected.is_string()) {
    if (how.mode != Mode::Tokens) return expected == actual;
    return split_words(expected.get_ref<const std::string&>()) ==
           split_words(actual.get_ref<const std::string&>());
  }
  return is_close(number_of(expected), number_of(actual),
                  how.mode == Mode::Within ? how.tolerance : 0);
}

bool tokens_match(std::string_view expected, std::string_view actual, const Comparison& how) {
  if (expected == actual) return true;
  const auto number = [](std::string_view token, double& value) {
    if (token.starts_with('+')) token.remove_prefix(1);
    const auto [end, error] = std::from_chars(token.begin(), token.end(), value);
    return error == std::errc() && end == token.end() && std::isfinite(value);
  };
  double wanted = 0;
  double given = 0;
  return how.mode == Mode::Within && number(expected, wanted) && number(actual, given) &&
         is_close(wanted, given, how.tolerance);
}

std::string_view take_token(std::string_view& text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  const std::string_view token =
      text.substr(0, std::find_if(text.begin(), text.end(), is_space) - text.begin());
  text.remove_prefix(token.size());
  return token;
}

/// Moves both texts to their first unequal tokens, and says whether there are any.
bool seek_difference(std::string_view& expected, std::string_view& actual, const Comparison& how) {
  for (;;) {
    const std::string_view wanted = take_token(expected);
    const std::string_view given = take_token(actual);
    if (!tokens_match(wanted, given, how)) {
      expected = wanted;
      actual = given;
      return true;
    }
    if (wanted.empty()) return false;
  }
}

std::vector<std::string> sorted_lines(std::string_view text) {
  std::vector<std::string> lines;
  for (const std::string_view line : split_lines(text)) {
    if (!trim(line).empty()) lines.push_back(fmt::to_string(fmt::join(split_words(line), " ")));
  }
  std::sort(lines.begin(), lines.end());
  return lines;
}

}  // namespace

bool has_return_type(const Spec& spec, std::string_view answer) {
  return spec.is_program() || has_type(parse_answer(answer), *spec.returns);
}

bool answers_match(const Spec& spec, std::string_view expected, std::string_view actual) {
  const Comparison& how = spec.comparison;
  if (expected == actual) return true;
  if (spec.is_program()) {
    if (how.mode == Mode::Unordered) return sorted_lines(expected) == sorted_lines(actual);
    return how.mode != Mode::Exact && !seek_difference(expected, actual, how);
  }
  Json wanted = parse_answer(expected);
  Json given = parse_answer(actual);
  if (!has_type(wanted, *spec.returns) || !has_type(given, *spec.returns)) return false;
  if (how.mode == Mode::Unordered && wanted.is_array()) {
    for (Json* list : {&wanted, &given}) std::sort(list->begin(), list->end(), is_before);
  }
  return values_match(wanted, given, how);
}

std::string first_difference(const Spec& spec, std::string_view expected, std::string_view actual) {
  const auto shown = [](std::string_view text) {
    return text.empty() ? "nothing" : abbreviate(text, 60);
  };
  const Mode mode = spec.comparison.mode;
  if (mode == Mode::Unordered || mode == Mode::Checker) return "";
  if (spec.is_program()) {
    const std::string_view whole = actual;
    if (!seek_difference(expected, actual, spec.comparison)) return "only in white space";
    return fmt::format("line {}: expected {}, got {}",
                       grouped(std::count(whole.begin(), actual.begin(), '\n') + 1),
                       shown(expected), shown(actual));
  }
  const Json wanted = parse_answer(expected);
  const Json given = parse_answer(actual);
  if (!has_type(wanted, *spec.returns) || !has_type(given, *spec.returns)) return "";
  if (!wanted.is_array()) {
    const auto [left, right] =
        std::mismatch(expected.begin(), expected.end(), actual.begin(), actual.end());
    return fmt::format("byte {}", grouped(left - expected.begin()));
  }
  std::size_t i = 0;
  while (i < std::min(wanted.size(), given.size()) &&
         values_match(wanted[i], given[i], spec.comparison))
    ++i;
  return fmt::format("item {}: expected {}, got {}", grouped(i),
                     shown(i < wanted.size() ? wanted[i].dump() : ""),
                     shown(i < given.size() ? given[i].dump() : ""));
}

std::string checker_case(std::string_view arguments, std::string_view expected,
                         std::string_view actual) {
  return fmt::format("{},{},{}]", arguments.substr(0, arguments.size() - 1), expected, actual);
}

}  // namespace refute
