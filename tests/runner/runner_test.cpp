#include "runner/runner.h"

#include <gmock/gmock.h>

#include <climits>
#include <nlohmann/json.hpp>

#include "model/diagnostic.h"
#include "runner/recording.h"
#include "suite/json_value.h"
#include "tests/support/processes.h"
#include "tests/support/sandbox.h"

namespace soloist {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

constexpr double kPatient = 60, kImpatient = 1;

Test pingTest(const std::string& id) {
  return {.id = id, .interaction = "Ping", .messages = {{.id = "m", .from = "a", .to = "b", .name = "ping"}}};
}

/// A shell script that may call `next`, which reads a request, and `ping` and `rest`, which report.
RunOptions shellAdapter(const std::string& script, double timeout = kPatient) {
  const std::string functions = R"(
    next() { read -r request || return; run=${request#*\"run\":}; run=${run%%,*}; }
    ping() { echo '{"soloist":"message","run":'${1:-$run}',"from":"a","to":"b","name":"ping"}'; }
    rest() { echo '{"soloist":"done","run":'${1:-$run}'}'; }
    say() { echo '{"run":'$run,"$1}"; }
  )";
  return {.adapter = {"bash", "-c", functions + script}, .timeoutSeconds = timeout};
}

Results resultsOf(std::span<const Test> tests, const RunOptions& options) { return runTests(tests, options).results; }

/// Runs three tests on an adapter that is correct but for what it does in the second.
Results runWithSecond(const std::string& second, double timeout = kPatient) {
  const std::vector tests{pingTest("t1"), pingTest("t2"), pingTest("t3")};
  return resultsOf(
      tests, shellAdapter("while next; do if ((run == 2)); then " + second + "; else ping; rest; fi; done", timeout));
}

std::vector<std::string> verdictsOf(const Results& results) {
  std::vector<std::string> verdicts;
  for (const Result& result : results) verdicts.emplace_back(toString(result.verdict));
  return verdicts;
}

TEST(Runner, WhatAnAdapterDoesCostsOnlyItsOwnTest) {
  const struct {
    const char *why, *script, *verdict, *reason = "";
    double timeout = kPatient;
  } cases[] = {
      {"correct", "ping; rest", "pass"},
      {"CRLF", R"({ ping; rest; } | sed 's/$/\r/')", "pass"},
      {"byte order mark", R"(printf '\xef\xbb\xbf'; ping; rest)", "pass"},
      {"a line in pieces", R"(ping; printf '{"soloist":'; sleep 0.05; echo '"done","run":2.0}')", "pass"},
      {"null for left out", R"(ping; say '"soloist":"done","state":null')", "pass"},
      {"logs that mention the key", R"(echo "got $request"; echo '{"app":"soloist"}'; ping; rest)", "pass"},
      {"a log that quotes a report", R"sh(echo "sent $(ping)"; ping; rest)sh", "pass"},
      {"a report quoted on standard error", R"sh(echo "sent $(ping 1)" >&2; ping; rest)sh", "pass"},
      {"another message quoted there", R"sh(echo "sent $(ping | sed s/ping/pong/)" >&2; ping; rest)sh", "pass"},
      {"output that runs into a report", "printf working...; ping; rest", "error", "before that of a -> b: ping"},
      {"output that hides an unexpected message", R"(ping; printf ...; ping | sed s/ping/pong/; rest)", "error",
       "pong"},
      {"NaN in the log", R"(echo '{"app":"soloist","loss":NaN}'; ping; rest)", "pass"},
      {"NaN and half a character", R"(ping; say '"soloist":"done","state":{"x":NaN,"y":"\ud83d"}')", "pass"},
      {"a name given twice", R"(ping; say '"soloist":"done","soloist":"skip"')", "skipped"},
      {"UTF-16", "{ ping; rest; } | iconv -t UTF-16LE", "timeout", "UTF-16", kImpatient},
      {"a huge log line", "head -c 20000000 /dev/zero; echo; ping; rest", "pass"},
      {"exits cleanly after its answer", "ping; rest; exit", "pass"},
      {"no last line end", R"sh(ping; printf %s "$(rest)"; exit)sh", "pass"},
      {"hangs after its answer", "ping; rest; sleep 600", "pass", "", kImpatient},
      {"missing message", "rest", "interaction-error"},
      {"skip", R"(say '"soloist":"skip","reason":"no printer"')", "skipped", "no printer"},
      {"error, then done", R"(say '"soloist":"error","reason":"no database"'; rest)", "error", "no database"},
      {"done twice", "ping; rest; rest", "error", "twice"},
      {"exit", "exit 3", "crash", "exited with status 3 before"},
      {"signal", "kill -TERM $$", "crash", "signal 15"},
      {"crash after its answer", "ping; rest; exit 4", "crash", "status 4 after"},
      {"exit while a child holds the pipes", "sleep 600 & exit 5", "crash", "status 5"},
      {"closed output", "exec >&-; sleep 600", "crash", "closed its output"},
      {"silence", "sleep 600", "timeout", "flush", kImpatient},
      {"no done", "ping", "timeout", "\"done\"", kImpatient},
      {"done on standard error", "ping; rest >&2", "timeout", "standard output", kImpatient},
      {"endless logs", "yes", "timeout", "", kImpatient},
      {"endless messages", R"sh(yes "$(ping)")sh", "timeout", "not at rest after 10001 messages"},
      {"cut-short JSON", R"(echo '{"soloist":"done",')", "error", "it ends too early"},
      {"invalid UTF-8", R"(say $'"soloist":"skip","reason":"\xff"')", "error", "UTF-8"},
      {"unknown kind", R"(say '"soloist":"finished"')", "error", "\"soloist\" must be"},
      {"no run", R"(echo '{"soloist":"done"}')", "error", "\"run\" must be"},
      {"fractional run", "rest 2.5", "error", "\"run\" must be"},
      {"future run", "rest 3", "error", "\"run\" must be"},
      {"no receiver", R"(say '"soloist":"message","from":"a","name":"ping"')", "error", "\"to\" must be a string"},
      {"state of the wrong type", R"(say '"soloist":"done","state":[1]')", "error", "\"state\" must be an object"},
      {"deep JSON", R"(printf '{"soloist":'; head -c 99999 /dev/zero | tr '\0' '['; echo)", "error", "nested"},
      {"endless report", R"(printf '{"soloist":"'; cat /dev/zero)", "error", "longer than 16 MB"},
  };
  for (const auto& row : cases) {
    SCOPED_TRACE(row.why);
    const Results results = runWithSecond(row.script, row.timeout);
    EXPECT_THAT(verdictsOf(results), ElementsAre("pass", row.verdict, "pass"));
    EXPECT_THAT(results[1].observation.reason, HasSubstr(row.reason));
  }
}

TEST(Runner, ManyRunsKeepTheirOwnTestSeedAndVerdict) {
  std::vector<soloist::Test> tests(150);
  for (std::size_t i = 0; i < tests.size(); ++i) tests[i] = pingTest("t" + std::to_string(i));
  RunOptions options = shellAdapter(R"(while next; do ((run % 50)) || exit; ((run % 7)) && ping; rest; done)");
  options.repeat = 2;
  for (const int jobs : {1, 3}) {
    options.jobs = jobs;
    const Results results = resultsOf(tests, options);
    ASSERT_EQ(results.size(), 300U);
    for (std::size_t run = 1; run <= results.size(); ++run) {
      const Result& result = results[run - 1];
      EXPECT_EQ(result.test, tests[(run - 1) / 2].id);
      EXPECT_EQ(result.seed, 2 - run % 2);
      const Verdict answered = run % 7 == 0 ? Verdict::InteractionError : Verdict::Pass;
      EXPECT_EQ(result.verdict, run % 50 == 0 ? Verdict::Crash : answered) << run;
    }
  }
}

TEST(Runner, RequestHoldsWhatToDoAndNothingExpected) {
  soloist::Test test = pingTest("t\"1");
  test.inputs = {{"a.ready", Value::boolean(true)}};
  test.instances = {{"bidder", Value::integer(3)}};
  test.choices = {{.id = "c", .text = "line\nbreak", .value = Value::boolean(false)}};
  test.messages.push_back(
      {.from = "user", .to = "a", .name = "go", .stimulus = true, .args = {{"how", Value::enumLiteral("fast")}}});
  test.state = {{"a.ready", Value::boolean(false)}};
  const Results results = resultsOf({&test, 1}, shellAdapter(R"(next; echo "$request" >&2; rest)"));
  ASSERT_EQ(results[0].observation.logs.size(), 1U);
  EXPECT_EQ(nlohmann::json::parse(results[0].observation.logs[0]), nlohmann::json::parse(R"({
    "soloist": "run", "version": 1, "run": 1, "test": "t\"1", "interaction": "Ping", "seed": 1,
    "inputs": {"a.ready": true}, "instances": {"bidder": 3},
    "choices": [{"id": "c", "occurrence": 1, "text": "line\nbreak", "value": false}],
    "stimuli": [{"from": "user", "to": "a", "name": "go", "args": {"how": "fast"}}]})"));
}

TEST(Runner, ReportedValuesKeepTheirShape) {
  const Results results = runWithSecond(
      R"(say '"soloist":"done","state":{"a":[[],{},[1,{"":-2}],0.1],"b":18446744073709551615,"c":null,"d":true}')");
  std::string state;
  appendJson(state, results[1].observation.state);
  EXPECT_EQ(state, R"({"a": [[], {}, [1, {"": -2}], 0.1], "b": 18446744073709551615, "c": null, "d": true})");
}

TEST(Runner, OneAdapterServesManyTests) {
  const std::vector tests(50, pingTest("t"));
  const Results results = resultsOf(tests, shellAdapter("while next; do echo $$; ping; rest; done"));
  EXPECT_EQ(verdictsOf(results), std::vector<std::string>(50, "pass"));
  EXPECT_EQ(results.front().observation.logs, results.back().observation.logs);
}

TEST(Runner, JobsRunAtOnceAndResultsKeepTheirOrder) {
  const testing::Sandbox sandbox;
  const std::vector tests{pingTest("t1"), pingTest("t2"), pingTest("t3")};
  // The first run ends only after the last has begun, and the other job's adapter dies and misnumbers on the way.
  RunOptions options = shellAdapter("cd " + sandbox.path("").string() + R"(
    while next; do
      case $run in 1) until [ -e last ]; do sleep 0.01; done;; 3) exit 1;; 4) rest 1; continue;; 6) touch last;; esac
      ping; rest
    done)");
  options.jobs = options.repeat = 2;
  options.seed = INT_MAX;
  const Results results = resultsOf(tests, options);
  ASSERT_THAT(verdictsOf(results), ElementsAre("pass", "pass", "crash", "error", "pass", "pass"));
  for (std::size_t i = 0; i < results.size(); ++i) {
    EXPECT_EQ(results[i].test, tests[i / 2].id);
    EXPECT_EQ(results[i].seed, i % 2 == 0 ? INT_MAX : 0);
  }
}

