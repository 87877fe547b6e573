// `graph`, and `tree`, which is a connected graph without cycles.

#include <algorithm>

#include "refute/inputs/shape_call.hpp"
#include "refute/inputs/shapes/edges.hpp"
#include "refute/inputs/shapes/list.hpp"
#include "refute/inputs/shapes/scalar.hpp"

namespace refute {
namespace {

struct GraphParts {
  Bounds vertices;
  Length length;
  std::int64_t first;
  ShapePointer weight;
  GraphRules rules;
};

class GraphShape : public Shape {
 public:
  GraphShape(const std::string& description, GraphParts parts)
      : Shape(description),
        parts_(std::move(parts)),
        label_(description, Bounds(Range{INT64_MIN, INT64_MAX}), Kind::Integer),
        names_(parts_.weight ? FieldNames{"u", "v", "w"} : FieldNames{"u", "v"}) {}

  bool generate(Value& value, Context& context) const override {
    std::int32_t vertices = 0;
    Range counts;
    if (!limits(context, vertices, counts)) return false;
    // A graph needs more edges than a list needs items before it shows anything.
    const bool doubled = context.style.salt % 2 == 0 && context.style.lengths != Lengths::Longest;
    const Override size(context.size, doubled ? 2 * context.size : context.size);
    // At full scale, each edge takes the room of four values.
    const Override room(context.room, std::min(context.room, max_room / 4));
    const std::int64_t count = draw_length(context, counts);
    if (!afford(context, count, vertices)) return false;
    Edges edges = draw_edges(vertices, count, parts_.rules, context);
    repair_edges(edges, vertices, parts_.rules, {count, count}, context);
    Items& items = value.become(Kind::List);
    items.resize(edges.size());
    for (std::size_t i = 0; i < edges.size(); ++i) {
      store(edges[i], items[i]);
      if (parts_.weight && !parts_.weight->generate(items[i][2], context)) return false;
    }
    return true;
  }

  bool enumerate(Value& value, Context& context, Choices& choices) const override {
    std::int32_t vertices = 0;
    Range counts;
    if (!count_vertices(context, vertices) || !parts_.length.resolve(context, counts)) return false;
    const Range possible = parts_.rules.edge_counts(vertices);
    counts = {std::max(counts.lo, possible.lo), std::min(counts.hi, possible.hi)};
    if (counts.empty()) return false;
    const std::int64_t count = choices.pick_length(counts);
    if (!afford(context, count, vertices)) return false;
    value.become(Kind::List).resize(count);
    GraphRules so_far = parts_.rules;
    so_far.connected = false;
    Edges edges;
    for (Value& item : value.items()) {
      const auto from = static_cast<std::int32_t>(choices.pick(vertices));
      edges.push_back({from, static_cast<std::int32_t>(choices.pick(vertices))});
      context.steps += vertices + std::ssize(edges);
      if (context.steps > max_steps || !find_violation(edges, vertices, so_far).phrase.empty()) {
        return false;
      }
      store(edges.back(), item);
      if (parts_.weight && !parts_.weight->enumerate(item[2], context, choices)) return false;
    }
    return find_violation(edges, vertices, parts_.rules).phrase.empty();
  }

  void mutate(Value& value, Context& context) const override {
    Random& random = context.random;
    Items& items = value.items();
    std::int32_t vertices = 0;
    if (!count_vertices(context, vertices)) return;
    if (parts_.weight && !items.empty() && (context.ties_only || random.percent(35))) {
      parts_.weight->mutate(random.pick(items)[2], context);
    } else if (!context.ties_only) {
      const auto any = [&] { return static_cast<std::int32_t>(random.below(vertices)); };
      const auto at = items.begin() + random.below(items.size());
      switch (items.empty() ? 0 : random.below(6)) {
        case 0:
          store({any(), any()}, *items.insert(at, items.empty() ? Value() : Value(*at)));
          break;
        case 1: items.erase(at); break;
        case 2: std::swap(*at, random.pick(items)); break;
        case 3: std::swap((*at)[0], (*at)[1]); break;
        default: (*at)[random.below(2)].number = parts_.first + any();
      }
      if (!is_tree()) parts_.length.follow(context, value.size());
    }
  }

