#include "runner/dialogue.h"

#include <fmt/format.h>

#include <cstring>
#include <set>

#include "model/diagnostic.h"
#include "runner/conversation.h"
#include "runner/json_line.h"
#include "runner/protocol.h"
#include "suite/json_log.h"
#include "suite/json_value.h"

namespace soloist::runner {
namespace {

constexpr std::size_t kLogLinesShown = 8, kLongestShown = 1000;
constexpr std::size_t kLargestAnswer = std::size_t{64} << 20;

std::string shownPart(std::string_view text) {
  return text.size() <= kLongestShown ? std::string(text) : std::string(text.substr(0, kLongestShown)) + "...";
}

bool isStep(std::string_view text) {
  try {
    return looksLikeReport(text) && JsonLine(text).object().textAt("soloist") == "step";
  } catch (const JsonFault&) {
    return false;
  }
}

}  // namespace

std::vector<NamedValues> Dialogue::ask(const NamedValues& request) {
  request_.clear();
  log_.clear();
  appendJson(request_, request);
  process_.input().send(request_ + '\n');

  std::vector<NamedValues> answer;
  std::set<std::string> alone, behindText;
  std::size_t bytes = 0;
  const Clock::time_point deadline = inSeconds(timeoutSeconds_);
  while (const auto line = process_.readLine(deadline)) {
    std::optional<NamedValues> members = read(*line);
    const std::string_view object = objectWithin(line->text);
    if (!members) {
      if (!line->fromErrors && isStep(object)) behindText.insert(shownPart(object));
      continue;
    }
    alone.insert(shownPart(object));
    bytes += line->text.size();
    if (bytes > kLargestAnswer) fail(fmt::format("answered with more than {} MB", kLargestAnswer >> 20));
    const Value kind = *find(*members, "soloist");
    answer.push_back(std::move(*members));
    if (kind == Value::string("done")) {
      // A step that the log only quotes is no loss.
      for (const std::string& step : behindText) {
        if (!alone.contains(step)) fail("wrote other output before a step, which must be alone on its line: " + step);
      }
      return answer;
    }
    if (kind == Value::string("error")) {
      const Value* reason = find(answer.back(), "reason");
      fail("reported an error" + (reason != nullptr && reason->asText() != nullptr ? ": " + *reason->asText() : ""));
    }
    if (kind != Value::string("step"))
      fail(R"(sent a line that is no "step", "done" or "error": )" + shownPart(line->text));
  }
  failAsMute();
}

std::optional<NamedValues> Dialogue::read(const Process::Line& line) {
  if (!line.fromErrors && looksLikeReport(line.text)) {
    try {
      NamedValues members = JsonLine(line.text).object().fields();
      if (find(members, "soloist") != nullptr) return members;
    } catch (const JsonFault& fault) {
      fail(fmt::format("sent a broken line ({}): {}", fault.text, shownPart(line.text)));
    }
  }
  log_.push_back(shownPart(line.text));
  if (log_.size() > kLogLinesShown) log_.pop_front();
  return std::nullopt;
}

void Dialogue::failAsMute() {
  const bool silent = process_.silent();
  const Process::Exit exit = process_.stop();
  while (const auto line = process_.readLine(Clock::now())) read(*line);
  if (exit.signal) fail(fmt::format("was killed by signal {} ({})", *exit.signal, strsignal(*exit.signal)));
  if (exit.status) fail(fmt::format("exited with status {}", *exit.status));
  if (silent) fail("closed its output");
  fail(fmt::format(R"(sent no {{"soloist": "done"}} within {} s; does it flush its output?)", timeoutSeconds_));
}

void Dialogue::fail(const std::string& what) const {
  Diagnostic error{.code = "no-answer", .text = fmt::format("the {} {}", role_, what)};
  error.related.push_back({{}, "it was asked " + shownPart(request_)});
  for (const std::string& line : log_) error.related.push_back({{}, "it logged: " + line});
  throw InputError(std::move(error));
}

}  // namespace soloist::runner
