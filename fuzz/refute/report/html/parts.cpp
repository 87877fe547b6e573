#include "refute/report/html/parts.hpp"

#include "refute/support/text.hpp"

namespace refute {

Element add_figure(Element parent, std::string_view caption, double width, double height) {
  Element figure = parent.add("figure");
  const Element svg = figure.add("svg")
                          .set("role", "img")
                          .set("aria-label", caption)
                          .set("width", width)
                          .set("height", height)
                          .set("viewBox", fmt::format("0 0 {:g} {:g}", width, height));
  figure.add("figcaption").text(caption);
  return svg;
}

void add_label(Element svg, double x, double y, std::string_view text, std::string_view css_class) {
  svg.add("text", css_class).set("x", x).set("y", y).text(text);
}

Element add_table(Element parent, std::initializer_list<std::string_view> headings) {
  Element table = parent.add("table");
  Element row = table.add("thead").add("tr");
  for (const std::string_view heading : headings) {
    const bool numbers = heading.starts_with('#');
    row.add("th", numbers ? "number" : "").text(heading.substr(numbers ? 1 : 0));
  }
  return table.add("tbody");
}

void add_block(Element parent, std::string_view text, std::string_view css_class) {
  constexpr std::size_t max_block_bytes = 20'000;
  if (text.ends_with('\n')) text.remove_suffix(1);
  // HTML drops a line break that directly follows <pre>.
  Element code = parent.add("pre", css_class).add("code");
  if (text.empty()) {
    code.add("i", "soft").text("nothing");
    return;
  }
  code.text(abbreviate(text, max_block_bytes));
  if (text.size() > max_block_bytes) {
    parent.add("p", "soft")
        .text(fmt::format("{} in all; the middle is left out.", counted(text.size(), "byte")));
  }
}

}  // namespace refute
