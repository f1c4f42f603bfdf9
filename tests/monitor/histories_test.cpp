#include "diagnosis/monitor/results.h"
#include "tests/monitor/monitoring.h"

namespace soloist::testing {
namespace {

using nlohmann::json;
using ::testing::HasSubstr;
using Histories = Monitoring;

constexpr const char* kGoodStep =
    R"({"percept": 1, "action": "a", "scores": {"x": 0}, "ideal": {"episodes": [{"action": "a"}]}})";

/// A step in which the agent does `b`, which the ideal `a` outscores, or else does `a`.
std::string mindStep(int view, int state, bool faulty) {
  const json ideal{{"view", 0}, {"state", 0}, {"episodes", {{{"action", "a"}, {"scores", {{"x", 1}}}}}}};
  return json{{"percept", 0},         {"view", view},  {"state", state}, {"action", faulty ? "b" : "a"},
              {"scores", {{"x", 0}}}, {"ideal", ideal}}
             .dump() +
         "\n";
}

TEST_F(Histories, ThePapersFifthEpisodeIsFaultyAndSeeIsAtFault) {
  const json recorded = results({paperHistory, "--model", vacuumModel});
  const json live = results({paperHistory, "--model", vacuumModel}, {vacuum, "reactive", "--fault", "near-sighted"});
  for (const json& found : {recorded, live}) {
    EXPECT_EQ(found["episodes"], 5);
    ASSERT_EQ(found["faulty"], 1);
    const json& episode = found["histories"][0]["faulty"][0];
    EXPECT_EQ(episode["step"], 5);
    EXPECT_EQ(episode["action"], "Left");
    EXPECT_EQ(episode["ideal"], R"([{"action": "Right", "scores": {"cleaning": 1, "energy": -2}}])"_json);
    EXPECT_EQ(episode["rules"], json{"passesDirt"});
    EXPECT_EQ(episode["subsystems"], json{"see"});
  }
  EXPECT_EQ(keysOf(recorded["open"]), Names{"action"});
  EXPECT_EQ(keysOf(live["open"]), Names{});
  EXPECT_THAT(monitor({paperHistory, "--model", vacuumModel}).out,
              HasSubstr("history.jsonl:5: episode 5 is faulty\n"
                        "  did        Left (cleaning = 1, energy = -2)\n"
                        "  ideal      Right (cleaning = 1, energy = -2)\n"
                        "  because    rule passesDirt\n"
                        "  differs    view.dirt is [], ideally [\"Right\"]\n"
                        "  at fault   see; also action, unless it would have acted ideally on the ideal view\n"));
}

TEST_F(Histories, AnEpisodeIsFaultyOnlyIfAnIdealOneOutscoresIt) {
  const struct {
    const char *why, *scores;
    json goals;
  } cases[] = {
      {"lower on one goal", R"({"y": 1, "x": 0})", {"x"}},
      {"lower on both", R"({"x": 0, "y": 0.5})", {"x", "y"}},
      {"a trade between goals", R"({"x": 0, "y": 2})", nullptr},
      {"equal", R"({"x": 1, "y": 1.0})", nullptr},
      {"equal but for rounding", R"({"x": 1, "y": 0.9999999999999999})", nullptr},
  };
  for (const auto& row : cases) {
    SCOPED_TRACE(row.why);
    sandbox.write("h.jsonl", std::string(R"({"percept": 0, "action": "b", "scores": )") + row.scores +
                                 R"(, "ideal": {"episodes": [{"action": "a", "scores": {"x": 1, "y": 1}}]}})");
    json faulty = results({"h.jsonl"})["histories"][0]["faulty"];
    EXPECT_EQ(faulty[0]["goals"], row.goals);
  }
}

TEST_F(Histories, WithoutALiveAgentWhatItAloneCouldTellStaysOpen) {
  const struct {
    const char* why;
    std::string history;
    Names atFault, open;
  } cases[] = {
      {"all was right but the action", mindStep(0, 0, true), {"action"}, {}},
      {"a wrong view left the state right", mindStep(1, 0, true), {"action"}, {}},
      {"a wrong state from a right view", mindStep(0, 1, true), {"next"}, {"action"}},
      {"an earlier view spoilt the state", mindStep(1, 1, false) + mindStep(0, 1, true), {"see"}, {"next", "action"}},
      {"the state has healed since",
       mindStep(1, 1, false) + mindStep(0, 0, false) + mindStep(0, 1, true),
       {"next"},
       {"action"}},
      {"both strayed", mindStep(0, 1, false) + mindStep(1, 1, true), {"see", "next"}, {"action"}},
      {"the paper's form, a state against the ideal view",
       R"({"percept": 0, "view": 0, "state": 1, "action": "b", "scores": {"x": 0},)"
       R"( "ideal": {"view": 0, "episodes": [{"action": "a", "scores": {"x": 1}}]}})",
       {"next"},
       {"action"}},
      {"a wrong view counts in that form too",
       R"({"percept": 0, "view": 5, "state": 5, "action": "b", "scores": {"x": 0},)"
       R"( "ideal": {"view": 0, "episodes": [{"action": "a", "scores": {"x": 1}}]}})",
       {"see"},
       {"next", "action"}},
      {"a view of nothing is a view",
       R"({"percept": 0, "view": null, "state": null, "action": "b", "scores": {"x": 0},)"
       R"( "ideal": {"view": 1, "episodes": [{"action": "a", "scores": {"x": 1}}]}})",
       {"see"},
       {"action"}},
      {"the order of keys is free",
       R"({"percept": 0, "view": {"p": 1, "q": 2}, "action": "b", "scores": {"x": 0},)"
       R"( "ideal": {"view": {"q": 2, "p": 1}, "episodes": [{"action": "a", "scores": {"x": 1}}]}})",
       {"action"},
       {}},
  };
  for (const auto& row : cases) {
    SCOPED_TRACE(row.why);
    sandbox.write("h.jsonl", row.history);
    const json found = results({"h.jsonl"});
    EXPECT_EQ(keysOf(found["subsystems"]), row.atFault);
    EXPECT_EQ(keysOf(found["open"]), row.open);
  }
}

TEST_F(Histories, AnInvariantOfEpisodeIsARuleToo) {
  sandbox.write("m.puml", "@startuml\nclass Episode {\n percept : Integer\n action : String\n}\n@enduml\n");
  sandbox.write("m.ocl", "context Episode inv: percept > 5 implies action = 'stop'\n");
  sandbox.write("h.jsonl", R"({"run": 1, "percept": 3, "action": "go", "ideal": {"episodes": [{"action": "stop"}]}}
{"run": 2, "percept": 9, "action": "go", "ideal": {"episodes": [{"action": "stop"}]}}
{"run": 1, "percept": 9, "action": "go", "ideal": {"episodes": [{"action": "turn"}]}})");
  const json found = results({"--model", "m.puml", "--model", "m.ocl", "h.jsonl"});
  EXPECT_EQ(found["faulty"], 1);
  EXPECT_EQ(found["histories"][0]["episodes"], 2);
  EXPECT_EQ(found["histories"][1]["faulty"][0]["line"], 2);
}

TEST_F(Histories, AMalformedStepIsAnErrorWithItsLine) {
  const struct {
    const char *line, *message;
  } cases[] = {
      {R"({"percept": 1,)", "one whole step on each line"},
      {R"({"percept": NaN})", "NaN and Infinity are not numbers"},
      {"[1]", "one whole step on each line"},
      {R"({"action": "a"})", R"(the step lacks "percept")"},
      {R"({"percept": 1, "action": "a"})", "record it, or give --reference"},
      {R"({"percept": 1, "action": "a", "ideal": {"episodes": []}})", R"(as in [{"action": "a"}])"},
      {R"({"percept": 1, "action": "a", "ideal": {"episodes": ["a"]}})", "an ideal episode must be an object"},
      {R"({"percept": 1, "action": "a", "ideal": {"episodes": [{"action": "a"}]}})", R"(has no "scores")"},
      {R"({"percept": 1, "action": "a", "scores": {"x": "1"}, "ideal": {"episodes": [{"action": "a"}]}})",
       "a number for each goal"},
      {R"({"percept": 1, "action": "a", "scores": {"y": 1}, "ideal": {"episodes": [{"action": "a"}]}})",
       "one has (x) and another (y)"},
      {R"({"percept": 1, "view": 1, "action": "a", "ideal": {"episodes": [{"action": "a"}]}})", "has none to compare"},
      {R"({"percept": 1, "state": {"on": 1}, "action": "a", "ideal": {"view": {"room": 1}}})", R"(needs a "state")"},
      {R"({"percept": 1, "view": 1, "state": [1], "action": "a", "ideal": {"view": 1}})", R"(needs a "state")"},
      {R"({"step": 1})", "step 1 follows step 1"},
  };
  for (const auto& row : cases) {
    SCOPED_TRACE(row.line);
    sandbox.write("h.jsonl", std::string(kGoodStep) + "\r\n\r\n" + row.line + "\r\n");
    const Outcome outcome = monitor({"h.jsonl", "-o", "out.json"});
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, ::testing::AllOf(::testing::StartsWith("h.jsonl:3: error: "), HasSubstr(row.message)));
    EXPECT_FALSE(exists(sandbox.path("out.json")));
  }
}

TEST_F(Histories, AStepMustFitTheModel) {
  const json good = R"({"percept": {"rows": ["C"], "trail": ["x"], "row": 1, "column": 1}, "action": "Suck"})"_json;
  const struct {
    json change;
    const char* message;
  } cases[] = {
      {R"({"action": "Up"})"_json, R"("action" must be one of Above, Below, Left, Right, Suck, NoOp, not "Up")"},
      {R"({"percept": {"rows": [7]}})"_json, R"("percept.rows[1]" must be of type String, not 7)"},
      {R"({"percept": {"row": null}})"_json, R"("percept.row" is missing)"},
      {R"({"percept": {"row": 9}})"_json, "has no value here"},
  };
  for (const auto& row : cases) {
    json step = good;
    step.merge_patch(row.change);
    sandbox.write("h.jsonl", step.dump());
    EXPECT_THAT(monitor({"h.jsonl", "--model", vacuumModel, "--reference", vacuumReference}).err,
                HasSubstr(row.message));
  }
}

TEST_F(Histories, AProgramThatDoesNotAnswerIsNamedWithItsLastWords) {
  sandbox.write("h.jsonl", R"({"percept": 1, "action": "a", "scores": {"x": 0}})");
  const struct {
    const char *reference, *timeout, *message;
  } cases[] = {
      {"echo no such rule >&2; exit 3", "60", "the reference exited with status 3"},
      {"echo no such rule >&2; exit 3", "60", "it logged: no such rule"},
      {"sleep 60", "0.1", "does it flush its output?"},
      {R"(echo '{"soloist": "error", "reason": "lost"}')", "60", "the reference reported an error: lost"},
      {R"(echo '{"soloist": ')", "60", "the reference sent a broken line"},
      {R"(echo '...{"soloist": "step"}'; echo '{"soloist": "done"}')", "60", "other output before a step"},
      {R"(echo '{"soloist": "done"}')", "60", R"(h.jsonl:1: error: the reference's answer lacks "episodes")"},
  };
  for (const auto& row : cases) {
    const Outcome outcome = monitor({"h.jsonl", "--reference", row.reference, "--timeout", row.timeout});
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr(row.message));
  }
}

TEST_F(Histories, TheFilesOfASearchCanBeReadAgain) {
  const Words agent{vacuum, "stateful", "--fault", "forgets"};
  const json first = results({"--search", "4", "--model", vacuumModel, "--reference", vacuumReference, "-o", "out.json",
                              "--record", "steps.jsonl", "--export", "spectrum.csv"},
                             agent);
  EXPECT_EQ(keysOf(first["subsystems"]), Names{"next"});
  EXPECT_EQ(soloist::monitor::monitorResultsToJson(soloist::monitor::readMonitorResults(sandbox.path("out.json"))),
            sandbox.read("out.json"));
  EXPECT_EQ(results({"steps.jsonl", "--model", vacuumModel}, agent)["subsystems"], first["subsystems"]);
  const json diagnosis = json::parse(sandbox.soloist({"diagnose", "--json", "--spectrum", "spectrum.csv"}).out);
  EXPECT_EQ(diagnosis["ranking"][0]["name"], "next");
  EXPECT_EQ(diagnosis["ranking"][1]["score"], 0);
}

}  // namespace
}  // namespace soloist::testing
