#include "runner/runner.h"

#include <fmt/format.h>

#include <algorithm>
#include <future>
#include <utility>

#include "model/diagnostic.h"
#include "model/parallel.h"
#include "runner/conversation.h"
#include "runner/interruption.h"
#include "runner/protocol.h"
#include "suite/judge.h"

namespace soloist {
namespace runner {
namespace {

constexpr std::chrono::milliseconds kProgressInterval{100};
constexpr std::size_t kRunsJudgedAtOnce = 64;
constexpr std::uint64_t kSeedCount = std::uint64_t{1} << 31;

/// Hands the runs out to the jobs. Runs count from 1 in the order of the results, so a request is the same in any job.
class Dispatcher {
 public:
  Dispatcher(std::span<const Test> tests, const RunOptions& options)
      : tests_(tests), options_(options), planned_(tests.size() * options.repeat), seconds_(planned_) {
    ledger_.recordings.resize(planned_);
  }

  void playAll() {
    std::vector<std::future<void>> jobs(std::min<std::size_t>(options_.jobs, planned_));
    for (std::future<void>& job : jobs) job = std::async(std::launch::async, [this] { work(); });
    for (std::future<void>& job : jobs) {
      while (job.wait_for(kProgressInterval) != std::future_status::ready) {
        if (options_.progress) options_.progress(finished_, planned_);
      }
      job.get();
    }
  }

  /// Comes last, since a late line may still count against any run.
  RunRecord judgeAll() && {
    RunRecord record{.tests = std::vector<RunRecord::Entry>(tests_.size()), .notRun = planned_ - finished_};
    std::vector<std::size_t> ended;
    for (std::size_t run = 1; run <= planned_; ++run) {
      if (!seconds_[run - 1]) continue;
      RunRecord::Entry& entry = record.tests[testOf(run)];
      if (entry.count++ == 0) entry.first = ended.size();
      entry.seconds += *seconds_[run - 1];
      ended.push_back(run);
    }
    record.results.resize(ended.size());
    inParallel((ended.size() + kRunsJudgedAtOnce - 1) / kRunsJudgedAtOnce, 0, [&](std::size_t part) -> FollowUp {
      const std::size_t first = part * kRunsJudgedAtOnce, end = std::min(first + kRunsJudgedAtOnce, ended.size());
      for (std::size_t i = first; i < end; ++i) record.results[i] = judgeRun(ended[i]);
      return [] {};
    });
    return record;
  }

 private:
  struct Turn {
    std::size_t run = 0;
    std::string request;
    std::unique_ptr<Recording> recording;
  };

  [[nodiscard]] Result judgeRun(std::size_t run) const {
    const Test& test = tests_[testOf(run)];
    Observation seen = std::move(ledger_.of(run)).finish();
    options_.bindings.apply(seen, test.instances);
    return judge(test, std::move(seen), seedOf(run));
  }

  [[nodiscard]] std::size_t testOf(std::size_t run) const { return (run - 1) / options_.repeat; }
  [[nodiscard]] std::uint64_t seedOf(std::size_t run) const {
    return (options_.seed + (run - 1) % options_.repeat) % kSeedCount;
  }

  void work() {
    try {
      const auto conversation = (options_.url.empty() ? talkToProcess : talkOverHttp)(options_, ledger_);
      Turn next;
      for (std::size_t run = ++begun_; run <= planned_ && !interrupted(); run = ++begun_) {
        // A lone job knows its next run, so the system need not wait while that is prepared.
        play(*conversation, next.run == run ? std::exchange(next, {}) : turnOf(run), [&] {
          if (options_.jobs == 1 && run < planned_) next = turnOf(run + 1);
        });
      }
      conversation->finish();
    } catch (...) {
      begun_ = planned_;  // The other jobs stop too.
      throw;
    }
  }

  [[nodiscard]] Turn turnOf(std::size_t run) const {
    const Test& test = tests_[testOf(run)];
    return {run, requestLine(test, run, seedOf(run)), std::make_unique<Recording>(test)};
  }

  void play(Conversation& conversation, Turn turn, const Meanwhile& meanwhile) {
    {
      const std::lock_guard lock(ledger_.mutex);
      ledger_.recordings[turn.run - 1] = std::move(turn.recording);
    }
    const auto start = std::chrono::steady_clock::now();
    if (!conversation.play(turn.run, turn.request, meanwhile)) return;
    seconds_[turn.run - 1] = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    ++finished_;
  }

  std::span<const Test> tests_;
  const RunOptions& options_;
  std::size_t planned_;
  std::vector<std::optional<double>> seconds_;  ///< Of each run that has ended.
  Ledger ledger_;
  std::atomic<std::size_t> begun_ = 0, finished_ = 0;
};

}  // namespace
}  // namespace runner

RunRecord runTests(std::span<const Test> tests, const RunOptions& options) {
  if (const std::size_t runs = tests.size() * options.repeat; runs > RunOptions::kMostRuns) {
    throw InputError(
        "limit", {},
        fmt::format("that makes {} runs, and the limit is {}; use --filter or --shard", runs, RunOptions::kMostRuns));
  }
  runner::Dispatcher dispatcher(tests, options);
  dispatcher.playAll();
  return std::move(dispatcher).judgeAll();
}

}  // namespace soloist
