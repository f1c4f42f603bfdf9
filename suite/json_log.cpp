#include "suite/json_log.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <optional>

#include "model/utf8.h"
#include "suite/json_parser.h"

namespace soloist {
namespace {

constexpr JsonOptions kAsProgramsWrite{.realsAreDoubles = true, .nanIsNull = true};
constexpr std::string_view kReplacement = R"(\ufffd)";
constexpr unsigned kFirstHalves = 0xD800, kSecondHalves = 0xDC00;

bool escapesHalf(std::string_view text, unsigned halves) {
  constexpr unsigned kHalvesOfOneKind = 0x400;
  if (text.size() < kReplacement.size() || !text.starts_with(R"(\u)")) return false;
  unsigned unit = 0;
  std::from_chars(text.begin() + 2, text.begin() + kReplacement.size(), unit, 16);
  return unit >= halves && unit < halves + kHalvesOfOneKind;
}

/// Logging has braces too, as in `{main} stopped` or `{'level': 'info'}`. What reads like a message is no logging.
bool startsRecord(std::string_view text, std::size_t at) {
  const std::size_t brace = text[at] == '[' ? pastBlanks(text, at + 1) : at;
  if (!text.substr(brace).starts_with('{')) return false;
  const std::string_view inside = text.substr(pastBlanks(text, brace + 1));
  if (inside.empty() || std::string_view("\"}/").find(inside.front()) != std::string_view::npos) return true;
  const std::string_view line = inside.substr(0, inside.find('\n'));
  return std::ranges::all_of(std::array{"from", "to", "name"}, [&](const char* key) {
    return line.find(fmt::format("{}:", key)) != std::string_view::npos ||
           line.find(fmt::format("'{}':", key)) != std::string_view::npos;
  });
}

/// Reads the value at `start`, and moves that past it. A line that is cut off swallows the next, so the parser
/// stumbles only further down.
JsonNode parseRecord(std::string_view text, std::size_t& start, JsonStore& store) {
  const std::size_t first = start;
  try {
    return parseJsonAt(text, start, store, kAsProgramsWrite);
  } catch (const JsonFault& fault) {
    const std::size_t end = text.find('\n', first);
    const bool isLine = text[first] == '{' && end < fault.offset && end > first + 1;
    if (!isLine || text[end + 1] == ' ' || text[end + 1] == '\t') throw;
    throw JsonFault{first,
                    fmt::format("this is not valid JSON: this line is cut off, or its object is broken at line {}",
                                1 + std::ranges::count(text.substr(0, fault.offset), '\n'))};
  }
}

std::optional<JsonNode> parseWithin(std::string_view text, std::size_t start, std::size_t end, JsonStore& store) {
  std::size_t at = end - objectWithin(text.substr(start, end - start)).size();
  if (at == end) return std::nullopt;
  try {
    return parseJsonAt(text.substr(0, end), at, store, kAsProgramsWrite);
  } catch (const JsonFault&) {
    return std::nullopt;
  }
}

}  // namespace

void replaceHalfCharacters(std::span<char> text) {
  const std::string_view view(text.data(), text.size());
  for (std::size_t at = view.find('\\'); at != std::string_view::npos; at = view.find('\\', at + 2)) {
    const std::string_view rest = view.substr(at);
    if (escapesHalf(rest, kFirstHalves) && escapesHalf(rest.substr(kReplacement.size()), kSecondHalves)) {
      at += kReplacement.size();
    } else if (escapesHalf(rest, kFirstHalves) || escapesHalf(rest, kSecondHalves)) {
      kReplacement.copy(&text[at], kReplacement.size());
    }
  }
}

std::string_view objectWithin(std::string_view line) { return line.substr(std::min(line.find("{\""), line.size())); }

void readLogRecords(std::string_view text, const ReadJsonNode& alone, const ReadJsonNode& behindText) {
  for (std::size_t at = pastBlanks(text, 0); at < text.size(); at = pastBlanks(text, at)) {
    JsonStore store;
    if (startsRecord(text, at)) {
      alone(parseRecord(text, at, store));
      continue;
    }
    const std::size_t end = std::min(text.find('\n', at), text.size());
    if (const std::optional<JsonNode> object = parseWithin(text, at, end, store)) behindText(*object);
    at = end;
  }
}

}  // namespace soloist
