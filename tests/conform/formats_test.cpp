#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <nlohmann/json.hpp>
#include <sstream>

#include "model/files.h"
#include "tests/support/paths.h"
#include "tests/support/sandbox.h"

namespace soloist::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

constexpr const char* kPayDiagram = "@startuml\nshop -> bank : charge\nbank --> shop : paid\n@enduml";

/// Jaeger's JSON for a chain of the shop's client spans that ends in the bank's span. Each has tags such as `a=1 b=2`.
std::string chargeWithTags(const std::vector<std::string>& chain) {
  nlohmann::json spans;
  for (std::size_t i = 0; i < chain.size(); ++i) {
    const bool isBank = i + 1 == chain.size();
    nlohmann::json tags;
    std::istringstream in(chain[i] + (isBank ? " span.kind=server" : " span.kind=client"));
    for (std::string tag; in >> tag;) {
      tags.push_back({{"key", tag.substr(0, tag.find('='))}, {"value", tag.substr(tag.find('=') + 1)}});
    }
    spans.push_back({{"spanID", std::to_string(i + 1)},
                     {"parentSpanID", std::to_string(i)},
                     {"operationName", "charge"},
                     {"process", {{"serviceName", isBank ? "bank" : "shop"}}},
                     {"tags", tags}});
  }
  return nlohmann::json{{"traceID", "1"}, {"spans", spans}}.dump();
}

class TraceFormats : public ::testing::Test {
 protected:
  static std::string sample(const std::string& name) {
    return readFile(sourcePath("tests/conform/samples/" + name), 1U << 20U);
  }

  static std::string replaced(std::string text, const std::string& old, const std::string& fresh) {
    for (auto at = text.find(old); at != std::string::npos; at = text.find(old, at + fresh.size()))
      text.replace(at, old.size(), fresh);
    return text;
  }

  Outcome conform(const std::string& trace, const std::string& bindings = "{}",
                  const std::string& diagram = sample("shop.puml")) {
    return sandbox.soloist({"conform", sandbox.write("model.puml", diagram), "--trace", sandbox.write("trace", trace),
                            "--bindings", sandbox.write("bindings.json", bindings)});
  }

  Sandbox sandbox;
};

TEST_F(TraceFormats, EachTellsTheSameRunAndTheSameFault) {
  for (const char* name : {"lines.jsonl", "otlp.jsonl", "jaeger.json", "messages.acl"}) {
    SCOPED_TRACE(name);
    const Outcome outcome = conform(sample(name));
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_THAT(outcome.out, HasSubstr("1 trace: 1 passed; 1 scenario seen, 1 not\n"));
    const Outcome stricter = conform(sample(name), "{}", replaced(sample("shop.puml"), "> 10", "> 2"));
    EXPECT_EQ(stricter.status, 1);
    EXPECT_THAT(stricter.out, HasSubstr("stock did not send 409 Conflict to shop"));
  }
}

TEST_F(TraceFormats, ParentageOrdersSpans) {
  const std::string diagram =
      "@startuml\nactor customer\nshop -> stock : reserve\nstock ->> customer : hello\n"
      "customer -> shop : order\nshop ->> mailer : notify\n@enduml";
  const std::string withHello =
      sample("otlp.jsonl") + R"({"resourceSpans": [{"resource": {"attributes": [{"key": "service.name",
      "value": {"stringValue": "customer"}}]}, "scopeSpans": [{"spans": [{"traceId": "5b8e", "spanId": "d1", "parentSpanId": "b1", "name": "hello"}]}]}]})";
  EXPECT_THAT(conform(withHello, "{}", diagram).out, HasSubstr("customer sent order to shop before stock sent hello"));
}

TEST_F(TraceFormats, AFailedCallIsNoOrdinaryReply) {
  const std::string diagram =
      "@startuml\nactor c\nc -> shop : order\nshop -> stock : reserve\nstock --> shop : done\nshop -> shop : "
      "think\n@enduml";
  const std::string bindings = R"({"ignore": ["mail*"]})";
  EXPECT_EQ(conform(sample("otlp.jsonl"), bindings, diagram).status, 0);
  EXPECT_THAT(conform(replaced(sample("otlp.jsonl"), "\"200\"", "\"503\""), bindings, diagram).out,
              HasSubstr("stock did not send done to shop"));
}

