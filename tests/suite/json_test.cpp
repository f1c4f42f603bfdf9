#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <random>

#include "suite/json_log.h"
#include "suite/json_parser.h"
#include "suite/json_value.h"

namespace soloist::testing {
namespace {

Value parsedValue(const std::string& text, const JsonOptions& options = {}) {
  JsonStore store;
  return parseJson(text, store, options).value();
}

std::string faultIn(const std::string& text) {
  try {
    (void)parsedValue(text);
  } catch (const JsonFault& fault) {
    return std::to_string(1 + std::ranges::count(text.substr(0, fault.offset), '\n')) + ": " + fault.text;
  }
  return "accepted";
}

class RandomJson {
 public:
  std::size_t below(std::size_t count) { return random_() % count; }

  Json value(int depth) {
    switch (below(depth > 0 ? 8 : 5)) {
      case 0:
        return below(3) == 0 ? Json() : Json(below(2) == 0);
      case 1:
        return static_cast<std::int64_t>(random_()) >> below(64);
      case 2:
        return std::ldexp(static_cast<double>(below(2001)) - 1000, static_cast<int>(below(200)) - 100);
      case 3:
      case 4:
        return text();
      case 5: {
        Json items = Json::array();
        for (std::size_t left = below(5); left > 0; --left) items.push_back(value(depth - 1));
        return items;
      }
      default: {
        Json members = Json::object();
        for (std::size_t left = below(5); left > 0; --left) members[text()] = value(depth - 1);
        return members;
      }
    }
  }

  std::string printed(const Json& json) { return json.dump(static_cast<int>(below(4)) - 1, ' ', below(2) == 0); }

 private:
  std::string text() {
    const std::vector<std::string> parts{"a", "n", "\"", "\\", "\n", "/", "é", "한", "😀", std::string(1, '\0'), "[{"};
    std::string made;
    for (std::size_t left = below(6); left > 0; --left) made += parts[below(parts.size())];
    return made;
  }

