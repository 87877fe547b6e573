#pragma once

// Converts a case to a C++ function's declared types, and its result to JSON. This is compiled in
// front of the solution, so it brings in few headers and no names outside its namespace.

#include <cstdio>
#include <cstdlib>
#include <tuple>
#include <type_traits>
#include <utility>

#include "abi.hpp"

// Only the solver is to guide libFuzzer, and only its faults are to be reported.
#ifdef __clang__
#pragma clang attribute push(__attribute__((no_sanitize("coverage", "address", "undefined"))), \
                             apply_to = function)
// Library code is exempt only where it is inlined here.
#define REFUTE_UNTRACED [[gnu::flatten]]
#else
#define REFUTE_UNTRACED
#endif

namespace refute_glue {

template <class... Types>
struct Parameters {};

template <class T>
concept IsText = requires(T text) { text.c_str(); };
template <class T>
concept IsTuple = requires { std::tuple_size<T>::value; };
template <class T>
concept IsInteger =
    std::is_integral_v<T> || std::is_same_v<T, __int128_t> || std::is_same_v<T, __uint128_t>;

template <class T>
constexpr const char* type_name() {
  if constexpr (std::is_same_v<T, int>) return "int";
  if constexpr (std::is_same_v<T, unsigned>) return "unsigned";
  if constexpr (std::is_same_v<T, short>) return "short";
  if constexpr (std::is_same_v<T, bool>) return "bool";
  if constexpr (std::is_same_v<T, char>) return "char";
  if constexpr (std::is_floating_point_v<T>) return "floating-point type";
  if constexpr (IsInteger<T>) return std::is_signed_v<T> ? "integer type" : "unsigned type";
  return IsText<T> ? "string" : "container";
}

class Reader {
 public:
  explicit Reader(Json text) : start_(text), at_(text) {}

  bool has_read_much() const { return at_ - start_ > 4096; }

  template <class T>
  void argument(T& value) {
    if (unfit_type != nullptr) return;
    ++at_;
    ++position;
    read(value);
  }

  /// The first value that did not fit, its argument and its declared type.
  const char* unfit_type = nullptr;
  Json unfit_value = nullptr;
  int position = 0;

  /// The end of the value that starts at `at`, and the number of its items if it is an array.
  static Json skip(Json at, std::size_t& items) {
    items = at[1] == ']' ? 0 : 1;
    for (int depth = 0;; ++at) {
      if (*at == '"') {
        for (++at; *at != '"'; ++at) at += *at == '\\' ? 1 : 0;
      } else if (*at == '[') {
        ++depth;
      } else if (*at == ',' || *at == ']') {
        if (depth == 0) return at;
        items += *at == ',' && depth == 1 ? 1 : 0;
        depth -= *at == ']' ? 1 : 0;
      }
    }
  }

 private:
  template <class T>
  void read(T& value) {
    if (unfit_type != nullptr) return;
    const Json start = at_;
    if (convert(value) || unfit_type != nullptr) return;
    unfit_type = type_name<T>();
    unfit_value = start;
  }

  /// One byte of a string. Only quotes, backslashes and control characters come escaped.
  char text_byte() {
    if (*at_ != '\\') return *at_++;
    at_ += 2;
    if (at_[-1] != 'u') return at_[-1] == 'n' ? '\n' : at_[-1] == 't' ? '\t' : at_[-1];
    at_ += 4;
    return static_cast<char>((at_[-2] - '0') * 16 +
                             (at_[-1] <= '9' ? at_[-1] - '0' : at_[-1] - 'a' + 10));
  }

  template <IsInteger T>
  [[gnu::always_inline]] bool convert(T& value) {
    if (*at_ == '"') {
      ++at_;
      value = static_cast<T>(text_byte());
      return sizeof(T) == 1 && *at_++ == '"';
    }
    if (*at_ == 't' || *at_ == 'f') {
      value = *at_ == 't';
      at_ += value ? 4 : 5;
      return true;
    }
    const bool negative = *at_ == '-';
    unsigned long long digits = 0;
    Json at = at_ + (negative ? 1 : 0);
    for (; *at >= '0' && *at <= '9'; ++at) digits = digits * 10 + (*at - '0');
    at_ = at;
    const __int128_t exact = negative ? -static_cast<__int128_t>(digits) : digits;
    value = static_cast<T>(exact);
    return (*at_ == ',' || *at_ == ']') && static_cast<__int128_t>(value) == exact;
  }