TEST_F(TraceFormats, ACallFailsOnEitherSide) {
  const std::string ok = "http.status_code=200";
  const std::pair<std::vector<std::string>, const char*> cases[] = {
      {{ok, ok}, "1 passed"},
      {{"error=true error.type=timeout", ok}, "error charge"},
      {{"otel.status_code=ERROR", ok}, "error charge"},
      {{"error=true " + ok, ok}, "error charge"},
      {{"error=true", ok, ok}, "error charge"},
      {{"http.status_code=504", ok}, "504 charge"},
      {{"", "rpc.grpc.status_code=3"}, "error charge"},
      {{"rpc.grpc.status_code=0", "rpc.grpc.status_code=0"}, "1 passed"},
      {{"error=true", "http.status_code=402"}, "1 passed"},
      {{"error=true error.type=timeout", "http.status_code=402"}, "error charge"},
  };
  for (const auto& [chain, want] : cases) {
    EXPECT_THAT(conform(chargeWithTags(chain), "{}", kPayDiagram).out, HasSubstr(want)) << chain.front();
  }
}

TEST_F(TraceFormats, AStatusThatIsNotDrawnIsShown) {
  const std::string refused = chargeWithTags({"", "http.status_code=404"});
  EXPECT_THAT(conform(refused, "{}", replaced(kPayDiagram, "paid", "200 OK")).out,
              HasSubstr("expected  bank -> shop: 200 OK\n  observed  bank -> shop: 404 charge\n"));
  const std::string withLogging = replaced(kPayDiagram, "paid", "paid\nshop -> shop : log");
  EXPECT_THAT(conform(chargeWithTags({"", "http.status_code=503"}), "{}", withLogging).out,
              HasSubstr("expected  bank -> shop: paid\n  observed  bank -> shop: 503 charge\n"));
  EXPECT_THAT(conform(refused, "{}", kPayDiagram).err, HasSubstr("'404 charge' is taken for the reply 'paid'"));
  EXPECT_EQ(conform(refused, R"({"messages": {"404 charge": "paid"}})", kPayDiagram).err, "");
}

TEST_F(TraceFormats, AnArgumentIsCheckedOrCounted) {
  const std::string lines = sample("lines.jsonl");
  EXPECT_THAT(conform(lines).out, Not(HasSubstr("Unchecked")));
  EXPECT_THAT(conform(replaced(lines, R"("reserve", "args": {"amount": 3)", R"("reserve", "args": {"Amount": 4)")).out,
              HasSubstr("amount = 4 instead of 3"));
  EXPECT_THAT(conform(replaced(lines, "args", "other")).out, HasSubstr("no usable value: 2 arguments\n"));
  const Outcome outcome = sandbox.soloist({"conform", "model.puml", "--trace", "trace", "--json", "-o", "out.json"});
  EXPECT_EQ(nlohmann::json::parse(outcome.out)["unchecked"]["arguments"], 2);
  EXPECT_EQ(outcome.out, sandbox.read("out.json"));
  EXPECT_EQ(sandbox.soloist({"diagnose", "out.json"}).status, 0);
  EXPECT_EQ(sandbox.soloist({"report", "out.json"}).status, 0);
}

TEST_F(TraceFormats, LinesAreToldApartByTheirIdAndFromLogging) {
  const std::string lines = sample("lines.jsonl");
  const std::string two = lines + R"({"from": "idle", "to": "busy"})" + "\n" + replaced(lines, "é1", "2");
  for (const std::string key : {"trace_id", "traceId", "conversation_id"}) {
    EXPECT_THAT(conform(replaced(two, "trace", key)).out, HasSubstr("2 traces: 2 passed")) << key;
  }
}

