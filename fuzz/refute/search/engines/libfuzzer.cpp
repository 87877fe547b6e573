// Runs the solver's libFuzzer target for a slice, then hands its artifacts and new corpus entries
// to the judge like any other inputs. So guidance works with an oracle in any language.

#include <algorithm>
#include <cmath>
#include <fstream>
#include <future>
#include <set>

#include "refute/run/watch.hpp"
#include "refute/search/engine.hpp"
#include "refute/search/target_builder.hpp"
#include "refute/support/interrupt.hpp"
#include "refute/support/text.hpp"

namespace refute {
namespace {

class LibFuzzerEngine : public Engine {
 public:
  LibFuzzerEngine(const EngineSetup& setup, Path target)
      : trial_(setup.trial), target_(std::move(target)), counter_(trial_.settings, 6) {
    std::filesystem::create_directory(corpus());
    std::filesystem::create_directory(artifacts());
    StoredCases pending;
    if (!trial_.settings.from_scratch)
      pending.add_folder(trial_.problem, trial_.problem.pending_corpus);
    for (const auto* cases : {&setup.stored.cases, &std::as_const(pending.cases)}) {
      for (const StoredCase& stored : *cases) {
        if (stored.input.size() > 1024 || trial_.settings.keep_going) continue;
        std::ofstream(*seen_.insert(corpus() / hash_name(stored.input)).first) << stored.input;
      }
    }
  }

  Way way() const override { return {Way::Subject::Sanitized}; }
  bool is_finished() const override { return finished_ && found_.empty(); }

  std::int64_t explore(const Slice& slice) override {
    if (finished_) return 0;
    const int jobs = trial_.settings.jobs;
    // libFuzzer's own clock counts whole seconds, so the slice is measured in runs.
    const std::int64_t runs = slice.cases ? (*slice.cases + jobs - 1) / jobs
                                          : std::llround(rate_ * std::max(*slice.seconds, 0.3));
    const double start = now();
    std::vector<std::future<std::int64_t>> running;
    running.reserve(jobs);
    for (int job = 0; job < jobs; ++job) {
      const auto seed = counter_.stream(counter_.take(1)).below(INT32_MAX) + 1;
      running.push_back(
          std::async(std::launch::async, [&, seed] { return fuzz(runs, seed, slice.seconds); }));
    }
    std::int64_t total = 0;
    for (auto& job : running) total += job.get();
    rate_ = std::max(static_cast<double>(total) / jobs / (now() - start), 100.0);
    collect(corpus(), true);
    // An artifact that the judge clears would only come up again: the solver keeps state.
    finished_ = collect(artifacts(), false) || total == 0;
    return total;
  }

  bool fill(Cases& cases, std::size_t count, Context& context) override {
    const std::lock_guard lock(mutex_);
    for (; count > 0 && !found_.empty(); --count, found_.pop_back()) {
      Value input = trial_.domain().read_json(found_.back(), context);
      cases.add(input, context);
    }
    return !found_.empty();
  }

 private:
  Path corpus() const { return folder_.path() / "corpus"; }
  Path artifacts() const { return folder_.path() / "artifacts"; }

  std::int64_t fuzz(std::int64_t runs, std::int64_t seed, std::optional<double> seconds) const {
    Command command = {
        {target_, corpus(), fmt::format("-runs={}", runs), fmt::format("-seed={}", seed),
         fmt::format("-max_total_time={}", seconds ? std::ceil(*seconds) : 0),
         fmt::format("-artifact_prefix={}/", artifacts().string()), "-timeout=1", "-reload=0",
         "-print_final_stats=1", "-verbosity=0"},
        {"ASAN_OPTIONS=symbolize=0", "UBSAN_OPTIONS=symbolize=0", "REFUTE_UNCONFIRMED=1"},
        folder_.path(),
        cpp_stack_bytes(trial_.limits)};
    const std::string errors =
        run_to_end(command.with({"-close_fd_mask=2"}), "", {1e9, tool_limits.bytes}).errors;
    constexpr std::string_view label = "stat::number_of_executed_units:";
    const std::size_t at = errors.rfind(label);
    return at == std::string::npos ? 0 : std::stoll(errors.substr(at + label.size()));
  }

  /// Queues the folder's new valid inputs, and gives whether it had new files.
  bool collect(const Path& folder, bool keep) {
    StoredCases fresh;
    for (const Path& file : files_in(folder)) {
      if (seen_.insert(file).second) fresh.add_file(trial_.problem, file);
    }
    for (const StoredCase& entry : fresh.cases) {
      found_.push_back(entry.input);
      if (keep) trial_.new_corpus.push_back(entry.input);
    }
    return !fresh.cases.empty() || !fresh.errors.empty();
  }

  Trial& trial_;
  Path target_;
  CaseCounter counter_;
  TemporaryFolder folder_;
  std::set<Path> seen_;
  std::mutex mutex_;
  std::vector<std::string> found_;
  double rate_ = 20'000;
  bool finished_ = false;
};

}  // namespace

std::unique_ptr<Engine> make_libfuzzer_engine(const EngineSetup& setup) {
  Trial& trial = setup.trial;
  if (trial.validator || trial.generator || trial.solver->isolation != Isolation::Warm ||
      trial.prepare_sanitized() == nullptr) {
    return nullptr;
  }
  TargetParts parts{{trial.solver->executable.file()}, {}, {}, CppBuild::Optimized};
  const auto links = [](const Party& party) {
    return is_cpp_file(party.executable.file().path) && party.isolation == Isolation::Warm;
  };
  if (trial.oracle && links(*trial.oracle) &&
      (!trial.checker || (links(*trial.checker) && !trial.spec().is_program()))) {
    parts.oracle = trial.oracle->executable.file();
    if (trial.checker) parts.checker = trial.checker->executable.file();
  }
  const double start = now();
  std::unique_ptr<Engine> engine;
  try {
    engine = std::make_unique<LibFuzzerEngine>(setup, build_target(trial.problem, parts));
  } catch (const Error& error) {
    const std::string_view cause = first_line(error.what());
    trial.note(fmt::format("libFuzzer was not used: with clang, {}.",
                           cause.substr(0, cause.find_last_not_of(':') + 1)));
  }
  trial.build_seconds += now() - start;
  return engine;
}

}  // namespace refute