  std::mt19937_64 random_{7};
};

TEST(JsonParser, AgreesWithAnotherLibraryOnRandomAndDamagedTexts) {
  RandomJson random;
  const std::string_view damage = "\"\\,:[]{}0-.eu \n\t\xC3\xED";
  int refused = 0;
  for (int round = 0; round < 4000; ++round) {
    std::string text = random.printed(random.value(3));
    if (round % 4 == 1) text[random.below(text.size())] = damage[random.below(damage.size())];
    if (round % 4 == 2) text.erase(random.below(text.size()), 1 + random.below(6));
    const Json other = Json::parse(text, nullptr, false);
    if (other.is_discarded()) {
      ++refused;
      ASSERT_NE(faultIn(text), "accepted") << text;
    } else if (round % 4 == 0 || round % 4 == 3) {
      ASSERT_EQ(parsedValue(text, {.realsAreDoubles = true}), valueFromJson(other)) << text;
    } else {
      ASSERT_EQ(faultIn(text), "accepted") << text;
    }
  }
  EXPECT_GT(refused, 500);
}

TEST(JsonParser, KeepsEveryDigitUnlessRealsAreDoubles) {
  const auto real = [](const char* digits) { return Value::real(*Number::parse(digits)); };
  EXPECT_EQ(parsedValue("0.10000000000000001"), real("0.10000000000000001"));
  EXPECT_EQ(parsedValue("0.10000000000000001", {.realsAreDoubles = true}), real("0.1"));
  EXPECT_EQ(toOcl(parsedValue("-123456789012345678901234567890")), "-123456789012345678901234567890");
  EXPECT_TRUE(parsedValue("1E2").is<Value::Real>());
  EXPECT_EQ(parsedValue("1e-99999"), real("0"));
  EXPECT_EQ(parsedValue("0.5" + std::string(5'000'000, '0') + "1"), real("0.5"));
}

TEST(JsonParser, TheLastMemberOfOneNameStands) {
  for (const int others : {0, 100}) {
    std::string text = R"({"a": 1, "b": {"a": 2}, "\u0061": [3])";
    for (int i = 0; i < others; ++i) text += ", \"k" + std::to_string(i % 60) + "\": " + std::to_string(i);
    text += R"(, "c": 4})";
    EXPECT_EQ(parsedValue(text), valueFromJson(Json::parse(text)));
    EXPECT_THROW(parsedValue(text, {.refusesRepeatedNames = true}), JsonFault);
  }
}

TEST(JsonParser, NanCanStandForNull) {
  EXPECT_EQ(parsedValue("[NaN, Infinity, -Infinity, 1]", {.nanIsNull = true}), parsedValue("[null, null, null, 1]"));
}

TEST(JsonLog, OnlyHalvesOfCharactersAreReplaced) {
  std::string text = R"("\ud83d \uD83D\uDE00 \\ud83d \udce9\ud83d\ud83d\ude00 \u00e9 \ud83d")";
  replaceHalfCharacters(text);
  EXPECT_EQ(parsedValue(text), Value::string("\uFFFD 😀 \\ud83d \uFFFD\uFFFD😀 é \uFFFD"));
}

TEST(JsonParser, EachValueKnowsItsLine) {
  const std::string text = "[\n{\n\"a\":\ntrue},\n\"x\\ny\"\n,\n12\n,\nnull\n,[\n]]";
  JsonStore store;
  const JsonNode root = parseJson(text, store);
  std::vector<std::ptrdiff_t> lines;
  const auto note = [&](const JsonNode& node) {
    lines.push_back(1 + std::ranges::count(text.substr(0, node.offset), '\n'));
  };
  std::ranges::for_each(root.items(), note);
  note(root.items().front().at("a"));
  EXPECT_THAT(lines, ::testing::ElementsAre(2, 5, 7, 9, 10, 4));
}

TEST(JsonParser, NamesTheCauseAndLineOfAFault) {
  const std::pair<std::string, const char*> cases[] = {
      {"{\n\"a\": 1,\n}", "2: this is not valid JSON: a comma comes before '}'"},
      {"[1,\n]", "1: this is not valid JSON: a comma comes before ']'"},
      {"{\n'a': 1}", "2: this is not valid JSON: expected a name in double quotes"},
      {"{\"a\": 1\n \"b\": 2}", "1: this is not valid JSON: expected ',' or '}'"},
      {"{\"a\": 1\n]", "2: this is not valid JSON: expected ',' or '}'"},
      {"{\"a\": 1\n// why\n}", "2: this is not valid JSON: it cannot hold comments"},
      {"[\n<<<<<<< HEAD\n1]", "2: this is not valid JSON: it holds a merge conflict"},
      {"{\u00A0\"a\": 1}", "(U+00A0)"},
      {"{“a”: 1}", "expected a name in double quotes, and found '“' (U+201C)"},
      {"[NaN]", "NaN and Infinity"},
      {"[-Infinity]", "NaN and Infinity"},
      {"[None]", "true, false or null"},
      {"{\"a\" 1}", "expected ':'"},
      {"[1 2]", "expected ',' or ']'"},
      {"[\n\"C:\\data\"]", "2: this is not valid JSON: a backslash"},
      {"[\"open\n]", "1: this is not valid JSON: a string is not closed on its line"},
      {"[\"a\tb\"]", "must be escaped"},
      {"[\n\"caf\xE9\"]", "2: this is not valid JSON: a string is not in UTF-8"},
      {R"(["\udc80"])", "half of a character"},
      {R"(["\ud83d"])", "half of a character"},
      {R"(["\u12"])", "four hexadecimal digits"},
      {"[True]", "true, false or null"},
      {"[1.]", "lacks digits"},
      {"[9e308]", "too large"},
      {"[1e400]", "too large"},
      {"{\"a\": [1,\n2\n", "2: this is not valid JSON: it ends too early"},
      {"{}\n{}", "2: this is not valid JSON: more text follows its end"},
      {std::string("[1,\0002]", 6), "zero byte"},
  };
  for (const auto& [text, message] : cases) EXPECT_THAT(faultIn(text), ::testing::HasSubstr(message)) << text;
}

}  // namespace
}  // namespace soloist::testing
