#include "diagnosis/diagnosis_file.h"

#include <algorithm>
#include <array>

#include "suite/json_reader.h"

namespace soloist {
namespace {

double storedReal(const JsonNode& node) {
  const Value held = node.scalar();
  const Number* number = held.asNumber();
  if (number == nullptr) node.fail("\"" + std::string(node.key) + "\" must be a number");
  return number->toDouble();
}

Diagnosis::Basis storedBasis(const JsonNode& node) {
  constexpr std::array kNames{"deviations", "participation", "performance", "hits"};
  const auto* found = std::ranges::find(kNames, node.text());
  if (found == kNames.end()) node.fail("there is no basis '" + node.text() + "'");
  return static_cast<Diagnosis::Basis>(found - kNames.begin());
}

Suspect storedSuspect(const JsonNode& node) {
  const JsonNode& counts = node.at("counts");
  return {.name = node.at("name").text(),
          .from = node.textAt("from"),
          .to = node.textAt("to"),
          .score = storedReal(node.at("score")),
          .rank = node.at("rank").count(),
          .counts = {counts.countAt("flagged_failed"), counts.countAt("flagged_passed"), counts.countAt("clear_failed"),
                     counts.countAt("clear_passed")},
          .firstDeviations = node.countAt("first_deviations"),
          .evidence = node.listAt("evidence", [](const JsonNode& one) {
            return Evidence{one.textAt("text"), one.textAt("test"), one.countAt("runs")};
          })};
}

}  // namespace

Diagnosis readDiagnosis(const std::filesystem::path& path) {
  Diagnosis diagnosis;
  readJsonDocument(path, [&](const JsonNode& root) {
    if (root.find("ranking") == nullptr) {
      root.fail("this is not a suite, results or a diagnosis: it has neither their \"format\" nor a \"ranking\"");
    }
    diagnosis.basis = storedBasis(root.at("basis"));
    diagnosis.coefficient = coefficientNamed(root.at("coefficient").text()).name;
    const JsonNode& rows = root.at(diagnosis.basis == Diagnosis::Basis::Performance ? "steps" : "runs");
    diagnosis.failed = rows.countAt("failed");
    diagnosis.passed = rows.countAt("passed");
    diagnosis.ignored = rows.countAt("ignored");
    diagnosis.agents = root.listAt("ranking", storedSuspect);
    diagnosis.messages = root.listAt("messages", storedSuspect);
    diagnosis.indistinguishable = root.listAt("indistinguishable", [](const JsonNode& group) {
      std::vector<std::string> names;
      std::ranges::transform(group.items(), std::back_inserter(names), &JsonNode::text);
      return names;
    });
    diagnosis.candidates = root.listAt("candidates", [](const JsonNode& set) {
      return SuspectSet{set.textsAt("members"), storedReal(set.at("probability"))};
    });
    if (const JsonNode* search = root.find("search")) diagnosis.maxFaults = search->countAt("max_faults");
  });
  return diagnosis;
}

}  // namespace soloist
