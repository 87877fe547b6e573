#include "refute/search/engine.hpp"
#include "refute/search/enumerator.hpp"

namespace refute {
namespace {

class ExhaustiveEngine : public Engine {
 public:
  explicit ExhaustiveEngine(const Trial& trial) : trial_(trial), enumerator_(trial.domain()) {}

  bool fill(Cases& cases, std::size_t count, Context& context) override {
    const Settings& settings = trial_.settings;
    const std::lock_guard lock(mutex_);
    for (std::size_t steps = 0;
         cases.size() < count && steps < 16 * count + 256 && !enumerator_.finished(); ++steps) {
      Value* input = enumerator_.step();
      if (input != nullptr && (settings.shards == 1 || hash_of(*input) % settings.shards ==
                                                           static_cast<unsigned>(settings.shard))) {
        cases.add(*input, context);
      }
    }
    return !enumerator_.finished();
  }

  bool is_finished() const override { return enumerator_.finished(); }

  std::string summary() const override {
    const std::string covered = enumerator_.covered();
    if (covered.empty()) return "";
    return fmt::format("Enumerated {}{}{}.",
                       trial_.settings.shards > 1 ? "this shard's part of " : "", covered,
                       trial_.validator ? ", as far as the validator accepts them" : "");
  }

 private:
  const Trial& trial_;
  std::mutex mutex_;
  Enumerator enumerator_;
};

}  // namespace

std::unique_ptr<Engine> make_exhaustive_engine(const EngineSetup& setup) {
  // Where a generator is needed, enumeration would mostly make inputs that are not valid.
  if (setup.trial.generator) return nullptr;
  return std::make_unique<ExhaustiveEngine>(setup.trial);
}

}  // namespace refute
