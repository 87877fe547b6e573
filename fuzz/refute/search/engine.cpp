#include "refute/search/engine.hpp"

namespace refute {

const std::vector<EngineKind>& engine_kinds() {
  static const std::vector<EngineKind> kinds = {
      {"random", make_random_engine, 22, 0},
      {"exhaustive", make_exhaustive_engine, 10, 0.002},
      {"scale", make_mid_scale_engine, 13, 0.004, 40},
      {"scale", make_full_scale_engine, 33, 0.02, 1000},
      {"isolated", make_isolated_engine, 2, 0.03, 10},
      {"sanitizers", make_sanitizer_engine, 6, 0.15, 2},
      {"libfuzzer", make_libfuzzer_engine, 14, 0.3},
      {"rapidcheck", make_rapidcheck_engine, 22, 0, 1, false},
  };
  return kinds;
}

}  // namespace refute
