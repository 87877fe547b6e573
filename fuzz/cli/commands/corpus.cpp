#include "refute/store/corpus.hpp"

#include "cli/invocation.hpp"
#include "refute/run/watch.hpp"
#include "refute/store/regressions.hpp"
#include "refute/support/text.hpp"

namespace refute {
namespace {

void report_errors(Invocation& invocation, const StoredCases& stored) {
  auto& errors = invocation.report.errors;
  errors.insert(errors.end(), stored.errors.begin(), stored.errors.end());
}

/// The entries that libFuzzer's merge keeps, smallest first.
std::set<std::string> covering_entries(const Problem& problem, const Path& target,
                                       const Path& corpus) {
  const TemporaryFolder kept;
  const TemporaryFolder scratch;
  const Completed run = run_to_end({{target, "-merge=1", "-use_counters=0", kept.path(), corpus},
                                    {"TMPDIR=" + scratch.path().string()},
                                    scratch.path()});
  if (!run.succeeded() || !files_in(scratch.path()).empty()) {
    fail(
        "a corpus entry of {0} makes a solver fail, so nothing was removed; see `refute replay "
        "{0}`",
        problem.name);
  }
  std::set<std::string> inputs;
  const Corpus merged(problem, kept.path());
  for (const StoredCase& entry : merged.contents().cases) inputs.insert(entry.input);
  return inputs;
}

}  // namespace

void corpus_merge_command(Invocation& invocation) {
  for (const std::string& other : invocation.options.from) {
    if (!std::filesystem::is_directory(other)) fail("--from: there is no folder {}", other);
  }
  std::int64_t entries = 0;
  std::int64_t findings = 0;
  for (const std::string& name : invocation.chosen_problems()) {
    const Problem problem = invocation.workspace.load(name);
    Corpus pending(problem, problem.pending_corpus);
    StoredCases incoming = pending.contents();
    StoredCases found;
    for (const Path other : invocation.options.from) {
      for (const char* part : {"corpus", ".refute/corpus"})
        incoming.add_folder(problem, other / part / problem.name);
      found.add_folder(problem, other / "regressions" / problem.name);
    }
    Corpus corpus(problem, problem.corpus_folders[0]);
    for (const StoredCase& entry : incoming.cases) entries += corpus.add(entry.input) ? 1 : 0;
    pending.keep_only({});
    Regressions regressions(problem);
    for (const StoredCase& stored : found.cases) {
      findings += regressions.find(stored.input) ? 0 : 1;
      regressions.import(stored.origin, stored.input);
    }
    report_errors(invocation, incoming);
    report_errors(invocation, found);
  }
  invocation.print(fmt::format("Added {} to the corpus, and {}\n", counted(entries, "input"),
                               counted(findings, "regression case")));
  invocation.report.fields.number("corpus_added", entries).number("regressions_added", findings);
}

void corpus_minimize_command(Invocation& invocation) {
  std::size_t removed_in_all = 0;
  for (const std::string& name : invocation.chosen_problems()) {
    const Problem problem = invocation.workspace.load(name);
    Corpus corpus(problem, problem.corpus_folders[0]);
    report_errors(invocation, corpus.contents());
    const std::size_t had = corpus.contents().cases.size();
    const Path target = had > 0 ? standalone_target(invocation, problem) : Path();
    if (target.empty()) {
      if (had > 0)
        invocation.print(fmt::format(
            "{}: unchanged, since it has no libFuzzer binary to measure coverage\n", problem.name));
      continue;
    }
    const std::size_t removed =
        corpus.keep_only(covering_entries(problem, target, problem.corpus_folders[0]));
    invocation.print(
        fmt::format("{}: kept {} of {}\n", problem.name, had - removed, counted(had, "input")));
    removed_in_all += removed;
  }
  invocation.report.fields.number("removed", removed_in_all);
}

}  // namespace refute
