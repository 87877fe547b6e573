#include <algorithm>
#include <numeric>

#include "refute/inputs/shapes/edges.hpp"

namespace refute {
namespace {

enum class Backbone { Path, Star, Caterpillar, Binary, Deep, Broom, Recursive, None };
enum class Filling { Ladder, Scattered, Clique, Islands, Repeats };

std::int32_t parent_of(std::int32_t vertex, std::int32_t vertices, Backbone form, Random& random) {
  const std::int32_t spine = std::max(vertices / 2, 1);
  switch (form) {
    case Backbone::Path: return vertex - 1;
    case Backbone::Star: return 0;
    case Backbone::Caterpillar:
      return vertex < spine ? vertex - 1 : static_cast<std::int32_t>(random.below(spine));
    case Backbone::Binary: return (vertex - 1) / 2;
    case Backbone::Deep:
      return std::max(vertex - 1 - static_cast<std::int32_t>(random.below(3)), 0);
    case Backbone::Broom: return std::min(vertex, spine) - 1;
    default: return static_cast<std::int32_t>(random.below(vertex));
  }
}

void fill_edges(Edges& edges, std::int32_t vertices, std::int64_t count, Filling form,
                Random& random) {
  const auto below = [&](std::int64_t limit) {
    return static_cast<std::int32_t>(random.below(limit));
  };
  // A ladder joins vertices 2 apart, then 3 apart; a clique grows vertex by vertex.
  Edge next = form == Filling::Ladder ? Edge{0, 2} : Edge{0, 1};
  while (std::ssize(edges) < count) {
    if (form == Filling::Ladder && next.to < vertices) {
      edges.push_back(next);
      next = next.to + 1 < vertices ? Edge{next.from + 1, next.to + 1}
                                    : Edge{0, next.to - next.from + 1};
    } else if (form == Filling::Clique && next.to < vertices) {
      edges.push_back(next);
      next = next.from + 1 < next.to ? Edge{next.from + 1, next.to} : Edge{0, next.to + 1};
    } else if (form == Filling::Repeats && !edges.empty() && random.percent(70)) {
      const Edge old = random.pick(edges);
      edges.push_back(random.percent(25) ? Edge{old.to, old.to} : old);
    } else if (form == Filling::Islands) {
      const std::int32_t from = below(vertices);
      edges.push_back({from, std::min(below((vertices + 1) / 2) * 2 + from % 2, vertices - 1)});
    } else {
      edges.push_back({below(vertices), below(vertices)});
    }
  }
}

}  // namespace

Edges draw_edges(std::int32_t vertices, std::int64_t count, const GraphRules& rules,
                 Context& context) {
  Edges edges;
  if (vertices == 0) return edges;
  Random& random = context.random;
  // A salt of 0 gives the plainest hard case: a path, then a ladder, in order.
  const std::uint32_t salt = context.style.salt;
  auto backbone = static_cast<Backbone>(std::min(salt % 11, 7U));
  if (backbone == Backbone::None && rules.connected) backbone = Backbone::Recursive;
  for (std::int32_t vertex = 1; backbone != Backbone::None && vertex < vertices; ++vertex) {
    if (std::ssize(edges) < count)
      edges.push_back({parent_of(vertex, vertices, backbone, random), vertex});
  }
  const std::uint32_t filling = salt / 11 % 7;
  fill_edges(edges, vertices, count,
             filling < 5 ? static_cast<Filling>(filling) : Filling::Scattered, random);

  const Order order = context.style.order;
  if (order == Order::Descending) {
    for (Edge& edge : edges) std::swap(edge.from, edge.to);
  } else if (order == Order::Peak) {
    std::reverse(edges.begin(), edges.end());
  } else if (order != Order::Ascending) {
    boost::container::small_vector<std::int32_t, 32> labels(vertices);
    std::iota(labels.begin(), labels.end(), 0);
    if (random.percent(75)) random.shuffle(labels);
    const bool turns = !rules.directed || random.percent(40);
    for (Edge& edge : edges) {
      edge = {labels[edge.from], labels[edge.to]};
      if (turns && random.coin()) std::swap(edge.from, edge.to);
    }
    random.shuffle(edges);
  }
  return edges;
}

}  // namespace refute
