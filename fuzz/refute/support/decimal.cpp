#include "refute/support/decimal.hpp"

#include <fmt/format.h>

#include <charconv>

#include "refute/support/text.hpp"

namespace refute {

Wide power_of_ten(int exponent) {
  Wide power = 1;
  while (exponent-- > 0) power *= 10;
  return power;
}

std::optional<Decimal> parse_decimal(std::string_view text) {
  const bool negative = text.starts_with('-');
  if (negative || text.starts_with('+')) text.remove_prefix(1);
  std::int64_t exponent = 0;
  if (const auto mark = text.find_first_of("eE"); mark != std::string_view::npos) {
    std::string_view power = text.substr(mark + 1);
    if (power.starts_with('+')) power.remove_prefix(1);
    std::int16_t written = 0;
    const auto [end, error] = std::from_chars(power.begin(), power.end(), written);
    if (error != std::errc() || end != power.end()) return std::nullopt;
    exponent = written;
    text = text.substr(0, mark);
  }
  std::string digits;
  bool in_fraction = false;
  for (const char c : text) {
    if (is_digit(c)) {
      digits += c;
      exponent -= in_fraction ? 1 : 0;
    } else if (c == '.' && !in_fraction) {
      in_fraction = true;
    } else if (c != '_' || digits.empty()) {
      return std::nullopt;
    }
  }
  if (digits.empty()) return std::nullopt;
  digits.erase(0, digits.find_first_not_of('0'));
  if (digits.empty()) return Decimal{};
  for (; exponent < 0 && digits.back() == '0'; ++exponent) digits.pop_back();
  if (std::ssize(digits) + std::max<std::int64_t>(exponent, 0) > 37 || exponent < -max_decimals) {
    return std::nullopt;
  }
  Wide value = 0;
  for (const char c : digits) value = value * 10 + (c - '0');
  value *= power_of_ten(static_cast<int>(exponent));
  return Decimal{negative ? -value : value, exponent < 0 ? static_cast<int>(-exponent) : 0};
}

std::string to_string(Decimal number) {
  std::string text = fmt::format("{:0{}}", magnitude(number.digits), number.decimals + 1);
  if (number.decimals > 0) text.insert(text.end() - number.decimals, '.');
  return number.digits < 0 ? "-" + text : text;
}

}  // namespace refute
