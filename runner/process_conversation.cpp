#include <fmt/format.h>

#include <algorithm>
#include <cstring>

#include "model/diagnostic.h"
#include "runner/conversation.h"
#include "runner/interruption.h"
#include "runner/process.h"
#include "runner/protocol.h"

namespace soloist::runner {
namespace {

/// How long an adapter may go on writing after its input has closed.
constexpr double kFarewellSeconds = 2;

std::string describeExit(const Process::Exit& exit) {
  if (exit.signal) {
    return fmt::format("the adapter was killed by signal {} ({})", *exit.signal, strsignal(*exit.signal));
  }
  if (exit.status) return fmt::format("the adapter exited with status {}", *exit.status);
  return "the adapter closed its output";
}

/// Files each of the adapter's lines under its run. It touches no other job's runs, so it needs no lock.
class ProcessConversation final : public Conversation {
 public:
  ProcessConversation(const RunOptions& options, Ledger& ledger) : options_(options), ledger_(ledger) {}

  bool play(std::size_t run, const std::string& request, const Meanwhile& meanwhile) override {
    runs_.push_back(run);
    while (!current().ended() && !interrupted()) attempt(request, meanwhile);
    return current().ended();
  }

  void finish() override {
    if (!adapter_) return;
    adapter_->input().close();
    const Clock::time_point deadline = inSeconds(std::min(options_.timeoutSeconds, kFarewellSeconds));
    while (const auto line = adapter_->readLine(deadline)) file(*line);
    // Only a signal counts here: a loop that reads to the end of its input often exits with a status.
    if (const Process::Exit exit = dismiss(); exit.signal && !interrupted()) crashedAfterEnd(current(), exit);
  }

 private:
  [[nodiscard]] Recording& current() const { return ledger_.of(runs_.back()); }

  /// Leaves the run open if the adapter turns out to have left after the test before, so that this one has not had
  /// its turn. A fresh adapter always ends it, unless interrupted.
  void attempt(const std::string& request, const Meanwhile& meanwhile) {
    const bool fresh = !adapter_;
    if (fresh && !start()) return;
    adapter_->input().send(request);
    meanwhile();
    Recording& recording = current();
    const Clock::time_point deadline = inSeconds(options_.timeoutSeconds);
    while (const auto line = adapter_->readLine(deadline)) {
      const bool trusted = file(*line);
      if (!recording.ended()) continue;
      if (!trusted) dismiss();
      return;
    }

    const bool silent = adapter_->silent();
    const bool unread = adapter_->input().unread() >= request.size();
    if (interrupted()) {
      adapter_.reset();  // Its last line may be cut short, which is no fault of its own.
      return;
    }
    const Process::Exit exit = dismiss();
    if (recording.ended()) return;
    if (unread && !fresh) {
      Recording& previous = ledger_.of(runs_[runs_.size() - 2]);
      recording.passLogsTo(previous);
      if (exit.signal || exit.status.value_or(0) != 0) crashedAfterEnd(previous, exit);
    } else if (silent || exit.status || exit.signal) {
      recording.fail(Observation::Ending::Crash, describeExit(exit) + " before the end of the test");
    } else {
      recording.fail(Observation::Ending::Timeout,
                     fmt::format("no end within {} s; {}", options_.timeoutSeconds,
                                 unread ? "the adapter has not read the request" : recording.timeoutHint()));
    }
  }

  bool start() {
    try {
      adapter_.emplace(options_.adapter);
      ledger_.reached = true;
    } catch (const InputError& error) {
      if (!ledger_.reached) throw;
      current().fail(Observation::Ending::Error, error.what());
    }
    return adapter_.has_value();
  }

  /// False if the adapter cannot be trusted with another test.
  bool file(const Process::Line& line) {
    const auto asked = [this](std::size_t run) { return std::ranges::binary_search(runs_, run); };
    std::optional<Report> report = line.fromErrors ? std::nullopt : readReport(line.text, asked);
    if (!report) {
      current().log(line.text);
      return true;
    }
    Recording& recording = ledger_.of(report->run.value_or(runs_.back()));
    return recording.take(std::move(*report), line.text);
  }

  Process::Exit dismiss() {
    const Process::Exit exit = adapter_->stop();
    while (const auto line = adapter_->readLine(Clock::now())) file(*line);
    adapter_.reset();
    return exit;
  }

  static void crashedAfterEnd(Recording& recording, const Process::Exit& exit) {
    recording.fail(Observation::Ending::Crash, describeExit(exit) + " after the end of the test");
  }

  const RunOptions& options_;
  Ledger& ledger_;
  std::optional<Process> adapter_;
  std::vector<std::size_t> runs_;  ///< Rising.
};

}  // namespace

std::unique_ptr<Conversation> talkToProcess(const RunOptions& options, Ledger& ledger) {
  return std::make_unique<ProcessConversation>(options, ledger);
}

}  // namespace soloist::runner