  template <class T>
    requires std::is_floating_point_v<T>
  bool convert(T& value) {
    char* end = nullptr;
    value = static_cast<T>(sizeof(T) > 8 ? std::strtold(at_, &end) : std::strtod(at_, &end));
    return std::exchange(at_, end) != end;
  }

  template <IsTuple T>
  bool convert(T& value) {
    std::size_t items = 0;
    if (*at_ != '[' || (skip(at_, items), items != std::tuple_size_v<T>)) return false;
    std::apply([&](auto&... parts) { ((++at_, read(parts)), ...); }, value);
    ++at_;
    return true;
  }

  template <class T>
  REFUTE_UNTRACED static bool is_exactly(const T& value, std::size_t size) {
    if constexpr (!IsText<T> && requires { value.capacity(); }) {
      if (value.capacity() != size) return false;
    }
    return static_cast<std::size_t>(value.size()) == size;
  }

  /// Containers get exactly their size, so that a read past the end meets a red zone. Short ones
  /// from earlier cases are used again.
  template <class T>
  REFUTE_UNTRACED static void fit(T& value, std::size_t size) {
    constexpr std::size_t short_size = 128;
    static T* const spare = new T[short_size];
    if (is_exactly(value, size)) return;
    if (const std::size_t had = value.size(); had < short_size) value.swap(spare[had]);
    if (size < short_size && is_exactly(spare[size], size)) return value.swap(spare[size]);
    T().swap(value);
    value.resize(size);
  }

  /// The commonest case in one pass: a short list of integers that all fit.
  template <class T>
  REFUTE_UNTRACED bool convert_short(T& value) {
    constexpr std::size_t most = 64;
    typename T::value_type items[most];
    const Json start = at_;
    for (std::size_t size = 0; size < most && (++at_, convert(items[size++]));) {
      if (*at_ != ']') continue;
      ++at_;
      fit(value, size);
      // Without `volatile` this becomes a call of memcpy, which is slow under ASan.
      volatile auto* const first = value.data();
      for (std::size_t i = 0; i < size; ++i) first[i] = items[i];
      return true;
    }
    at_ = start;
    return false;
  }

  template <class T>
    requires(!IsTuple<T>) && requires(T container) { container.resize(0); }
  REFUTE_UNTRACED bool convert(T& value) {
    using Item = typename T::value_type;
    if constexpr (IsInteger<Item> && requires { value.data(); }) {
      if (*at_ == '[' && at_[1] != ']' && convert_short(value)) return true;
    }
    std::size_t items = 0;
    const Json end = skip(at_, items);
    if constexpr (std::is_same_v<Item, char>) {
      if (*at_ != '[') return convert_text(value, end);
    }
    if (*at_ != '[') return false;
    fit(value, items);
    if constexpr (requires { value.data(); }) {
      Item* const first = value.data();
      for (std::size_t i = 0; i < items; ++i) ++at_, read(first[i]);
    } else {
      for (auto&& slot : value) {
        Item item{};
        ++at_, read(item);
        slot = std::move(item);
      }
    }
    at_ = end;
    return true;
  }

  /// A number becomes its digits, for tuples that mix words and numbers.
  template <class T>
  bool convert_text(T& value, Json end) {
    const int quotes = *at_ == '"' ? 1 : 0;
    const Json first = at_ + quotes;
    std::size_t size = 0;
    for (at_ = first; at_ < end - quotes; ++size) text_byte();
    fit(value, size);
    at_ = first;
    for (char& byte : value) byte = text_byte();
    at_ = end;
    return true;
  }

  Json start_;
  Json at_;
};

class Writer {
 public:
  explicit Writer(Sink& sink) : sink_(sink) {}
  Writer(const Writer&) = delete;
  ~Writer() { flush(); }

  void put(char byte) {
    if (size_ == sizeof buffer_) flush();
    buffer_[size_++] = byte;
  }
  void put(const char* text) {
    while (*text != 0) put(*text++);
  }

