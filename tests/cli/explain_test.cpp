// The commands that look into a model: explain, check and graph.
#include <gmock/gmock.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "tests/support/paths.h"
#include "tests/support/sandbox.h"

namespace soloist::testing {
namespace {

using nlohmann::json;
using ::testing::HasSubstr;

const std::string kPrintedPds = sourcePath("tests/generator/pds-as-printed.uml");
const std::string kShop = sourcePath("tests/report/shop.puml");

// The samples are those of Dehimi, Tolba and Djabelkhir, with 1 for a count above 0 and -1 for one below.
TEST(Explain, ShowsThePapersThreeMisfiledSamples) {
  const Outcome outcome =
      Sandbox().soloist({"explain", kPrintedPds, "--inputs", sourcePath("tests/generator/pds-samples.json"), "--json"});
  EXPECT_EQ(outcome.status, 1);
  json misfiled;
  const json document = json::parse(outcome.out);
  for (const json& told : document["explanations"]) {
    for (const json& scenario : told["scenarios"]) {
      if (told["misfiled"] && scenario["isolated"]) misfiled[told["name"]] = scenario["path"];
    }
  }
  EXPECT_EQ(misfiled, json::parse(R"({"scenario 3": ["m2", "m15", "m17", "m22"],
                                      "scenario 5": ["m2", "m15", "m17", "m22"],
                                      "scenario 13": ["m1", "m5", "m11", "m21"]})"));
}

TEST(Explain, EachTestOfASuiteTriggersItsOwnScenario) {
  for (const std::string& model : {kPrintedPds, kShop}) {
    const Sandbox sandbox;
    ASSERT_EQ(sandbox.soloist({"generate", model, "--gaps", "-o", "suite.json"}).status, 0);
    const json tests = json::parse(sandbox.read("suite.json"))["tests"];
    const json told =
        json::parse(sandbox.soloist({"explain", model, "--inputs", "suite.json", "--json"}).out)["explanations"];
    ASSERT_EQ(told.size(), tests.size());
    EXPECT_TRUE(model != kPrintedPds || tests.size() == 14 + 7);
    for (std::size_t i = 0; i < tests.size(); ++i) {
      const json& scenarios = told[i]["scenarios"];
      const auto own = std::ranges::find_if(scenarios, [&](const json& one) { return one["id"] == tests[i]["id"]; });
      ASSERT_NE(own, scenarios.end()) << tests[i]["id"];
      EXPECT_EQ((*own)["isolated"], tests[i]["isolated"]);
      EXPECT_EQ(told[i]["assumed"], json::object());
    }
  }
}

TEST(Explain, EachWitnessOfAGapRunsIntoIt) {
  const Sandbox sandbox;
  const json gaps = json::parse(sandbox.soloist({"check", kPrintedPds, "--json"}).out)["diagnostics"];
  ASSERT_EQ(gaps.size(), 7U);
  for (const json& gap : gaps) {
    sandbox.write("in.json", gap["witness"].dump());
    const json told = json::parse(sandbox.soloist({"explain", kPrintedPds, "--inputs", "in.json", "--json"}).out);
    EXPECT_TRUE(std::ranges::any_of(told["explanations"][0]["steps"], [&](const json& step) {
      return step["kind"] == "gap" && step["line"] == gap["line"];
    }));
  }
  EXPECT_EQ(sandbox.soloist({"check", kPrintedPds}).status, 0);
  EXPECT_EQ(sandbox.soloist({"check", kPrintedPds, "--strict"}).status, 1);
}

TEST(Explain, ReadsInputsAsPeopleWriteThem) {
  const struct {
    const char* inputs;
    int status;
    const char* said;
  } cases[] = {
      {R"({"account": {"balance": 50}, "price": "20", "Bank answers": "yes"})", 0,
       "holds: sum = 20, account.balance = 50"},
      {R"({"tier": "Tier::gold"})", 0, "triggers  order retry retry reward"},
      {R"({"price": 5})", 0, "missing   taken as account.balance = 0"},
      {R"({"balance": 500})", 0, "breaks    account.balance >= 0 and account.balance <= 100"},
      {R"({"bank-answers#2": true})", 0, "loop, turn 2 [account.tries < 2] holds: account.tries = 1"},
      {R"({"account.balanse": 5})", 2, "did you mean 'account.balance'?"},
      {R"([{}, {"tier": "silver"}])", 2, "set 2: 'tier' is of type Tier (basic, gold)"},
      {"[1]", 2, "in.json:1: error: expected a set of inputs"},
      {"{\n\"price\": }", 2, "in.json:2:10: error: this is not valid JSON"},
  };
  for (const auto& row : cases) {
    SCOPED_TRACE(row.inputs);
    const Sandbox sandbox;
    sandbox.write("in.json", row.inputs);
    const Outcome outcome = sandbox.soloist({"explain", kShop, "--inputs", "in.json"});
    EXPECT_EQ(outcome.status, row.status);
    EXPECT_THAT(outcome.out + outcome.err, HasSubstr(row.said));
  }
}

TEST(GraphCommand, TakesTheFormatFromTheFileName) {
  const Sandbox sandbox;
  for (const auto& [file, start] :
       {std::pair{"g.svg", "<?xml"}, {"g.json", "{"}, {"g.puml", "@startuml"}, {"g.gv", "digraph"}}) {
    EXPECT_EQ(sandbox.soloist({"graph", kShop, "-o", file}).status, 0);
    EXPECT_THAT(sandbox.read(file), ::testing::StartsWith(start));
  }
  EXPECT_EQ(json::parse(sandbox.read("g.json"))["graphs"][0]["nodes"][1]["name"], "order");
}

}  // namespace
}  // namespace soloist::testing