TEST(Runner, AnAdapterThatCannotStartAgainKeepsTheResultsSoFar) {
  const testing::Sandbox sandbox;
  const std::filesystem::path adapter = sandbox.write("adapter", "#!/bin/sh\nrm $0\n");
  std::filesystem::permissions(adapter, std::filesystem::perms::owner_all);
  const std::vector tests{pingTest("t1"), pingTest("t2")};
  EXPECT_THAT(verdictsOf(resultsOf(tests, {.adapter = {adapter}})), ElementsAre("crash", "error"));
}

TEST(Runner, LateLinesCountAgainstTheirOwnRun) {
  EXPECT_THAT(verdictsOf(runWithSecond("ping 1; ping; rest")), ElementsAre("interaction-error", "pass", "pass"));
  const std::vector tests{pingTest("t1"), pingTest("t2")};
  EXPECT_THAT(verdictsOf(resultsOf(tests, shellAdapter("while next; do ping; rest; done; sleep 0.05; ping 1"))),
              ElementsAre("interaction-error", "pass"));
}

TEST(Runner, KeepsTheLastLogsAsValidText) {
  EXPECT_THAT(runWithSecond(R"(printf 'caf\xe9\r\n'; ping; rest)")[1].observation.logs, ElementsAre("caf\uFFFD"));
  EXPECT_THAT(runWithSecond("printf dying >&2; exit 1")[1].observation.logs, ElementsAre("dying"));
  const auto logs = runWithSecond("seq 50000 >&2; ping; rest")[1].observation.logs;
  ASSERT_EQ(logs.size(), runner::Recording::kLogLines + 1);
  EXPECT_EQ(logs.front(), "(earlier lines left out: 49900)");
  EXPECT_EQ(logs.back(), "50000");
}

