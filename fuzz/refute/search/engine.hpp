#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "refute/search/judge.hpp"

namespace refute {

/// How much of the search an engine gets at one go.
struct Slice {
  /// One of the two is set, and both where `--time` caps `--cases`.
  std::optional<double> seconds;
  std::optional<std::int64_t> cases;
};

/// A source of inputs.
class Engine {
 public:
  virtual ~Engine() = default;

  virtual Way way() const { return {}; }
  /// Work before the inputs of a slice are drawn. Gives the cases that it ran by itself.
  virtual std::int64_t explore(const Slice& /*slice*/) { return 0; }
  /// Adds up to `count` inputs, and gives false when there are no more for this slice. Jobs call
  /// it at the same time, each with its own context.
  virtual bool fill(Cases& cases, std::size_t count, Context& context) = 0;
  /// Whether it has nothing for any later slice.
  virtual bool is_finished() const { return false; }
  /// A sentence for the report of a pass, given that every input it gave has run.
  virtual std::string summary() const { return ""; }
};

struct EngineSetup {
  Trial& trial;
  const StoredCases& stored;
};

struct EngineKind {
  std::string_view name;
  /// Gives null where the engine does not fit the solver or the spec.
  std::unique_ptr<Engine> (*make)(const EngineSetup&);
  /// Its share of the search.
  double weight;
  /// The part of the search that passes before it starts: cheap engines come first.
  double starts_at;
  /// What one of its cases counts for when `--cases` is shared out.
  double case_cost = 1;
  bool by_default = true;
};

const std::vector<EngineKind>& engine_kinds();

// One file in engines/ defines each, and engine.cpp lists them.
std::unique_ptr<Engine> make_random_engine(const EngineSetup& setup);
std::unique_ptr<Engine> make_isolated_engine(const EngineSetup& setup);
std::unique_ptr<Engine> make_sanitizer_engine(const EngineSetup& setup);
std::unique_ptr<Engine> make_rapidcheck_engine(const EngineSetup& setup);
std::unique_ptr<Engine> make_exhaustive_engine(const EngineSetup& setup);
std::unique_ptr<Engine> make_mid_scale_engine(const EngineSetup& setup);
std::unique_ptr<Engine> make_full_scale_engine(const EngineSetup& setup);
std::unique_ptr<Engine> make_libfuzzer_engine(const EngineSetup& setup);

/// Numbers an engine's cases, so that each has a random stream that no other case, engine or shard
/// has.
class CaseCounter {
 public:
  CaseCounter(const Settings& settings, std::uint64_t engine)
      : settings_(settings), engine_(engine) {}

  /// Reserves `count` cases, and gives the first one's position among this shard's.
  std::uint64_t take(std::size_t count) { return next_.fetch_add(count); }
  std::uint64_t number(std::uint64_t position) const {
    return position * settings_.shards + settings_.shard;
  }
  Random stream(std::uint64_t position) const {
    return Random(settings_.seed, (engine_ << 56U) + number(position));
  }

 private:
  const Settings& settings_;
  std::uint64_t engine_;
  std::atomic<std::uint64_t> next_ = 0;
};

}  // namespace refute
