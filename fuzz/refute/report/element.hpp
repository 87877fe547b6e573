#pragma once

#include <fmt/format.h>

#include <pugixml.hpp>
#include <string>
#include <string_view>

#include "refute/report/wording.hpp"

namespace refute {

/// A handle on an element of an XML or HTML document. Whatever text it is given stays text.
class Element {
 public:
  explicit Element(pugi::xml_node node) : node_(node) {}

  /// Appends a child, and gives it.
  Element add(const char* tag, std::string_view css_class = "") {
    Element child(node_.append_child(tag));
    return css_class.empty() ? child : child.set("class", css_class);
  }
  Element text(std::string_view words) {
    node_.append_child(pugi::node_pcdata).set_value(visible_text(words).c_str());
    return *this;
  }
  Element set(const char* name, std::string_view value) {
    node_.append_attribute(name).set_value(visible_text(value).c_str());
    return *this;
  }
  Element set(const char* name, double value) { return set(name, fmt::format("{:.6g}", value)); }

 private:
  pugi::xml_node node_;
};

}  // namespace refute
