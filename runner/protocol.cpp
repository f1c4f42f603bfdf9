#include "runner/protocol.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "model/utf8.h"
#include "runner/json_line.h"
#include "runner/line_buffer.h"
#include "suite/json_log.h"
#include "suite/json_value.h"

namespace soloist::runner {
namespace {

constexpr std::size_t kQuotedBytes = 200;

std::string_view textAt(const JsonNode& object, std::string_view key) {
  const JsonNode* member = object.find(key);
  if (member == nullptr) object.fail(fmt::format("\"{}\" must be a string", key));
  return member->textView();
}

/// Many JSON writers spell "left out" as null.
bool leftOut(const JsonNode& object, std::string_view key) {
  const JsonNode* member = object.find(key);
  return member == nullptr || member->kind == JsonNode::Kind::Null;
}

NamedValues valuesAt(const JsonNode& object, std::string_view key) {
  return leftOut(object, key) ? NamedValues() : object.at(key).fields();
}

std::size_t runOf(const JsonNode& object, const WasAsked& asked) {
  const JsonNode* member = object.find("run");
  const Value given = member != nullptr ? member->scalar() : Value();
  const std::int64_t run = given.asNumber() != nullptr ? given.asNumber()->toInt64().value_or(0) : 0;
  if (run < 1 || !asked(static_cast<std::size_t>(run))) object.fail("\"run\" must be the number that the request gave");
  return static_cast<std::size_t>(run);
}

decltype(Report::content) contentOf(const JsonNode& object) {
  const std::string_view kind = textAt(object, "soloist");
  if (kind == "message") {
    ObservedMessage message;
    message.from = textAt(object, "from");
    message.to = textAt(object, "to");
    message.name = textAt(object, "name");
    message.args = valuesAt(object, "args");
    return message;
  }
  if (kind == "done") return Report::End{.state = valuesAt(object, "state")};
  if (kind != "skip" && kind != "error") object.fail(R"("soloist" must be "message", "done", "skip" or "error")");
  return Report::End{.ending = kind == "skip" ? Observation::Ending::Skip : Observation::Ending::Error,
                     .reason = leftOut(object, "reason") ? "the adapter gave no reason" : object.textAt("reason")};
}

std::optional<Report> readLoneReport(std::string_view line, const WasAsked& asked) {
  Report report;
  try {
    if (line.size() > LineBuffer::kLongestLine) {
      throw JsonFault{.text = fmt::format("it is longer than {} MB", LineBuffer::kLongestLine >> 20)};
    }
    const JsonLine json(line, JsonLine::NotANumber::Null);
    const JsonNode& object = json.object();
    if (object.find("soloist") == nullptr) return std::nullopt;
    report.run = runOf(object, asked);
    report.content = contentOf(object);
  } catch (const JsonFault& fault) {
    report.content = Report::Malformed{
        fmt::format("the adapter wrote a malformed line ({}): {}", fault.text, excerpt(line, kQuotedBytes))};
  }
  return report;
}

}  // namespace

bool looksLikeReport(std::string_view line) {
  if (line.starts_with(kByteOrderMark)) line.remove_prefix(kByteOrderMark.size());
  const std::size_t first = line.find_first_not_of(" \t\r");
  return first != std::string_view::npos && line[first] == '{' && line.find("\"soloist\"") != std::string_view::npos;
}

std::optional<Report> readReport(std::string_view line, const WasAsked& asked) {
  if (looksLikeReport(line)) return readLoneReport(line, asked);
  const std::string_view object = objectWithin(line);
  std::optional<Report> report = looksLikeReport(object) ? readLoneReport(object, asked) : std::nullopt;
  auto* message = report ? std::get_if<ObservedMessage>(&report->content) : nullptr;
  if (message == nullptr) return std::nullopt;
  return Report{report->run, Report::BehindText{std::move(*message)}};
}

std::string excerpt(std::string_view line, std::size_t bytes) {
  std::string quoted;
  appendJsonString(quoted, line.substr(0, bytes));
  return Json::parse(quoted).get<std::string>() + (line.size() > bytes ? "..." : "");
}

}  // namespace soloist::runner