TEST_F(TraceFormats, WhatProgramsAndShellsPutAroundRecordsChangesNothing) {
  for (const char* name : {"lines.jsonl", "otlp.jsonl"}) {
    const std::string clean = sample(name), want = conform(clean).out;
    const auto beforeEachLine = [&](const std::string& text) {
      return replaced("\n" + clean, "\n{", "\n" + text + "{");
    };
    for (const char* text :
         {"\uFEFF", "shop-1  | ", "2026-01-05T10:00:00Z {main} INFO:root:", "{main} stopped\n", "{'level': 'info'}\n",
          "{\n  level: 'info'\n}\n", "[{x: 1}]\n", "got {\"a\": 1} {\"\n", "{\"loss\": NaN, \"cut\": \"\\ud83d\"}\n"}) {
      const Outcome outcome = conform(beforeEachLine(text));
      EXPECT_EQ(outcome.out, want) << name << " with " << text;
      EXPECT_THAT(outcome.err, Not(HasSubstr("warning")));
    }
  }
}

TEST_F(TraceFormats, JoinedFilesMayKeepTheirByteOrderMarks) {
  for (const char* name : {"lines.jsonl", "otlp.jsonl", "jaeger.json", "messages.acl"}) {
    const std::string one = sample(name), marked = "\uFEFF" + one;
    EXPECT_EQ(conform(marked + marked).out, conform(one + one).out) << name;
  }
}

TEST_F(TraceFormats, ARecordBehindTextAmongBareOnesIsPointedOut) {
  const Outcome outcome = conform(
      "\n"
      R"(sent {"from": "shop", "to": "stock", "name": "reserve"})"
      "\n" +
      sample("lines.jsonl"));
  EXPECT_EQ(outcome.out, conform(sample("lines.jsonl")).out);
  EXPECT_THAT(outcome.err, HasSubstr("trace:2: warning: this record, and any other with text before it"));
}

TEST_F(TraceFormats, ARoundedRealStandsForItsFraction) {
  const auto passes = [&](const std::string& guard, const std::string& recorded) {
    const std::string diagram = "@startuml\nactor u\nu ->> a : pay(x : Real)\nalt " + guard +
                                "\na ->> u : yes\nelse\na ->> u : no\nend\n@enduml";
    return conform(R"({"from": "u", "to": "a", "name": "pay", "args": {"x": )" + recorded + "}}\n" +
                       R"({"from": "a", "to": "u", "name": "yes"})",
                   "{}", diagram)
               .status == 0;
  };
  EXPECT_TRUE(passes("x * 3 = 1", "0.3333333333333333"));
  EXPECT_TRUE(passes("x * 7 = -1000", "-142.85714285714286"));
  EXPECT_TRUE(passes("x = 0.3333333333333333", "0.3333333333333333"));
  EXPECT_TRUE(passes("x = 0.1", "0.10000000000000001"));
  EXPECT_FALSE(passes("x * 3 = 1", "0.3333333333"));
  EXPECT_FALSE(passes("x > 0.5", "0.5"));
  EXPECT_FALSE(passes("x > 0.5", "NaN"));
}

TEST_F(TraceFormats, AFolderStandsForItsTraces) {
  const std::string lines = sample("lines.jsonl");
  const std::size_t half = lines.find(R"({"level")");
  sandbox.write("model.puml", sample("shop.puml"));
  sandbox.write("day/bindings.json", "{}");
  EXPECT_THAT(sandbox.soloist({"conform", "model.puml", "--trace", "day"}).err, HasSubstr("folder holds no trace"));
  sandbox.write("day/1.jsonl", lines.substr(0, half));
  sandbox.write("day/late/2.jsonl", lines.substr(half));
  sandbox.write("day/spans.json", sample("jaeger.json"));
  const Outcome outcome = sandbox.soloist({"conform", "model.puml", "--trace", "day"});
  EXPECT_THAT(outcome.out, HasSubstr("3 traces: 1 passed, 2 failed"));
  EXPECT_THAT(outcome.err, HasSubstr("trace é1 is also in day/1.jsonl"));
  EXPECT_EQ(sandbox.soloist({"conform", "model.puml", "--trace", "day", "-o", "day/1.jsonl"}).status, 2);
}

