#include "suite/json_parser.h"

// The driver library is linked into programs that may have another RapidJSON of their own.
#define RAPIDJSON_NAMESPACE soloist_rapidjson

#include <fmt/format.h>
#include <rapidjson/memorystream.h>
#include <rapidjson/reader.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <memory>
#include <unordered_map>
#include <utility>

#include "model/utf8.h"

/// Lets the library read a string, a number or a run of blanks with its position in a register. So the stream itself
/// still stands at the start of a string or number when the builder hears of it.
template <>
struct soloist_rapidjson::StreamTraits<soloist_rapidjson::MemoryStream> {
  static constexpr int copyOptimization = 1;
};

namespace soloist {
namespace {

namespace rapid = soloist_rapidjson;

constexpr std::string_view kBlanks = " \t\r\n";
constexpr std::string_view kBrokenCharacter = "a string is not in UTF-8, or escapes only half of a character";
constexpr std::string_view kNotFinite = "NaN and Infinity are not numbers in JSON";
/// Exact digits take time with the square of their count.
constexpr std::size_t kMostExactDigits = 10'000;

JsonFault syntaxFault(std::size_t offset, std::string_view cause) {
  return {offset, fmt::format("this is not valid JSON: {}", cause), true};
}

JsonFault hugeNumber(std::size_t offset) { return {offset, "a number is too large: the limit is 1e308", true}; }

bool isUtf8(std::string_view text) {
  if (std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; })) return true;
  rapid::MemoryStream bytes(text.data(), text.size());
  for (unsigned character = 0; bytes.Tell() < text.size();) {
    if (!rapid::UTF8<>::Decode(bytes, &character)) return false;
  }
  return true;
}

bool exceedsDouble(std::string_view digits) {
  if (double nearest = 0; std::from_chars(digits.begin(), digits.end(), nearest).ec == std::errc()) return false;
  long double wide = 0;  // Tells a number that is too large from one that is too near zero.
  std::from_chars(digits.begin(), digits.end(), wide);
  return std::abs(wide) > 1;
}

/// Spares the usual object a table of its names.
bool mayRepeatName(std::span<const JsonNode> members) {
  constexpr std::size_t kMostComparedInPairs = 24;
  if (members.size() > kMostComparedInPairs) return true;
  for (auto member = members.begin(); member != members.end(); ++member) {
    if (std::ranges::find(members.begin(), member, member->key, &JsonNode::key) != member) return true;
  }
  return false;
}

/// The library fixes the names of the public members.
class NodeBuilder : public rapid::BaseReaderHandler<> {
 public:
  using Kind = JsonNode::Kind;

  NodeBuilder(const rapid::MemoryStream& source, JsonStore& store, const JsonOptions& options)
      : source_(source), store_(store), options_(options), nodes_(&store), open_(&store) {
    constexpr std::size_t kNodesOfShortText = 8;
    nodes_.reserve(kNodesOfShortText);
  }

  [[nodiscard]] const JsonNode& root() const { return nodes_.front(); }

  bool Null() { return add(Kind::Null); }
  bool Bool(bool truth) { return add(truth ? Kind::True : Kind::False); }
  bool RawNumber(const char* /*digits*/, std::size_t size, bool /*copy*/) {
    const std::string_view digits(source_.src_, size);
    if (digits.back() <= '9') return add(kindOfNumber(digits), digits);
    if (!options_.nanIsNull) throw syntaxFault(offset(), kNotFinite);
    return Null();
  }
  bool String(const char* text, std::size_t size, bool /*copy*/) { return add(Kind::String, kept({text, size})); }
  bool Key(const char* name, std::size_t size, bool /*copy*/) {
    key_ = kept({name, size});
    return true;
  }
  bool StartObject() { return open(Kind::Object); }
  bool StartArray() { return open(Kind::Array); }
  bool EndObject(std::size_t members) {
    if (mayRepeatName(std::span(nodes_).last(members))) dropOverriddenMembers();
    return close();
  }
  bool EndArray(std::size_t /*items*/) { return close(); }

 private:
  /// At a value's start, or just behind its bracket or word, which is on the same line.
  [[nodiscard]] std::size_t offset() const { return source_.Tell(); }

  [[nodiscard]] bool inStream() const {
    return options_.stream != nullptr && open_.size() >= 2 && nodes_[open_[1]].key == options_.streamKey;
  }

  template <class Item>
  const Item* stored(std::span<const Item> items) {
    JsonStore& store = inStream() ? options_.stream->store() : store_;
    Item* copy = std::pmr::polymorphic_allocator<Item>(&store).allocate(items.size());
    std::uninitialized_copy(items.begin(), items.end(), copy);
    return copy;
  }

  /// Only a string with escapes needs a copy.
  std::string_view kept(std::string_view text) {
    const std::string_view written(source_.src_ + 1, text.size());
    if (!isUtf8(text)) throw syntaxFault(offset(), kBrokenCharacter);
    return written == text ? written : std::string_view(stored<char>(text), text.size());
  }

  [[nodiscard]] Kind kindOfNumber(std::string_view digits) const {
    if (std::ranges::none_of(digits, [](char c) { return c == '.' || c == 'e' || c == 'E'; })) return Kind::Integer;
    if (exceedsDouble(digits)) throw hugeNumber(offset());
    return options_.realsAreDoubles || digits.size() > kMostExactDigits ? Kind::Double : Kind::Decimal;
  }

  void begin(Kind kind, std::string_view content) {
    nodes_.push_back({.kind = kind, .offset = offset(), .key = std::exchange(key_, {}), .content = content});
  }

