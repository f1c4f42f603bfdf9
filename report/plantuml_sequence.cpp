#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "model/notation.h"
#include "model/spelling.h"
#include "report/plantuml_text.h"

namespace soloist::plantuml {
namespace {

using Operator = Fragment::Operator;
using Reading = Operand::Reading;

bool isBareName(const std::string& name) { return asWord(name) == name && name.find("__") == std::string::npos; }

/// A line that starts with one of these is not a message.
bool isKeyword(std::string_view name) {
  constexpr std::string_view kKeywords =
      " activate actor also alt as autonumber boundary box break caption collections control create critical database "
      "deactivate destroy else end entity extends footer group header hide hnote implements legend loop newpage note "
      "opt order par participant queue ref return rnote scale show skinparam title ";
  return kKeywords.find(" " + folded(name) + " ") != std::string_view::npos;
}

/// The fragment that the resolver made of the step to hold a guard or a further operand, if it did.
const Fragment* madeUp(const Step& step, Operator op) {
  const auto* fragment = std::get_if<Fragment>(&step.node);
  return fragment != nullptr && !fragment->drawn && fragment->op == op ? fragment : nullptr;
}

void appendAsDrawn(const Operand& operand, std::vector<const Operand*>& drawn) {
  const Fragment* guarded = operand.steps.size() == 1 ? madeUp(operand.steps.front(), Operator::Opt) : nullptr;
  drawn.push_back(guarded != nullptr ? &guarded->operands.front() : &operand);
  for (const Step& step : operand.steps) {
    if (const Fragment* further = madeUp(step, Operator::Seq)) appendAsDrawn(further->operands.front(), drawn);
  }
}

std::string guardOf(const Operand& operand, Operator op) {
  if (operand.reading == Reading::Else) return "else";
  const auto* literal = operand.reading == Reading::Condition ? operand.guard.tree->as<Expr::Literal>() : nullptr;
  // A bare truth value would be read as a choice, or as filler.
  if (literal != nullptr && (op == Operator::Alt || op == Operator::Par))
    return literal->value.isTrue() ? "not false" : "not true";
  return escaped(operand.guard.text);
}

std::string loopHeading(const Fragment& loop, const std::string& guard) {
  const bool looksLikeBounds = guard.find_first_of("0123456789*(") == 0 || guard.starts_with("loop");
  if (loop.minTurns == 0 && loop.maxTurns == kUnbounded && !looksLikeBounds) return "loop " + guard;
  return fmt::format("loop {}..{}{}", loop.minTurns, loop.maxTurns == kUnbounded ? "*" : std::to_string(loop.maxTurns),
                     guard.empty() ? "" : " [" + guard + "]");
}

std::string headingOf(const Fragment& fragment, const std::string& guard) {
  const char* keyword = toString(fragment.op);
  switch (fragment.op) {
    case Operator::Loop:
      return loopHeading(fragment, guard);
    case Operator::Alt:
    case Operator::Opt:
    case Operator::Par:
    case Operator::Break:
      return fmt::format("{} {}", keyword, guard);
    case Operator::Ignore:
    case Operator::Consider:
      return fmt::format("group {} {{{}}}", keyword,
                         escaped(fmt::format("{}", fmt::join(fragment.messageNames, ", "))));
    case Operator::Seq:
      if (guard.empty() && fragment.label.find(' ') != std::string::npos) return "group " + escaped(fragment.label);
      [[fallthrough]];
    case Operator::Inclusive:
    case Operator::Strict:
    case Operator::Critical:
    case Operator::Assert:
    case Operator::Neg:
      break;
  }
  return fmt::format("group {}{}", keyword, guard.empty() ? "" : " [" + guard + "]");
}

class SequenceWriter {
 public:
  SequenceWriter(const Interaction& interaction, const TypeNames& types) : interaction_(interaction), types_(types) {}

  std::string finish() && {
    for (const Lifeline& lifeline : interaction_.lifelines) declare(lifeline);
    write(interaction_.steps);
    return fmt::format("@startuml\ntitle {}\n{}{}@enduml\n", escaped(interaction_.name), out_, legendOf(conditions()));
  }

 private:
  void line(std::string_view text) {
    while (text.ends_with(' ')) text.remove_suffix(1);
    out_ += fmt::format("{:{}}{}\n", "", 2 * depth_, text);
  }

  void declare(const Lifeline& lifeline) {
    std::string alias = lifeline.name;
    if (!isBareName(alias) || isKeyword(alias)) {
      alias = fmt::format("p{}", aliases_.size() + 1);
      while (std::ranges::count(interaction_.lifelines, alias, &Lifeline::name) > 0) alias += "x";
    }
    const std::string type = lifeline.type != nullptr ? types_.of(*lifeline.type) : lifeline.className;
    const std::string name = lifeline.name.find(':') == std::string::npos ? lifeline.name : nameToOcl(lifeline.name);
    const std::string head =
        fmt::format("{}{}{}", name, lifeline.instances > 1 ? fmt::format("[{}]", lifeline.instances) : "",
                    type.empty() ? "" : " : " + type);
    const char* kind = lifeline.isActor ? "actor" : "participant";
    line(head == alias ? fmt::format("{} {}", kind, alias)
                       : fmt::format("{} \"{}\" as {}", kind, escaped(head, "\""), alias));
    aliases_.push_back(std::move(alias));
  }