  bool repair(Value& value, Context& context) const override {
    std::int32_t vertices = 0;
    Range counts;
    if (!limits(context, vertices, counts)) return false;
    Items& items = value.become(Kind::List);
    if (vertices == 0) items.clear();
    if (!afford(context, counts.clamp(value.size()), vertices)) return false;
    const Range labels = {parts_.first, parts_.first + vertices - 1};
    for (Value& item : items) {
      item.become(Kind::List, &names_).resize(names_.size());
      for (const int end : {0, 1}) {
        item[end].set(Kind::Integer, labels.clamp(item[end].is_sequence() ? 0 : item[end].number));
      }
    }
    Edges edges = edges_of(value);
    repair_edges(edges, vertices, parts_.rules, counts, context);
    // Kept edges stay in order and new ones follow, so each item moves toward the front.
    items.resize(std::max(items.size(), edges.size()));
    for (std::size_t i = 0; i < edges.size(); ++i) {
      items[i] = edges[i].origin >= 0 ? std::move(items[edges[i].origin]) : Value();
      store(edges[i], items[i]);
      if (!parts_.weight) continue;
      const bool invent = edges[i].origin < 0 && context.inventive;
      if (!(invent ? parts_.weight->generate(items[i][2], context)
                   : parts_.weight->repair(items[i][2], context))) {
        return false;
      }
    }
    items.resize(edges.size());
    return true;
  }

  bool validate(Value& value, Context& context) const override {
    std::int32_t vertices = 0;
    if (!count_vertices(context, vertices)) {
      return context.complain(" has no valid number of vertices ({})", description());
    }
    if (!parts_.length.validate(value, Kind::List, context, *this)) return false;
    value.become(Kind::List);
    for (std::int64_t i = 0; i < value.size(); ++i) {
      if (!validate_edge(value[i], context, vertices)) return context.complain_at(i);
    }
    const Violation violation = find_violation(edges_of(value), vertices, parts_.rules);
    if (violation.phrase.empty()) return true;
    context.complain(" = {} {} ({})",
                     brief(violation.culprit < 0 ? value : value[violation.culprit]),
                     violation.phrase, description());
    return violation.culprit >= 0 && context.complain_at(violation.culprit);
  }

  void survey(Value& value, Context& context, const Visitor& visit) const override {
    std::int32_t vertices = 0;
    count_vertices(context, vertices);
    Site site{Site::Role::Sequence,
              this,
              &value,
              {},
              parts_.length.link(context),
              parts_.vertices.upper_link(context)};
    parts_.length.resolve(context, site.range);
    visit(site);
    for (Value& item : value.items()) {
      visit({Site::Role::Tuple, &label_, &item, {}});
      for (const int end : {0, 1}) {
        visit(
            {Site::Role::Scalar, &label_, &item[end], {parts_.first, parts_.first + vertices - 1}});
      }
      if (parts_.weight) parts_.weight->survey(item[2], context, visit);
    }
  }

  void remove(const Site& site, const Removal& removal) const override {
    if (site.labels.source != removal.axis) {
      Shape::remove(site, removal);
      return;
    }
    const std::int64_t begin = parts_.first + removal.from + site.labels.offset;
    const Range gone = {begin, begin + removal.count - 1};
    Items& items = site.value->items();
    const std::int64_t had = site.value->size();
    if (!removal.renumber || is_tree()) contract(items, gone);
    items.erase(std::remove_if(items.begin(), items.end(),
                               [&](const Value& item) {
                                 return gone.contains(item[0].number) ||
                                        gone.contains(item[1].number);
                               }),
                items.end());
    for (Value& item : items) {
      for (const int end : {0, 1})
        item[end].number -= item[end].number > gone.hi ? removal.count : 0;
    }
    Value* count = site.length.source;
    if (count != nullptr && count != removal.axis && !count->is_sequence()) {
      count->number -= (had - site.value->size()) / site.length.factor;
    }
  }

  /// Turns one edge round, or exchanges two vertices' labels.
  bool simplify(const Site& site, std::int64_t attempt) const override {
    constexpr std::int64_t labels = 8;
    Value& value = *site.value;
    if (attempt < value.size()) {
      std::swap(value[attempt][0], value[attempt][1]);
      return true;
    }
    const std::int64_t pair = attempt - value.size();
    const std::int64_t low = parts_.first + pair / labels;
    const std::int64_t high = parts_.first + pair % labels;
    for (Value& item : value.items()) {
      for (const int end : {0, 1}) {
        std::int64_t& label = item[end].number;
        if (low < high && (label == low || label == high)) label = low + high - label;
      }
    }
    return pair < labels * labels;
  }

  bool read(Value& value, Context& context, TextReader& reader) const override {
    return read_items(value, context, reader, parts_.length, true, [&](Value& item) {
      item.become(Kind::List, &names_).resize(names_.size());
      return label_.read(item[0], context, reader) && label_.read(item[1], context, reader) &&
             (!parts_.weight || parts_.weight->read(item[2], context, reader));
    });
  }

  void write(const Value& value, TextWriter& writer) const override {
    for (const Value& item : value.items()) {
      writer.end_line();
      label_.write(item[0], writer);
      label_.write(item[1], writer);
      if (parts_.weight) parts_.weight->write(item[2], writer);
      writer.end_line();
    }
  }

  void measure(const Value& value, Context& context) const override {
    if (value.kind() != Kind::List) return;
    parts_.length.measure(context, value.size());
    for (const Value& item : value.items()) {
      if (parts_.weight && item.is_sequence() && item.size() == 3)
        parts_.weight->measure(item[2], context);
    }
  }

