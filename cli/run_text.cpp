#include "cli/run_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "cli/ranking_text.h"
#include "cli/results_text.h"
#include "cli/terminal.h"
#include "diagnosis/diagnose.h"
#include "runner/tally.h"

namespace soloist::cli {
namespace {

/// Leaves each test that ran with the one run that decides it.
void keepDecisiveRuns(Suite& suite, RunRecord& record) {
  std::size_t kept = 0;
  for (std::size_t i = 0; i < suite.tests.size(); ++i) {
    const Result* decisive = RunTally(record.runsOf(i)).decisive;
    if (decisive == nullptr) continue;
    std::swap(record.results[kept], record.results[decisive - record.results.data()]);
    std::swap(suite.tests[kept++], suite.tests[i]);
  }
  suite.tests.resize(kept);
  record.results.resize(kept);
}

std::string repeatsText(const RunRecord& record) {
  if (std::ranges::none_of(record.tests, [](const RunRecord::Entry& test) { return test.count > 1; })) return "";
  std::string lines;
  std::size_t flaky = 0;
  for (std::size_t i = 0; i < record.tests.size(); ++i) {
    const RunTally tally(record.runsOf(i));
    if (!tally.flaky()) continue;
    ++flaky;
    lines += fmt::format("  {}  {}\n", printable(tally.decisive->test), tally.describeFailures());
  }
  const std::string heading = fmt::format("{}: {}", counted(record.results.size(), "run"),
                                          flaky == 0 ? "no flaky test" : counted(flaky, "flaky test"));
  return styled(heading, flaky == 0 ? Style::Faint : Style::Doubtful) + '\n' + lines;
}

}  // namespace

void printRun(Suite& suite, RunRecord& record, const Replay& replay) {
  std::optional<Diagnosis> diagnosis;
  if (std::ranges::any_of(record.results, failed)) diagnosis = diagnose(record.results);
  const std::string repeats = repeatsText(record);
  keepDecisiveRuns(suite, record);
  printResults(suite, record.results, &replay);
  fmt::print("{}", repeats);
  if (!diagnosis) return;
  fmt::print("\n");
  printRanking(*diagnosis);
}

}  // namespace soloist::cli
