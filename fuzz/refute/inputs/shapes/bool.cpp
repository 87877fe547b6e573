#include "refute/inputs/shape_call.hpp"
#include "refute/inputs/shapes/scalar.hpp"

namespace refute {

ShapePointer make_bool(ShapeCall& call) {
  return std::make_unique<ScalarShape>(call.description(), Bounds(Range{0, 1}), Kind::Boolean);
}

}  // namespace refute
