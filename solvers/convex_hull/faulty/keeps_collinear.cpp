// Fault: takes going straight on for a left turn, and so keeps points in the middle of a side.
#include <algorithm>
#include <vector>

namespace {

struct Point {
  int x;
  int y;
};

bool comes_first(Point a, Point b) { return a.x != b.x ? a.x < b.x : a.y < b.y; }

bool turns_left(Point a, Point b, Point c) {
  const long long cross = 1LL * (b.x - a.x) * (c.y - a.y) - 1LL * (b.y - a.y) * (c.x - a.x);
  return cross >= 0;
}

void append_chain(const std::vector<Point>& points, std::vector<std::vector<int>>& hull) {
  std::vector<Point> chain;
  for (const Point point : points) {
    while (chain.size() >= 2 && !turns_left(chain[chain.size() - 2], chain.back(), point)) {
      chain.pop_back();
    }
    chain.push_back(point);
  }
  chain.pop_back();
  for (const Point point : chain) hull.push_back({point.x, point.y});
}

}  // namespace

std::vector<std::vector<int>> solution(const std::vector<std::vector<int>>& points) {
  if (points.size() == 1) return points;
  std::vector<Point> sorted;
  sorted.reserve(points.size());
  for (const auto& point : points) sorted.push_back({point[0], point[1]});
  std::sort(sorted.begin(), sorted.end(), comes_first);
  std::vector<std::vector<int>> hull;
  append_chain(sorted, hull);
  std::reverse(sorted.begin(), sorted.end());
  append_chain(sorted, hull);
  return hull;
}
