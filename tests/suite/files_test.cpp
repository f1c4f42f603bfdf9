// The samples stand for files that users have kept. A release must go on reading them, so they never change.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "model/diagnostic.h"
#include "model/files.h"
#include "suite/judge.h"
#include "suite/results_file.h"
#include "suite/suite_file.h"
#include "tests/support/paths.h"
#include "tests/support/sandbox.h"

namespace soloist::testing {
namespace {

using nlohmann::json;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

class Files : public ::testing::Test {
 protected:
  static std::string replaced(std::string text, const std::string& from, const std::string& to) {
    return text.replace(text.find(from), from.size(), to);
  }

  static Results readAsResults(const std::filesystem::path& path) { return readResults(path); }

  template <class Read>
  std::string refusal(Read read, const std::string& bytes) const {
    try {
      (void)read(sandbox.write("file.json", bytes));
    } catch (const InputError& error) {
      return std::to_string(error.diagnostic().where.line) + ": " + error.what();
    }
    return "accepted";
  }

  Sandbox sandbox;
  const std::filesystem::path suitePath = sourcePath("tests/suite/samples/suite-1.json");
  const std::filesystem::path resultsPath = sourcePath("tests/suite/samples/results-1.json");
  const std::string suiteText = readFile(suitePath, 1 << 20), resultsText = readFile(resultsPath, 1 << 20);
};

TEST_F(Files, VersionOneIsReadWithoutLoss) {
  const Suite suite = readSuite(suitePath);
  EXPECT_EQ(json::parse(suiteToJson(suite)), json::parse(suiteText));
  EXPECT_THAT(suite.tests.at(0).messages.at(2).after, ElementsAre(0));
  EXPECT_EQ(suite.tests.at(1).inputs.at(0).value, Value::real(*Number::parse("1/3")));
  EXPECT_EQ(json::parse(resultsToJson(readResults(resultsPath))), json::parse(resultsText));
}

TEST_F(Files, TheLargestRealsAreReadWithoutLoss) {
  Suite suite = readSuite(suitePath);
  const Number largest = *Number::parse("1.7976931348623157e308");
  for (const Number& number : {largest, -largest, largest - 1, largest / 1'000'000'000}) {
    suite.tests.at(1).inputs.at(0).value = Value::real(number);
    EXPECT_EQ(readSuite(sandbox.write("large.json", suiteToJson(suite))).tests.at(1).inputs, suite.tests.at(1).inputs);
  }
}

TEST_F(Files, RegionsOpenValuesAndAlternativesAreReadWithoutLoss) {
  const std::filesystem::path path = sourcePath("tests/suite/samples/suite-1-oracles.json");
  const Suite suite = readSuite(path);
  EXPECT_EQ(json::parse(suiteToJson(suite)), json::parse(readFile(path, 1 << 20)));
  EXPECT_THAT(suite.tests.at(0).alternatives.at(0).regions.at(0).excludes, ElementsAre(3));
}

TEST_F(Files, TheRarerKeysAreReadWithoutLoss) {
  const std::filesystem::path suite = sourcePath("tests/suite/samples/suite-1-rare.json");
  const std::filesystem::path results = sourcePath("tests/suite/samples/results-1-rare.json");
  EXPECT_EQ(json::parse(suiteToJson(readSuite(suite))), json::parse(readFile(suite, 1 << 20)));
  EXPECT_EQ(json::parse(resultsToJson(readResults(results), 3)), json::parse(readFile(results, 1 << 20)));
}

TEST_F(Files, StoredRunsGetTheirStoredVerdictsAgain) {
  const Suite suite = readSuite(suitePath);
  Results again;
  for (const Result& stored : readResults(resultsPath)) {
    again.push_back(
        judge(*std::ranges::find(suite.tests, stored.test, &soloist::Test::id), stored.observation, stored.seed));
  }
  EXPECT_EQ(json::parse(resultsToJson(again)), json::parse(resultsText));
}

TEST_F(Files, WindowsHabitsAndUnknownKeysChangeNothing) {
  std::string windows = "\xEF\xBB\xBF";
  for (const char c : suiteText) windows += c == '\n' ? "\r\n" : std::string(1, c);
  for (const std::string& text : {windows, replaced(suiteText, R"("isolated")", R"("later": [{}], "isolated")")}) {
    EXPECT_EQ(suiteToJson(readSuite(sandbox.write("suite.json", text))), suiteToJson(readSuite(suitePath)));
  }
}

TEST_F(Files, AnEditedPlainValueOverridesItsExactForm) {
  const Suite suite = readSuite(sandbox.write("suite.json", replaced(suiteText, "0.3333333333333333", "2")));
  EXPECT_EQ(suite.tests.at(1).inputs.at(0).value, Value::integer(2));
}

TEST_F(Files, ALongFileKeepsItsOrderAndTellsOfItsFirstFault) {
  constexpr std::size_t kRuns = 30'000;
  std::string text = R"({"format": "soloist-results", "version": 1, "results": [)";
  for (std::size_t run = 0; run < kRuns; ++run) {
    text += (run == 0 ? "\n" : ",\n") + (R"(    {"test": "t)" + std::to_string(run)) + R"(", "verdict": "pass"})";
  }
  text += "]}";
  const Results results = readResults(sandbox.write("long.json", text));
  ASSERT_EQ(results.size(), kRuns);
  for (std::size_t run = 0; run < kRuns; ++run) ASSERT_EQ(results[run].test, "t" + std::to_string(run));

  const std::string broken = replaced(replaced(text, R"("t9000")", "1"), R"("t29999")", "2");
  EXPECT_EQ(refusal(readAsResults, broken), R"(9002: "test" must be a string)");
}

TEST_F(Files, LongResultsComeBackAsTheyWereWritten) {
  Results results(5000, readResults(resultsPath).back());
  for (std::size_t run = 0; run < results.size(); ++run) results[run].test = "\"t\"\n" + std::to_string(run);
  const std::string text = resultsToJson(results);
  const Results read = readResults(sandbox.write("long.json", text));
  EXPECT_TRUE(std::ranges::equal(read, results, {}, &Result::test, &Result::test));
  EXPECT_TRUE(resultsToJson(read) == text);
}

TEST_F(Files, AnUnusableFileIsRefusedWithItsLine) {
  const std::pair<std::string, const char*> suites[] = {
      {"", "1: the file is empty"},
      {suiteText.substr(0, 70), "5: this is not valid JSON"},
      {std::string(100'000, '['), "nested more than"},
      {resultsText, "2: this is not a suite"},
      {replaced(suiteText, R"("version": 1)", R"("version": 2)"), "3: this is a suite of version 2"},
      {replaced(suiteText, "shop-wrapped", "shop-paid"), "two tests have the id"},
      {replaced(suiteText, R"("after": [])", R"("after": ["charge"])"), "23: no earlier message"},
      {replaced(suiteText, R"("to": "bank")", R"("to": 3)"), "24: \"to\" must be a string"},
      {replaced(suiteText, "greater-equal", "not"), "wrong number of operands"},
      {replaced(suiteText, "greater-equal", "teleport"), "no operation \"teleport\""},
  };
  for (const auto& [text, message] : suites) EXPECT_THAT(refusal(readSuite, text), HasSubstr(message));
  EXPECT_THAT(refusal(readAsResults, replaced(resultsText, R"("pass")", R"("fine")")),
              HasSubstr("no verdict \"fine\""));
  EXPECT_THAT(refusal(readAsResults, replaced(resultsText, R"("position": )", R"("position": 9)")),
              HasSubstr("\"position\" must be"));
}

}  // namespace
}  // namespace soloist::testing