TEST_F(TraceFormats, TheSniffersCopiesAreOneSendingAndConversationsAreApart) {
  const std::string diagram =
      "@startuml\nparticipant \"seller[2]\" as seller\nbuyer ->> seller : cfp\nseller ->> buyer : refuse\n@enduml";
  const auto message = [](const std::string& head, const std::string& from, const std::string& to,
                          const std::string& link) {
    return "(" + head + " :sender (agent-identifier :name " + from + "@p) :receiver (set " + to + ") :content #2\"(( " +
           link + ")\n";
  };
  std::string list;
  for (const std::string id : {"q1", "q1", "q2", "q2"}) {
    list +=
        message("CFP", "buyer", "(agent-identifier :name shop-b) (agent-identifier :name shop-a)", ":reply-with " + id);
  }
  for (const char* seller : {"shop-a", "shop-b"}) {
    for (const std::string id : {"q2", "q1"})
      list += message("refuse", seller, "(agent-identifier :name buyer)", ":In-Reply-To " + id);
  }
  EXPECT_THAT(conform(list, R"({"lifelines": {"shop-*": "seller"}})", diagram).out, HasSubstr("2 traces: 2 passed"));
}

TEST_F(TraceFormats, NoMatchIsAFindingThatListsBothSidesNames) {
  const std::string trace = R"({"from": "web", "to": "db", "name": "query"})";
  const Outcome outcome = conform(trace);
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out, HasSubstr("web -> db: query"));
  EXPECT_THAT(outcome.out, HasSubstr("customer, mailer, shop, stock"));
  EXPECT_EQ(conform("").status, 1);
}

TEST_F(TraceFormats, BadInputNamesItsPlace) {
  const struct {
    std::string trace, bindings, want;
  } cases[] = {
      {"hello", "{}", "trace: error: this is no trace"},
      {R"({"from": "a", "to": "b"})", "{}", R"(with the strings "from", "to" and "name")"},
      {"\n{\"soloist\": \"message\", \"from\": \"a\", \"to\": \"b\"}", "{}",
       "trace:2: error: this object lacks \"name\""},
      {"{}\n{\"args\":\n{}\n{}\n", "{}", "trace:2: error: this is not valid JSON: this line is cut off"},
      {"{\"a\": 1,\n \"b\": x}", "{}", "trace:2:7: error: this is not valid JSON"},
      {"{\"é\": \"" + std::string(500, 'x') + "\" 1}", "{}", "trace:1:509: error"},
      {"{\"é\": \"" + std::string(500, 'x') + "\" 1}", "{}", "xx\" 1}\n      | " + std::string(43, ' ') + "^"},
      {"{'from': 'a', 'to': 'b', 'name': 'm'}", "{}", "trace:1:2: error: this is not valid JSON: expected a name"},
      {"", "{\"ignore\": [],\n\"ignore\": []}", "bindings.json:2: error: \"ignore\" is given twice"},
      {sample("otlp.jsonl").substr(0, 100), "{}", "trace:1:100: error: this is not valid JSON"},
      {replaced(sample("otlp.jsonl"), R"("parentSpanId":"")", R"("parentSpanId":"b1")"), "{}", "its own ancestor"},
      {"(inform)\n(inform :content \"x)", "{}", "trace:2: error: this is not FIPA ACL: this string is never closed"},
      {std::string(1000, '('), "{}", "nested more than 200 deep"},
      {std::string("\xAC\xED\x00\x05", 4), "{}", "Write Message List File"},
      {"", "{\n\"lifeline\": {}}", "bindings.json:2: error: bindings have the keys"},
      {"", "{\"lifelines\": {\n\"web\": \"shopp\"}}",
       "bindings.json:2: error: the model has no lifeline 'shopp'; did you mean 'shop'?"},
  };
  for (const auto& row : cases) {
    const Outcome outcome = conform(row.trace, row.bindings);
    EXPECT_EQ(outcome.status, 2) << row.want;
    EXPECT_THAT(outcome.err, HasSubstr(row.want));
  }
}

}  // namespace
}  // namespace soloist::testing
