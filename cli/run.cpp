// `soloist run`: runs tests through an adapter, and names the suspects after a failure.
#include <fmt/format.h>

#include <algorithm>
#include <climits>

#include "cli/commands.h"
#include "cli/model_input.h"
#include "cli/progress.h"
#include "cli/results_text.h"
#include "cli/run_text.h"
#include "cli/terminal.h"
#include "model/draft_file.h"
#include "model/files.h"
#include "runner/interruption.h"
#include "runner/junit.h"
#include "runner/runner.h"
#include "runner/selection.h"
#include "suite/file_kind.h"
#include "suite/results_file.h"
#include "suite/suite_file.h"

namespace soloist::cli {
namespace {

void mergeInto(Suite& all, Suite part) {
  if (all.tests.empty()) std::swap(all.tests, part.tests);
  std::ranges::move(part.tests, std::back_inserter(all.tests));
  std::ranges::move(part.beyondBound, std::back_inserter(all.beyondBound));
  std::ranges::move(part.undecided, std::back_inserter(all.undecided));
}

class Run final : public Command {
 public:
  void declare(Options& options) override {
    options.files("SUITE_OR_MODEL", input_.paths, "Suites, or the files and folders of a model");
    options.require("SUITE_OR_MODEL");
    options.file("-o,--output", output_, "Write the results to this file");
    options.file("--junit", junit_, "Write JUnit XML to this file");
    options.flag("--json", json_, "Print the results as JSON");
    options.text("--url URL", run_.url, "Post the requests to a running system, in place of starting an adapter");
    options.file("--bindings", bindings_, "What the system's names stand for in the model, and what to ignore");
    options.seconds("--timeout", run_.timeoutSeconds, "The time that each run may take");
    options.integer("-j,--jobs", run_.jobs, 1, RunOptions::kMostJobs,
                    "Run this many tests at once, each with its own adapter");
    options.integer("--repeat", run_.repeat, 1, RunOptions::kMostRuns,
                    "Run each test this often, and report flaky ones");
    options.integer("--seed", run_.seed, 0, INT_MAX, "The seed of each test's first run; repeats count up from it");
    options.texts("--filter PATTERN", filters_,
                  "Run only the tests with this id, interaction or message; * is any text");
    options.text("--shard I/N", shard_, "Run only part I of N");
    givenForModel_ = options.section("For a model (--interaction also for a suite)", {"--interaction"});
    input_.declareGenerating(options);
    options.recall(replay_.call,
                   {"--output", "--junit", "--json", "--jobs", "--repeat", "--seed", "--filter", "--shard"});
    options.example("soloist run suite.json -o results.json -- python3 adapter.py");
  }

  Status run(const std::vector<std::string>& trailing) override {
    replay_.adapter = run_.adapter = trailing;
    checkCall();
    if (!bindings_.empty()) run_.bindings = traces::readBindings(bindings_);
    const Shard shard = Shard::parse(shard_);
    Suite& suite = keptUntilExit(gatherTests());
    keepMatching(suite.tests, filters_);
    std::erase_if(suite.tests, [&](const Test& test) { return !shard.holds(test); });

    // The files come first, so that a reader who closes standard output early does not cost them.
    RunRecord& record = keptUntilExit(RunRecord());
    {
      const InterruptionGuard guard;
      record = runWithProgress(suite);
      if (!output_.empty()) writeResults(record);
      if (!junit_.empty()) writeFile(junit_, toJUnit(suite.tests, record, replay_));
    }

    const Status status = std::ranges::any_of(record.results, failed) ? Status::Findings : Status::Ok;
    const std::size_t ran = record.results.size(), notRun = record.notRun;
    if (json_) {
      streamResults(record.results, notRun, [](std::string_view piece) { fmt::print("{}", piece); });
    } else {
      printRun(suite, record, replay_);
    }
    if (notRun > 0) {
      std::fflush(stdout);
      printDiagnostics({{.severity = Severity::Warning,
                         .code = "interrupted",
                         .text = fmt::format("interrupted after {} of {}", ran, counted(ran + notRun, "run"))}});
    }
    dieIfInterrupted();
    return status;
  }

 private:
  void checkCall() const {
    if (run_.adapter.empty() && run_.url.empty()) {
      throw InputError("usage", {},
                       "give --url, or the adapter's command after '--', as in: soloist run suite.json -- ./adapter");
    }
    if (!run_.adapter.empty() && !run_.url.empty()) throw InputError("usage", {}, "give --url or an adapter, not both");
    for (const std::filesystem::path& file : {output_, junit_}) {
      if (!file.empty()) checkWritable(file, input_.paths);
    }
    if (namesOneFile(output_, junit_)) throw InputError("usage", {}, "-o and --junit name the same file");
  }

  [[nodiscard]] Suite gatherTests() const {
    Suite suite;
    ModelInput model = input_;
    model.paths.clear();
    for (const std::filesystem::path& path : input_.paths) {
      if (isJsonFile(path)) {
        mergeInto(suite, readSuite(path));
      } else {
        model.paths.push_back(path);
      }
    }
    if (model.paths.empty()) {
      if (const std::string option = givenForModel_(); !option.empty()) {
        throw InputError("usage", {},
                         option + " needs a model, as a suite's tests are already made; give it to 'soloist generate'");
      }
      requireInteractions(suite, input_.generator.interactions);
    }
    keepInteractions(suite, input_.generator.interactions);
    if (!model.paths.empty()) mergeInto(suite, model.generate());
    return suite;
  }

  [[nodiscard]] RunRecord runWithProgress(const Suite& suite) const {
    ProgressLine progress;
    RunOptions options = run_;
    progress.watch(options);
    return runTests(suite.tests, options);
  }

  void writeResults(const RunRecord& record) const {
    DraftFile file(output_);
    streamResults(record.results, record.notRun, [&](std::string_view piece) { file.write(piece); });
    file.commit();
  }

  ModelInput input_;
  std::function<std::string()> givenForModel_;
  RunOptions run_;
  Replay replay_;
  std::vector<std::string> filters_;
  std::string shard_ = "1/1";
  std::filesystem::path output_, junit_, bindings_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> makeRun() { return std::make_unique<Run>(); }

}  // namespace soloist::cli
