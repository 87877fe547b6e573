#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace refute {

__extension__ using Wide = __int128;

/// An exact number: `digits` / 10^`decimals`.
struct Decimal {
  Wide digits = 0;
  int decimals = 0;
};

constexpr int max_decimals = 18;

/// For exponents from 0 to 38.
Wide power_of_ten(int exponent);

/// Reads `12`, `-4.60`, `500_000` or `2.5e5`, with the fewest decimals that hold it. Gives nothing
/// for other text, for 10^37 and above, and for more than `max_decimals` decimals.
std::optional<Decimal> parse_decimal(std::string_view text);

/// Writes all of the number's decimals.
std::string to_string(Decimal number);

inline bool fits_64_bits(Wide number) { return number == static_cast<std::int64_t>(number); }

inline std::int64_t clamp_to_64_bits(Wide number) {
  if (fits_64_bits(number)) return static_cast<std::int64_t>(number);
  return number < 0 ? INT64_MIN : INT64_MAX;
}

inline Wide magnitude(Wide number) { return number < 0 ? -number : number; }

inline Wide floor_divide(Wide dividend, Wide divisor) {
  const Wide quotient = dividend / divisor;
  return quotient * divisor != dividend && (dividend < 0) != (divisor < 0) ? quotient - 1
                                                                           : quotient;
}

}  // namespace refute
