#include "parser/resolve/formulas.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "model/spelling.h"
#include "model/utf8.h"
#include "parser/resolve/idioms.h"
#include "parser/resolve/wording.h"

namespace soloist::resolver {
namespace {

/// Not so for `[a] or [b]`.
bool isBracketed(std::string_view text) {
  if (!text.starts_with('[') || !text.ends_with(']')) return false;
  int depth = 0;
  return std::ranges::all_of(text.substr(0, text.size() - 1), [&](char byte) {
    if (byte == '[') ++depth;
    if (byte == ']') --depth;
    return depth > 0;
  });
}

/// Where the text after the first `inv:` or `pre name:` starts. Zero if it opens with no such heading.
std::size_t headingEnd(std::string_view text) {
  constexpr std::array<std::string_view, 6> kKeywords{"inv", "pre", "post", "body", "init", "derive"};
  const bool hasContext = text.starts_with("context ");
  std::size_t start = 0;
  for (std::size_t colon = text.find(':'); colon != std::string_view::npos; colon = text.find(':', start)) {
    const std::string head = " " + oneLine(text.substr(start, colon - start));
    start = colon + 1;
    std::string_view words = head;
    for (int fromEnd = 0; fromEnd < 2 && !words.empty() && !text.substr(start).starts_with(':'); ++fromEnd) {
      const std::size_t space = words.rfind(' ');
      if ((hasContext || space == 0) && std::ranges::count(kKeywords, words.substr(space + 1)) > 0) return start;
      words = words.substr(0, space);
    }
    if (!hasContext) break;
  }
  return 0;
}

Refusal refuse(const Formula& formula, const std::vector<Diagnostic>& faults, Diagnostics& diagnostics) {
  Refusal refusal;
  for (const Diagnostic& fault : faults) {
    if (formula.markedOcl || fault.code == "unknown-attribute" || fault.code == "limit") {
      diagnostics.add(fault);
      refusal.isError = true;
    } else if (fault.code != "ocl-syntax" && refusal.reason.empty()) {
      refusal.reason = fault.text;
      if (fault.code == "unsupported") refusal.severity = Severity::Warning;
    }
  }
  return refusal;
}

}  // namespace

void Refusal::report(const std::string& code, const Formula& formula, const std::string& reading,
                     Diagnostics& diagnostics) const {
  if (isError) return;
  diagnostics.add(
      {severity, code, formula.where,
       fmt::format("'{}' {}{}", oneLine(formula.text), reading, reason.empty() ? "" : " (" + reason + ")")});
}

void narrow(Formula& formula, std::string_view part) {
  if (!part.empty() && formula.where.line > 0) {
    for (const char byte : std::string_view(formula.text.data(), part.data())) {
      if (byte == '\n') {
        formula.where = formula.where.at(formula.where.line + 1, 1);
      } else if (formula.where.column > 0 && startsCharacter(byte)) {
        ++formula.where.column;
      }
    }
  }
  formula.text = std::string(part);
}

void tidy(Formula& formula) {
  std::string_view text = trim(formula.text);
  // An editor draws one pair itself, and people type another.
  for (int pair = 0; pair < 2 && isBracketed(text); ++pair) text = trim(text.substr(1, text.size() - 2));
  const std::string words = folded(oneLine(text));
  narrow(formula, words.empty() || words == "undefined" ? "" : text);
}

void tidyConstraint(Formula& formula) {
  tidy(formula);
  narrow(formula, trim(std::string_view(formula.text).substr(headingEnd(formula.text))));
}

ParsedText parse(const Formula& formula) {
  if (!formula.markedOcl) return parseInformal(formula);
  return ocl::parseExpression(formula.text, formula.where, ocl::Spelling::Lenient);
}

std::optional<Refusal> check(Formula& formula, const ParsedText& parsed, const Type& expected, ocl::Scope& scope,
                             Diagnostics& diagnostics) {
  Diagnostics faults;
  if (parsed.failure) faults.add(*parsed.failure);
  if (parsed.tree) formula.tree = ocl::check(*parsed.tree, scope, faults, expected);
  if (!formula.tree) return refuse(formula, faults.all(), diagnostics);
  for (const Diagnostic& remark : faults.all()) diagnostics.add(remark);
  if (parsed.usedLenientSpelling) {
    diagnostics.note("informal-spelling", formula.where,
                     fmt::format("'{}' is read as the OCL {}", oneLine(formula.text), toText(*parsed.tree)));
  }
  return std::nullopt;
}

}  // namespace soloist::resolver
