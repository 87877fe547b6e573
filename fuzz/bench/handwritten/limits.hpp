#pragma once

#include <climits>
#include <cstdlib>

/// A limit from the environment, by which the benchmark matches the two targets' input sizes.
inline int limit_from(const char* variable) {
  const char* value = std::getenv(variable);
  return value != nullptr ? std::atoi(value) : INT_MAX;
}

inline const int most_items = limit_from("MOST_ITEMS");
inline const int greatest_value = limit_from("GREATEST_VALUE");