  template <class T>
  void write(const T& value) {
    if constexpr (std::is_same_v<T, bool>) {
      put(value ? "true" : "false");
    } else if constexpr (std::is_same_v<T, char>) {
      write_text(&value, 1);
    } else if constexpr (IsInteger<T>) {
      if (value < 0) put('-');
      write_digits(value);
    } else if constexpr (std::is_floating_point_v<T>) {
      write_real(value);
    } else if constexpr (std::is_convertible_v<T, const char*>) {
      value == nullptr ? put("null") : write_text(value, __builtin_strlen(value));
    } else if constexpr (requires { value.substr(0); }) {
      write_text(value.data(), value.size());
    } else if constexpr (IsTuple<T>) {
      char separator = '[';
      std::apply(
          [&](const auto&... parts) { ((put(std::exchange(separator, ',')), write(parts)), ...); },
          value);
      put(']');
    } else {
      static_assert(requires { value.begin(); }, "refute cannot turn this return type into JSON");
      put('[');
      bool first = true;
      for (const typename T::value_type& item : value) {
        if (!first) put(',');
        first = false;
        write(item);
      }
      put(']');
    }
  }

 private:
  void flush() {
    sink_.append(sink_.target, buffer_, size_);
    size_ = 0;
  }

  template <class T>
  void write_digits(T value) {
    if (value / 10 != 0) write_digits<T>(value / 10);
    const int digit = static_cast<int>(value % 10);
    put(static_cast<char>('0' + (digit < 0 ? -digit : digit)));
  }

  /// The shortest form that reads back the same, and every digit of a whole number.
  void write_real(long double value) {
    const auto rounded = static_cast<double>(value);
    if (rounded != rounded) return put("NaN");
    if (rounded - rounded != 0) return put(rounded < 0 ? "-Infinity" : "Infinity");
    if (value > -1e19L && value < 1e19L && static_cast<__int128_t>(value) == value) {
      return write(static_cast<__int128_t>(value));
    }
    char text[40];
    for (int precision = 15; precision <= 17; ++precision) {
      std::snprintf(text, sizeof text, "%.*g", precision, rounded);
      if (std::strtod(text, nullptr) == rounded) break;
    }
    put(text);
  }

  void write_text(const char* text, std::size_t size) {
    put('"');
    for (std::size_t i = 0; i < size; ++i) {
      const auto byte = static_cast<unsigned char>(text[i]);
      if (byte == '"' || byte == '\\') put('\\');
      if (byte >= 0x20) {
        put(text[i]);
      } else {
        put(byte < 16 ? "\\u000" : "\\u001");
        put("0123456789abcdef"[byte % 16]);
      }
    }
    put('"');
  }

  Sink& sink_;
  char buffer_[256];
  std::size_t size_ = 0;
};

inline void write_unfit(const Reader& reader, Writer& writer) {
  std::size_t items = 0;
  const Json end = Reader::skip(reader.unfit_value, items);
  writer.put("?argument ");
  writer.write(reader.position);
  writer.put(": ");
  for (Json at = reader.unfit_value; at < end && at < reader.unfit_value + 60; ++at)
    writer.put(*at);
  writer.put(" does not fit the declared ");
  writer.put(reader.unfit_type);
}

/// A small argument that is passed by reference lives on, since under ASan allocating it costs more
/// than the case does.
template <class Parameter, int Position>
static decltype(auto) storage_for() {
  using Type = std::remove_cvref_t<Parameter>;
  if constexpr (std::is_lvalue_reference_v<Parameter>) {
    static Type* const kept = new Type{};
    return *kept;
  } else {
    return Type{};
  }
}

/// Reads one argument, and recurses with it until all are there.
template <int Left, class Callable, class First, class... Rest, class... Ready>
void collect(Reader& reader, Writer& writer, Parameters<First, Rest...>, Callable callable,
             Ready&&... ready) {
  auto&& value = storage_for<First, Left>();
  reader.argument(value);
  if constexpr (Left > 1) {
    collect<Left - 1>(reader, writer, Parameters<Rest...>{}, callable,
                      static_cast<Ready&&>(ready)..., static_cast<First&&>(value));
  } else if (reader.unfit_type != nullptr) {
    write_unfit(reader, writer);
  } else {
    const auto result = callable(static_cast<Ready&&>(ready)..., static_cast<First&&>(value));
    writer.put('=');
    writer.write(result);
  }
  if constexpr (std::is_lvalue_reference_v<First>) {
    if (reader.has_read_much()) value = std::remove_cvref_t<First>{};
  }
}

template <int Arity, class... Types, class Callable>
void call(Json arguments, Sink& sink, Parameters<Types...> parameters, Callable callable) {
  Reader reader(arguments);
  Writer writer(sink);
  collect<Arity>(reader, writer, parameters, callable);
}

}  // namespace refute_glue

#undef REFUTE_UNTRACED
#ifdef __clang__
#pragma clang attribute pop
#endif
