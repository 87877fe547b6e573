#include "refute/inputs/shape_call.hpp"
#include "refute/inputs/shapes/scalar.hpp"

namespace refute {

ShapePointer make_real(ShapeCall& call) {
  const Expression& range = call.next();
  const auto decimals = static_cast<int>(call.constant(call.next(), {0, max_decimals}));
  return std::make_unique<ScalarShape>(call.description(), Bounds(range, call.scope, decimals),
                                       Kind::Real, decimals);
}

}  // namespace refute