  void write(const Steps& steps) {
    for (const Step& step : steps) {
      if (madeUp(step, Operator::Seq) == nullptr)
        std::visit([this](const auto& drawn) { this->write(drawn); }, step.node);
    }
  }

  void write(const Message& message) {
    constexpr std::array kArrows{"->", "->>", "-->", "->", "->"};
    constexpr std::array kMarks{"", "", "", " **", " !!"};
    const auto sort = static_cast<std::size_t>(message.sort);
    const bool isFound = message.from == kEnvironment;
    const bool isLost = message.to == kEnvironment;
    // No arrow can lack both ends.
    const std::string receiver = !isLost   ? " " + aliases_[message.to] + kMarks.at(sort)
                                 : isFound ? " environment"
                                           : "]";
    line(fmt::format("{}{}{} : {}", isFound ? "[" : aliases_[message.from] + " ", kArrows.at(sort), receiver,
                     escaped(labelOf(message))));
  }

  [[nodiscard]] std::string labelOf(const Message& message) const {
    const std::string& target = message.target.text;
    const std::string& returned = message.returned.text;
    const bool isProse =
        std::ranges::any_of(message.name, [](char c) { return c != '.' && asWord(std::string("a") + c).back() != c; });
    if (message.arguments.empty() && target.empty() && returned.empty()) return message.name;
    const bool isDeclared =
        message.operation != nullptr && message.operation->name == message.name && message.sort != Message::Sort::Reply;
    return fmt::format("{}{}({}){}", target.empty() ? "" : target + " = ",
                       isProse ? nameToOcl(message.name) : message.name, argumentList(message.arguments, isDeclared),
                       returned.empty() ? "" : ": " + returned);
  }

  /// `isDeclared` says that an operation or an interaction gives the names and types.
  [[nodiscard]] std::string argumentList(const std::vector<Argument>& arguments, bool isDeclared) const {
    std::vector<std::string> items;
    for (const auto& [drawnName, value, type] : arguments) {
      const std::string name = asWord(drawnName);
      const std::string typeName = types_.of(type);
      const bool isNamed = !isDeclared && name != fmt::format("arg{}", items.size() + 1);
      if (value.tree) {
        items.push_back(isNamed && value.text != name ? fmt::format("{} = {}", name, value.text) : value.text);
      } else if (!typeName.empty()) {
        items.push_back(fmt::format("{} : {}", name, typeName));
      } else {
        items.push_back(value.text == name ? name : isNamed ? name + " = -" : "-");
      }
    }
    return fmt::format("{}", fmt::join(items, ", "));
  }

  void write(const Fragment& fragment) {
    std::vector<const Operand*> operands;
    for (const Operand& operand : fragment.operands) appendAsDrawn(operand, operands);
    line(headingOf(fragment, operands.empty() ? "" : guardOf(*operands.front(), fragment.op)));
    for (std::size_t i = 0; i < operands.size(); ++i) {
      const std::string guard = guardOf(*operands[i], fragment.op);
      // A bare `else` at the end of an `alt` means "otherwise"; `undefined` is filler, and so no guard.
      const bool isLast = fragment.op == Operator::Alt && i + 1 == operands.size();
      if (i > 0) line("else " + (!isLast ? guard : guard.empty() ? "undefined" : guard == "else" ? "" : guard));
      ++depth_;
      write(operands[i]->steps);
      --depth_;
    }
    line("end");
  }

  void write(const Reference& reference) {
    if (aliases_.empty()) declare({.name = kEnvironmentName});
    const std::string arguments =
        reference.arguments.empty() ? "" : "(" + argumentList(reference.arguments, true) + ")";
    line(fmt::format("ref over {}{} : {}", aliases_.front(), aliases_.size() > 1 ? ", " + aliases_.back() : "",
                     escaped(reference.name + arguments)));
  }

  [[nodiscard]] std::vector<std::string> conditions() const {
    std::vector<std::string> lines;
    for (const Formula& pre : interaction_.preconditions) {
      if (pre.tree) lines.push_back("  pre: " + toOcl(*pre.tree));
    }
    for (const Formula& post : interaction_.postconditions) {
      if (post.tree) lines.push_back("  post: " + toOcl(*post.tree));
    }
    // A condition in OCL may use no undeclared name, so those that were inferred are declared for it.
    std::vector<std::string> parameters;
    for (const Parameter& parameter : interaction_.parameters) {
      if (parameter.inferred && lines.empty()) continue;
      const std::string type = types_.of(parameter.declared.type);
      parameters.push_back(nameToOcl(parameter.name) + (type.empty() ? "" : " : " + type));
    }
    if (lines.empty() && parameters.empty()) return lines;
    if (lines.empty()) lines.emplace_back("  pre: true");
    lines.insert(lines.begin(),
                 fmt::format("context {}({})", nameToOcl(asWord(interaction_.name)), fmt::join(parameters, ", ")));
    return lines;
  }

  const Interaction& interaction_;
  const TypeNames& types_;
  std::vector<std::string> aliases_;
  std::string out_;
  int depth_ = 0;
};

}  // namespace

std::string sequenceDiagram(const Interaction& interaction, const TypeNames& types) {
  return SequenceWriter(interaction, types).finish();
}

}  // namespace soloist::plantuml
