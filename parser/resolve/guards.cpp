#include "parser/resolve/guards.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "model/spelling.h"
#include "parser/resolve/loop_bounds.h"
#include "parser/resolve/wording.h"

namespace soloist::resolver {
namespace {

using Operator = Fragment::Operator;
using Reading = Operand::Reading;

/// Whether an operand runs only if it is picked.
bool selects(Operator op) {
  return op == Operator::Alt || op == Operator::Opt || op == Operator::Inclusive || op == Operator::Break;
}

bool isElse(const Formula& guard) {
  const std::string word = folded(guard.text);
  return word == "else" || (!guard.markedOcl && word == "otherwise");
}

Step wrap(Operator op, Operand operand) {
  Fragment fragment{.op = op, .where = operand.where, .drawn = false};
  fragment.operands.push_back(std::move(operand));
  return {std::move(fragment)};
}

void settleOperator(Fragment& fragment, Diagnostics& diagnostics) {
  std::vector<Operand>& operands = fragment.operands;
  const std::string label = folded(oneLine(fragment.label));
  const bool isGroup = fragment.op == Operator::Par || fragment.op == Operator::Seq;
  if (isGroup && (label == "inclusive" || label == "or")) fragment.op = Operator::Inclusive;
  if (operands.empty()) {
    fragment.op = Operator::Seq;
  } else if (fragment.op == Operator::Alt || fragment.op == Operator::Opt) {
    fragment.op = operands.size() == 1 ? Operator::Opt : Operator::Alt;
  } else if (fragment.op == Operator::Loop || fragment.op == Operator::Break) {
    for (std::size_t i = 1; i < operands.size(); ++i) {
      if (!operands[i].steps.empty()) {
        diagnostics.warning("extra-operand", operands[i].where.line > 0 ? operands[i].where : fragment.where,
                            fmt::format("a '{}' has no alternatives, so this operand runs after the one before it",
                                        toString(fragment.op)));
      }
      operands.front().steps.push_back(wrap(Operator::Seq, std::move(operands[i])));
    }
    operands.resize(1);
  }
}

}  // namespace

void GuardReader::prepare(Fragment& fragment) {
  settleOperator(fragment, diagram_.diagnostics);
  for (Operand& operand : fragment.operands) {
    Formula& guard = operand.guard;
    if (operand.where.line == 0) operand.where = fragment.where;
    if (guard.where.line == 0) guard.where = operand.where;
    tidy(guard);
    const bool endsAlt = fragment.op == Operator::Alt && &operand == &fragment.operands.back();
    if (endsAlt && !guard.markedOcl && folded(guard.text) == "default") guard.text = "else";
    if (fragment.op == Operator::Loop) takeBounds(fragment);
    if (!selects(fragment.op) && fragment.op != Operator::Loop && folded(guard.text) == "true") guard.text.clear();
    if (guard.text.empty() || isElse(guard)) continue;
    const ParsedText& parsed = parsed_[&operand] = parse(guard);
    if (parsed.tree) diagram_.usage.observe(*parsed.tree);
  }
}

void GuardReader::takeBounds(Fragment& loop) {
  Formula& guard = loop.operands.front().guard;
  if (const std::optional<LoopBounds> bounds = readLoopBounds(guard.text)) {
    loop.minTurns = bounds->min;
    loop.maxTurns = bounds->max;
    diagram_.diagnostics.note("loop-bounds", guard.where,
                              fmt::format("'{}' is read as a loop of {}..{} turns", oneLine(guard.text), loop.minTurns,
                                          loop.maxTurns == kUnbounded ? "*" : std::to_string(loop.maxTurns)));
    narrow(guard, bounds->rest);
    tidy(guard);
  }
  if (loop.minTurns < 0 || (loop.maxTurns != kUnbounded && loop.maxTurns < loop.minTurns)) {
    diagram_.diagnostics.error("loop-bounds", loop.where,
                               fmt::format("a loop cannot take from {} to {} turns", loop.minTurns, loop.maxTurns));
  }
}

void GuardReader::read(Fragment& fragment) {
  current_ = &fragment;
  const bool hasRivals = fragment.operands.size() > 1 && selects(fragment.op);
  bool hasElse = false;
  for (Operand& operand : fragment.operands) {
    if (hasRivals && isElse(operand.guard) && !std::exchange(hasElse, true)) {
      operand.reading = Reading::Else;
    } else {
      readOperand(fragment, operand);
    }
  }
}

void GuardReader::readOperand(const Fragment& fragment, Operand& operand) {
  Formula& guard = operand.guard;
  if (guard.text.empty()) {
    if (!selects(fragment.op)) return;
    operand.reading = Reading::Choice;
    diagram_.diagnostics.note(
        "choice", guard.where,
        fmt::format("this operand of '{}' has no guard, so it is a choice for the tester to arrange",
                    toString(fragment.op)));
    return;
  }
  std::optional<Refusal> refusal = Refusal{};
  if (const auto entry = parsed_.extract(&operand)) {
    const ParsedText& parsed = entry.mapped();
    // `[true]` and `[false]` on an `alt` answer a question that the diagram leaves unsaid.
    const bool isAnswer = fragment.op == Operator::Alt && !guard.markedOcl && parsed.tree &&
                          parsed.tree->kind == ocl::Syntax::Kind::Boolean;
    // So do `[invalid]` and `[null]`, which happen to be literals of OCL.
    const bool isVerdict = !guard.markedOcl && (guard.text == "invalid" || guard.text == "null");
    if (!isAnswer && !isVerdict) refusal = infer(guard, parsed, Type::boolean(), diagram_);
  }
  if (!refusal) {
    operand.reading = Reading::Condition;
    return;
  }
  guard.text = oneLine(guard.text);
  if (selects(fragment.op) || fragment.op == Operator::Loop) {
    readAsChoice(operand, *refusal);
  } else {
    refusal->report("label", guard, "is read as a label, so its operand always runs", diagram_.diagnostics);
  }
}

void GuardReader::readAsChoice(Operand& operand, const Refusal& refusal) {
  operand.reading = Reading::Choice;
  const bool repeats = proseOwners_.emplace(operand.guard.text, current_).first->second != current_;
  refusal.report("choice", operand.guard,
                 repeats
                     ? "is read as a choice apart from the earlier one in these words; declare a Boolean to tie them"
                     : "is read as a choice for the tester to arrange",
                 diagram_.diagnostics);
}

void placeConditions(Fragment& fragment) {
  if (selects(fragment.op) || fragment.op == Operator::Loop) return;
  const auto hasCondition = [](const Operand& operand) { return operand.reading == Reading::Condition; };
  if (fragment.op == Operator::Par && std::ranges::all_of(fragment.operands, hasCondition)) {
    fragment.op = Operator::Inclusive;
    return;
  }
  for (Operand& operand : fragment.operands) {
    if (!hasCondition(operand)) continue;
    Operand outer{.where = operand.where};
    outer.steps.push_back(wrap(Operator::Opt, std::move(operand)));
    operand = std::move(outer);
  }
}

}  // namespace soloist::resolver