  /// Hands the last node over if it is an item of the stream.
  bool end() {
    if (open_.size() != 2 || !inStream()) return true;
    options_.stream->add(nodes_.back());
    nodes_.pop_back();
    return true;
  }

  bool add(Kind kind, std::string_view content = {}) {
    begin(kind, content);
    return end();
  }

  bool open(Kind kind) {
    if (open_.size() == options_.deepest) {
      throw JsonFault{offset(), fmt::format("the JSON is nested more than {} deep", options_.deepest)};
    }
    open_.push_back(nodes_.size());
    begin(kind, {});
    return true;
  }

  void dropOverriddenMembers() {
    std::unordered_map<std::string_view, std::size_t> places;
    std::size_t end = open_.back() + 1;
    for (const JsonNode member : std::span(nodes_).subspan(end)) {
      const auto [place, isNew] = places.try_emplace(member.key, end);
      if (!isNew && options_.refusesRepeatedNames) member.fail(fmt::format("\"{}\" is given twice", member.key));
      nodes_[place->second] = member;
      end += isNew ? 1 : 0;
    }
    nodes_.resize(end);
  }

  bool close() {
    const std::size_t parent = open_.back();
    const auto children = std::span(nodes_).subspan(parent + 1);
    if (!children.empty()) nodes_[parent].children = stored<JsonNode>(children);
    nodes_[parent].childCount = children.size();
    nodes_.resize(parent + 1);
    open_.pop_back();
    return end();
  }

  const rapid::MemoryStream& source_;
  JsonStore& store_;
  const JsonOptions& options_;
  /// Each open node, followed by its children so far. So a node's children are stored once, when it closes.
  std::pmr::vector<JsonNode> nodes_;
  std::pmr::vector<std::size_t> open_;
  std::string_view key_;
};

std::string_view causeOf(rapid::ParseErrorCode code, char found) {
  if (found == '\0') return "it holds a zero byte";
  switch (code) {
    case rapid::kParseErrorObjectMissName:
      return "expected a name in double quotes";
    case rapid::kParseErrorObjectMissColon:
      return "expected ':' after a name";
    case rapid::kParseErrorObjectMissCommaOrCurlyBracket:
      return "expected ',' or '}'";
    case rapid::kParseErrorArrayMissCommaOrSquareBracket:
      return "expected ',' or ']'";
    case rapid::kParseErrorStringEscapeInvalid:
      if (found == '\\') return R"(a backslash in a string must be written \\)";
      return found == '\n' || found == '\r' ? "a string is not closed on its line"
                                            : "a tab or control character in a string must be escaped";
    case rapid::kParseErrorStringUnicodeEscapeInvalidHex:
      return R"(\u needs four hexadecimal digits)";
    case rapid::kParseErrorStringUnicodeSurrogateInvalid:
      return kBrokenCharacter;
    case rapid::kParseErrorNumberMissFraction:
    case rapid::kParseErrorNumberMissExponent:
      return "a number lacks digits after its point or its 'e'";
    default:
      return "expected a number, a string in double quotes, an array, an object, true, false or null";
  }
}

/// Points at what is to be edited, which may lie before the place where the parser stumbled.
JsonFault faultOf(rapid::ParseErrorCode code, std::string_view text, std::size_t at) {
  if (at >= text.size()) return syntaxFault(std::max<std::size_t>(text.size(), 1) - 1, "it ends too early");
  if (code == rapid::kParseErrorNumberTooBig) return hugeNumber(at);
  const std::string_view rest = text.substr(at);
  if (rest.starts_with("//") || rest.starts_with("/*")) return syntaxFault(at, "it cannot hold comments");
  if (rest.starts_with("<<<<<<<")) return syntaxFault(at, "it holds a merge conflict");

  const char found = rest.front();
  const std::string_view cause = causeOf(code, found);
  rapid::MemoryStream bytes(rest.data(), rest.size());
  if (unsigned character = 0; rapid::UTF8<>::Decode(bytes, &character) && bytes.Tell() > 1) {
    return syntaxFault(at,
                       fmt::format("{}, and found '{}' (U+{:04X})", cause, rest.substr(0, bytes.Tell()), character));
  }
  const std::size_t before = text.substr(0, at).find_last_not_of(kBlanks);
  if (before != std::string_view::npos && text[before] == ',' && (found == '}' || found == ']')) {
    return syntaxFault(before, fmt::format("a comma comes before '{}'", found));
  }
  const bool lacksComma = code == rapid::kParseErrorObjectMissCommaOrCurlyBracket ||
                          code == rapid::kParseErrorArrayMissCommaOrSquareBracket;
  return syntaxFault(lacksComma && found != '}' && found != ']' ? before + 1 : at, cause);
}

}  // namespace

JsonNode parseJson(std::string_view text, JsonStore& store, const JsonOptions& options) {
  std::size_t at = text.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0;
  const JsonNode root = parseJsonAt(text, at, store, options);
  at = text.find_first_not_of(kBlanks, at);
  if (at != std::string_view::npos) throw syntaxFault(at, "more text follows its end");
  return root;
}

JsonNode parseJsonAt(std::string_view text, std::size_t& start, JsonStore& store, const JsonOptions& options) {
  rapid::MemoryStream source(text.data(), text.size());
  source.src_ += start;
  NodeBuilder builder(source, store, options);
  constexpr unsigned kFlags =
      rapid::kParseNumbersAsStringsFlag | rapid::kParseStopWhenDoneFlag | rapid::kParseNanAndInfFlag;
  const rapid::ParseResult result = rapid::Reader().Parse<kFlags>(source, builder);
  if (result.IsError()) throw faultOf(result.Code(), text, result.Offset());
  start = source.Tell();
  return builder.root();
}

}  // namespace soloist
