#pragma once

// JSON whose values stay text, so that numbers keep every digit that they were written with.

#include <exception>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace refute {

/// A JSON string. Bytes that are not UTF-8 become U+FFFD.
std::string json_quote(std::string_view text);
/// The text of a JSON string; throws an Error for anything else.
std::string json_unquote(std::string_view json);
bool is_json(std::string_view text);
/// The JSON library's message without its error number, or bytes that may be half a character.
std::string json_complaint(const std::exception& error);
/// Valid JSON without its white space.
std::string json_compact(std::string_view json);
std::string json_array(const std::vector<std::string>& values);

/// The members of an object, as compact JSON. Throws an Error that says where the text is broken.
std::map<std::string, std::string> json_members(std::string_view text);

class JsonObject {
 public:
  JsonObject& raw(std::string_view key, std::string_view json);
  JsonObject& text(std::string_view key, std::string_view value) {
    return raw(key, json_quote(value));
  }
  template <class Number>
  JsonObject& number(std::string_view key, Number value) {
    return raw(key, std::to_string(value));
  }
  JsonObject& texts(std::string_view key, const std::vector<std::string>& values);
  JsonObject& add_all(const JsonObject& other);

  std::string line() const;
  /// One member a line.
  std::string block() const;

 private:
  std::vector<std::string> members_;
};

}  // namespace refute
