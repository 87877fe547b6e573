// A point is a corner unless it lies on a segment between two others, or strictly inside a triangle
// of three others. O(points^4).
#include <cassert>
#include <vector>

namespace {

using Point = std::vector<int>;

/// 1 if `p` is to the left of the line from `a` to `b`, -1 if to the right, and 0 if on it.
int side(const Point& a, const Point& b, const Point& p) {
  const long long left = 1LL * (b[0] - a[0]) * (p[1] - a[1]);
  const long long right = 1LL * (b[1] - a[1]) * (p[0] - a[0]);
  return (left > right) - (left < right);
}

/// Whether `p` is on the segment and is neither of its ends.
bool between(const Point& a, const Point& b, const Point& p) {
  const long long dot = 1LL * (a[0] - p[0]) * (b[0] - p[0]) + 1LL * (a[1] - p[1]) * (b[1] - p[1]);
  return side(a, b, p) == 0 && dot < 0;
}

bool is_corner(const std::vector<Point>& points, const Point& p) {
  for (const Point& a : points) {
    for (const Point& b : points) {
      if (between(a, b, p)) return false;
      if (side(a, b, p) != 1) continue;
      for (const Point& c : points) {
        if (side(b, c, p) == 1 && side(c, a, p) == 1) return false;
      }
    }
  }
  return true;
}

}  // namespace

std::vector<std::vector<int>> solution(const std::vector<std::vector<int>>& points) {
  assert(!points.empty());
  std::vector<Point> corners;
  for (const Point& p : points) {
    if (is_corner(points, p)) corners.push_back(p);
  }
  return corners;
}