  std::string_view figure() const override {
    return parts_.rules.directed ? "digraph" : is_tree() ? "tree" : "graph";
  }

 private:
  bool is_tree() const { return parts_.rules.connected && parts_.rules.is_forest(); }

  bool count_vertices(Context& context, std::int32_t& vertices) const {
    Range range;
    if (!parts_.vertices.resolve(context, range) || range.lo < 0 || range.lo > max_values)
      return false;
    vertices = static_cast<std::int32_t>(range.lo);
    return true;
  }

  bool limits(Context& context, std::int32_t& vertices, Range& counts) const {
    return (count_vertices(context, vertices) && parts_.length.resolve(context, counts) &&
            parts_.length.restrict(context, counts, parts_.rules.edge_counts(vertices))) ||
           context.reject(description());
  }

  bool afford(Context& context, std::int64_t edges, std::int32_t vertices) const {
    context.steps += vertices;
    return (edges <= max_values && context.afford(edges * (1 + std::ssize(names_)))) ||
           context.reject(description());
  }

  void store(Edge edge, Value& item) const {
    item.become(Kind::List, &names_).resize(names_.size());
    item[0].set(Kind::Integer, parts_.first + edge.from);
    item[1].set(Kind::Integer, parts_.first + edge.to);
  }

  Edges edges_of(const Value& value) const {
    Edges edges;
    edges.reserve(value.size());
    for (const Value& item : value.items()) {
      edges.push_back({static_cast<std::int32_t>(item[0].number - parts_.first),
                       static_cast<std::int32_t>(item[1].number - parts_.first),
                       static_cast<std::int32_t>(edges.size())});
    }
    return edges;
  }

  bool validate_edge(Value& item, Context& context, std::int32_t vertices) const {
    if (item.kind() != Kind::List || item.items().size() != names_.size()) {
      return context.complain(" = {} is not an edge [{}] ({})", brief(item),
                              fmt::join(names_, ", "), description());
    }
    item.become(Kind::List, &names_);
    const Range labels = {parts_.first, parts_.first + vertices - 1};
    for (const int end : {0, 1}) {
      if (item[end].kind() != Kind::Integer || !labels.contains(item[end].number)) {
        return context.complain(" = {} has a vertex outside {}..{} ({})", brief(item), labels.lo,
                                labels.hi, description());
      }
    }
    return !parts_.weight || parts_.weight->validate(item[2], context) || context.complain_at(2);
  }

  /// Merges each vertex in `gone` into a neighbour that stays. The edge that joined them keeps its
  /// end in `gone`, so that it is dropped.
  static void contract(Items& items, Range gone) {
    std::vector<std::optional<std::int64_t>> heirs(gone.width() + 1);
    for (Value& item : items) {
      for (const int end : {0, 1}) {
        const std::int64_t label = item[end].number;
        if (gone.contains(label) && heirs[label - gone.lo])
          item[end].number = *heirs[label - gone.lo];
      }
      for (const int end : {0, 1}) {
        if (gone.contains(item[end].number) && !gone.contains(item[1 - end].number)) {
          heirs[item[end].number - gone.lo] = item[1 - end].number;
        }
      }
    }
  }

  GraphParts parts_;
  ScalarShape label_;
  FieldNames names_;
};

ShapePointer make_edge_list(ShapeCall& call, const Expression& vertices, const Expression& length,
                            GraphRules rules) {
  if (vertices.is_range()) {
    call.refuse(vertices.span, "N is one number: declare it as a field, or for a tree with `let`");
  }
  GraphParts parts{Bounds(vertices, call.scope), Length(length, call.scope), call.first_label(),
                   nullptr, rules};
  parts.vertices.mark_sizes(call.scope);
  if (const Expression* weight = call.option(Expression::Kind::Keyword, "weight")) {
    parts.weight = build_shape(*weight, call.scope);
  }
  call.scope.members.insert({"u", "v", "w"});
  return std::make_unique<GraphShape>(call.description(), std::move(parts));
}

}  // namespace

ShapePointer make_tree(ShapeCall& call) {
  const Expression& vertices = call.next();
  const Expression one = {Expression::Kind::Number, vertices.span, "1", {1, 0}, {}};
  const Expression length = {Expression::Kind::Operator, vertices.span, "-", {}, {vertices, one}};
  return make_edge_list(call, vertices, length, {.connected = true, .acyclic = true});
}

ShapePointer make_graph(ShapeCall& call) {
  const Expression& vertices = call.next();
  const Expression& length = call.next();
  return make_edge_list(call, vertices, length,
                        {call.rule("directed"), call.rule("connected"), call.rule("acyclic"),
                         call.rule("loops"), call.rule("parallel")});
}

}  // namespace refute