TEST(Runner, KeepsOnlyTheStartOfAFlood) {
  EXPECT_EQ(runWithSecond(R"sh(yes "$(ping)")sh")[1].observation.trace.size(), 101U);
}

TEST(Runner, ARequestLargerThanThePipeBlocksNobody) {
  soloist::Test test = pingTest("t");
  test.inputs = {{"text", Value::string(std::string(1 << 20, 'x'))}};
  const auto outcome = [&](const std::string& script, double timeout) {
    return resultsOf({&test, 1}, shellAdapter(script, timeout))[0];
  };
  EXPECT_EQ(outcome("seq 50000; head -n 1 >/dev/null; ping 1; rest 1", kPatient).verdict, Verdict::Pass);
  EXPECT_EQ(outcome("exec <&-; exit 1", kPatient).verdict, Verdict::Crash);
  EXPECT_THAT(outcome("sleep 600", 0.1).observation.reason, HasSubstr("has not read the request"));
}

TEST(Runner, LeavesNoChildBehind) {
  for (const std::string ending : {"ping; rest", "exit 1"}) {
    SCOPED_TRACE(ending);
    const Results results = runWithSecond("sleep 600 >/dev/null & echo $!; " + ending);
    EXPECT_TRUE(testing::processEnds(results[1].observation.logs.at(0)));
  }
}

TEST(Runner, AnAdapterThatCannotStartIsAnInputError) {
  const testing::Sandbox sandbox;
  const std::vector tests{pingTest("t")};
  for (const std::string program : {sandbox.path("missing"), sandbox.write("not-executable", "")}) {
    EXPECT_THROW((void)resultsOf(tests, {.adapter = {program}}), InputError) << program;
  }
}

}  // namespace
}  // namespace soloist
