#include "runner/recording.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "model/overloaded.h"

namespace soloist::runner {

using Ending = Observation::Ending;

namespace {

std::string shortText(const ObservedMessage& message) { return excerpt(toString(message), Recording::kLogLineBytes); }

}  // namespace

void Recording::log(std::string_view line) {
  logs_.emplace_back(line.substr(0, kLogLineBytes + 1));  // One more, so that the excerpt shows the cut.
  if (logs_.size() <= kLogLines) return;
  logs_.pop_front();
  ++droppedLogs_;
}

void Recording::passLogsTo(Recording& earlier) {
  for (const std::string& line : std::exchange(logs_, {})) earlier.log(line);
  earlier.droppedLogs_ += std::exchange(droppedLogs_, 0);
}

bool Recording::take(Report report, std::string_view line) {
  return std::visit(Overloaded{[&](ObservedMessage& message) { return add(std::move(message), line.size()); },
                               [&](Report::End& last) {
                                 end(std::move(last));
                                 return true;
                               },
                               [&](Report::Malformed& malformed) {
                                 fail(Ending::Error, std::move(malformed.problem));
                                 return false;
                               },
                               [&](const Report::BehindText& quoted) {
                                 log(line);
                                 if (behindText_.size() <= expected_) behindText_.insert(shortText(quoted.message));
                                 return true;
                               }},
                    report.content);
}

bool Recording::add(ObservedMessage message, std::size_t bytes) {
  if (flooded_) return false;
  reportBytes_ += bytes;
  if (observation_.trace.size() == expected_ + kSurplusMessages) {
    endAsFlood(fmt::format("{} messages", observation_.trace.size()));
  } else if (reportBytes_ > kReportBytes) {
    endAsFlood(fmt::format("{} MB of messages", kReportBytes >> 20));
  } else {
    observation_.trace.push_back(std::move(message));
  }
  return !flooded_;
}

/// Only its start is kept, as a system that floods one test often floods them all.
void Recording::endAsFlood(const std::string& amount) {
  flooded_ = true;
  fail(Ending::Timeout, "the system was not at rest after " + amount);
  std::vector<ObservedMessage>& trace = observation_.trace;
  trace.resize(std::min(trace.size(), expected_ + kSurplusKeptOfFlood));
  trace.shrink_to_fit();
}

void Recording::end(Report::End last) {
  if (last.ending == Ending::Error) {
    fail(Ending::Error, std::move(last.reason));
  } else if (!ended_) {
    observation_.ending = last.ending;
    observation_.state = std::move(last.state);
    observation_.reason = std::move(last.reason);
    ended_ = true;
  } else if (observation_.ending == Ending::Done) {
    fail(Ending::Error, "the adapter ended this run twice");
  }
}

void Recording::fail(Ending ending, std::string reason) {
  ended_ = true;
  if (observation_.ending != Ending::Done && observation_.ending != Ending::Skip) return;
  observation_.ending = ending;
  observation_.reason = std::move(reason);
}

/// A message that was also reported alone is only quoted. Without any other, the verdict would rest on part of the run.
void Recording::failIfReportWasLost() {
  if (behindText_.empty() || observation_.ending != Ending::Done) return;
  for (const ObservedMessage& message : observation_.trace) behindText_.erase(shortText(message));
  if (behindText_.empty()) return;
  fail(Ending::Error, fmt::format("a report must be alone on its line, and other output stands before that of {}",
                                  *behindText_.begin()));
}

std::string Recording::timeoutHint() const {
  const auto isUtf16 = [](const std::string& line) {
    return line.find(std::string_view("{\0\"\0", 4)) != std::string::npos;
  };
  if (std::ranges::any_of(logs_, isUtf16)) return "the adapter writes UTF-16, and reports must be UTF-8";
  const auto strayEnd = [](const std::string& line) {
    return line.find("soloist") != std::string::npos && line.find("done") != std::string::npos;
  };
  if (std::ranges::any_of(logs_, strayEnd)) return "a report must be JSON, alone on its line, on standard output";
  if (observation_.trace.empty()) return "does the adapter end each line and flush its output?";
  return "does the adapter report \"done\" when the system is at rest?";
}

Observation Recording::finish() && {
  failIfReportWasLost();
  if (droppedLogs_ > 0) observation_.logs.push_back(fmt::format("(earlier lines left out: {})", droppedLogs_));
  for (const std::string& line : logs_) observation_.logs.push_back(excerpt(line, kLogLineBytes));
  return std::move(observation_);
}

}  // namespace soloist::runner
