#include "runner/conform/constraints.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>

#include "graph/terms.h"
#include "model/diagnostic.h"
#include "model/evaluator.h"
#include "runner/conform/vocabulary.h"
#include "runner/traces/fields.h"
#include "solver/plain_numbers.h"
#include "suite/agreement.h"

namespace soloist::conform {
namespace {

/// As in `agrees`.
constexpr std::int64_t kPartsOfRounding = 1'000'000'000;

Value readAs(const Type& type, const Value& recorded) {
  if (!type.isScalar()) return recorded;
  const std::string text = traces::plainText(recorded);
  if (type.kind == Type::Kind::String) return Value::string(text);
  if (const auto number = type.isNumber() ? Number::parse(text) : std::nullopt) {
    return number->isInteger() ? Value::integer(*number) : Value::real(*number);
  }
  const std::string plain = plainName(text);
  if (type.kind == Type::Kind::Boolean && (plain == "true" || plain == "false")) return Value::boolean(plain == "true");
  if (type.kind != Type::Kind::Enumeration) return recorded;
  const auto literal = std::ranges::find(type.enumeration->literals, plain, plainName);
  return literal != type.enumeration->literals.end() ? Value::enumLiteral(*literal) : recorded;
}

bool isPastIntegers(const Value& value) {
  return value.is<Value::Integer>() && value.asNumber()->abs() > std::numeric_limits<std::int32_t>::max();
}

/// The plain fraction, such as 1/3, that a number with all the digits of a double may have been rounded from.
std::optional<Number> fractionBehind(const Number& recorded) {
  constexpr std::int64_t kLargestProductOfTerms = 1'000'000'000'000;
  const double nearest = recorded.toDouble();
  if (!std::isnormal(nearest) || Number::parse(fmt::format("{:.14g}", nearest)) == recorded) return std::nullopt;
  const Number rounding = recorded.abs() * Number::fromDouble(std::numeric_limits<double>::epsilon());
  const Number fraction = simplestBetween(recorded - rounding, recorded + rounding);
  const bool isPlain = fraction.abs() * fraction.denominator() * fraction.denominator() <= kLargestProductOfTerms;
  return isPlain && fraction != recorded && fraction.toDouble() == nearest ? std::optional(fraction) : std::nullopt;
}

ExprPtr isAsRecorded(const ExprPtr& expr, const Value& value) {
  const auto equals = [&](const Value& one) {
    return term::holds(term::compare(Op::Equal, expr, term::literal(one, expr->type)));
  };
  if (expr->type.kind != Type::Kind::Real || value.asNumber() == nullptr) return equals(value);
  const Number& number = *value.asNumber();
  // An input gets no slack: on the edge of a guard it would open both ways, and a product of two would not be linear.
  if (expr->as<Expr::Unknown>() != nullptr) {
    const std::optional<Number> fraction = fractionBehind(number);
    return fraction ? term::anyOf({equals(value), equals(Value::real(*fraction))}) : equals(value);
  }
  const Number slack = (number == 0 ? Number(1) : number.abs()) / kPartsOfRounding;
  const auto bound = [&](Op op, const Number& limit) {
    return term::holds(term::compare(op, expr, term::literal(Value::real(limit), Type::real())));
  };
  return term::allOf({bound(Op::GreaterEqual, number - slack), bound(Op::LessEqual, number + slack)});
}

}  // namespace

Constraints::Constraints(const Graph& graph, const SolverOptions& options)
    : graph_(graph), solver_(graph.unknowns, options) {
  for (const Clause& fact : graph.facts) {
    if (assume(fact, 0) != Fate::Refused) continue;
    throw InputError(
        "unsatisfiable", fact.where,
        fmt::format("no inputs of '{}' meet '{}' and the conditions before it", graph.drawn->name, fact.text));
  }
}

Constraints::Fate Constraints::assume(const Clause& clause, std::size_t step) {
  return dependsOnRace(clause.holds) ? Fate::Unchecked : add({clause.holds, &clause, step});
}

Constraints::Fate Constraints::pin(const ExprPtr& expr, const Value& recorded, bool mayBeText, std::size_t step) {
  clash_.clear();
  if (dependsOnRace(expr)) return Fate::Unchecked;
  const Value plain = mayBeText ? readAs(expr->type, recorded) : recorded;
  const auto* unknown = expr->as<Expr::Unknown>();
  const bool isSimple = expr->type.isScalar();
  if (const auto* literal = expr->as<Expr::Literal>(); literal != nullptr && expr->type.kind != Type::Kind::Object) {
    return agrees(literal->value, plain) ? Fate::Kept : Fate::Refused;
  }
  // A system has its own way of naming objects, and may report only a part of one.
  const bool isList = unknown != nullptr && expr->type.isCollection() && expr->type.element().isScalar();
  if (!isSimple && !isList) return Fate::Unchecked;

  const auto value = valueFor(
      unknown != nullptr ? graph_.unknowns[unknown->index] : Unknown{.type = expr->type, .optional = true}, plain);
  if (!value) return Fate::Refused;
  ExprPtr& condition = pins_[{expr.get(), *value}];
  if (!condition) condition = isAsRecorded(expr, *value);
  const Fate fate = add({condition, nullptr, step});
  // The solver tries no larger Integer, so such a value is wrong only where the model fixes another.
  return fate == Fate::Refused && isPastIntegers(*value) && !sample(expr).second ? Fate::Unchecked : fate;
}

Constraints::Fate Constraints::add(Held held) {
  clash_.clear();
  if (term::isTrue(held.condition)) return Fate::Kept;
  if (term::isFalse(held.condition)) return Fate::Refused;
  ++queries_;
  solver_.add(held.condition);
  const Answer answer = solver_.check();
  if (answer == Answer::Yes) {
    ++copies_[held.condition.get()];
    held_.push_back(std::move(held));
    return Fate::Kept;
  }
  const Fate fate = answer == Answer::Undecided ? Fate::Undecided
                    : solver_.cramped().empty() ? Fate::Refused
                                                : Fate::Unchecked;
  if (fate == Fate::Refused) {
    for (const std::size_t position : solver_.clash()) {
      if (position < held_.size()) clash_.push_back(held_[position]);
    }
  }
  solver_.shrinkTo(held_.size());
  return fate;
}

std::pair<Value, bool> Constraints::sample(const ExprPtr& expr) {
  if (const auto* literal = expr->as<Expr::Literal>()) return {literal->value, true};
  ++queries_;
  if (solver_.check() != Answer::Yes) return {Value::invalid(), false};
  term::UnknownSet read;
  read.addFrom(expr);
  std::vector<Value> values(graph_.unknowns.size());
  for (const std::size_t unknown : read.all()) values[unknown] = solver_.value(unknown);
  const Value value = Evaluator(values).evaluate(expr);
  if (value.isUndefined()) return {value, false};
  const ExprPtr same = term::holds(term::compare(Op::Equal, expr, term::literal(value, expr->type)));
  return {value, solver_.allows(term::negation(same)) == Answer::No};
}

const ExprPtr& Constraints::unknown(std::size_t index) {
  const Unknown& declared = graph_.unknowns[index];
  return unknowns_.try_emplace(index, makeExpr(Expr::Unknown{index, declared.name}, {}, declared.type)).first->second;
}

bool Constraints::holds(const Expr* condition) const {
  const auto found = copies_.find(condition);
  return found != copies_.end() && found->second > 0;
}

void Constraints::shrinkTo(std::size_t size) {
  for (; held_.size() > size; held_.pop_back()) --copies_[held_.back().condition.get()];
  solver_.shrinkTo(size);
}

bool Constraints::dependsOnRace(const ExprPtr& expr) const {
  if (graph_.shared.empty()) return false;
  std::unordered_set<const Expr*> seen;
  std::vector<ExprPtr> marks;
  graph_.shared.collect(expr, seen, marks);
  return !marks.empty();
}

}  // namespace soloist::conform
