// Collects what an adapter tells of one run, within limits.
#pragma once

#include <list>
#include <set>
#include <string>

#include "runner/protocol.h"
#include "suite/results.h"

namespace soloist::runner {

class Recording {
 public:
  static constexpr std::size_t kSurplusMessages = 10'000;
  static constexpr std::size_t kSurplusKeptOfFlood = 100;
  static constexpr std::size_t kReportBytes = std::size_t{64} << 20;
  static constexpr std::size_t kLogLines = 100;
  static constexpr std::size_t kLogLineBytes = 1000;

  explicit Recording(const Test& test) : expected_(test.messages.size()) { observation_.trace.reserve(expected_); }

  /// Keeps the last lines.
  void log(std::string_view line);
  /// For lines that turn out to be about an earlier run.
  void passLogsTo(Recording& earlier);
  /// Takes what a line says, also after the end. False if the adapter cannot be trusted with another test.
  [[nodiscard]] bool take(Report report, std::string_view line);
  /// Ends the run. Of several failures the first stands.
  void fail(Observation::Ending ending, std::string reason);

  [[nodiscard]] bool ended() const { return ended_; }
  /// The likely cause of a run's not ending.
  [[nodiscard]] std::string timeoutHint() const;
  [[nodiscard]] Observation finish() &&;

 private:
  [[nodiscard]] bool add(ObservedMessage message, std::size_t bytes);
  void endAsFlood(const std::string& amount);
  void end(Report::End last);
  void failIfReportWasLost();

  Observation observation_;
  std::list<std::string> logs_;
  std::set<std::string> behindText_;
  std::size_t expected_, reportBytes_ = 0, droppedLogs_ = 0;
  bool ended_ = false, flooded_ = false;
};

}  // namespace soloist::runner
