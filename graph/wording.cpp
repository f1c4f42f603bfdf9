#include "graph/wording.h"

#define XXH_INLINE_ALL
#include <fmt/format.h>
#include <xxhash.h>

#include <array>
#include <cctype>
#include <utility>

#include "model/utf8.h"

namespace soloist {
namespace {

constexpr std::size_t kLongestSlug = 40;

constexpr auto kOpposites = std::to_array<std::pair<Op, Op>>(
    {{Op::Equal, Op::NotEqual}, {Op::Less, Op::GreaterEqual}, {Op::Greater, Op::LessEqual}});

/// Prefers a message of the operand's own, which a new fragment inside it does not displace.
const Message* tellingMessage(const Operand& operand) {
  for (const Step& step : operand.steps) {
    if (const auto* message = std::get_if<Message>(&step.node)) return message;
  }
  return firstMessage(operand.steps);
}

const Message* tellingMessage(const Fragment& fragment) {
  for (const Operand& operand : fragment.operands) {
    if (const Message* message = tellingMessage(operand)) return message;
  }
  return nullptr;
}

std::string kindOf(const Fragment& fragment) {
  return fmt::format("{}{}", toString(fragment.op), fragment.operands.size() > 1 ? " operand" : "");
}

}  // namespace

std::string slugOf(std::string_view text) {
  std::string slug;
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    if (slug.size() >= kLongestSlug && startsCharacter(c)) break;
    if (byte >= 0x80U || std::isalnum(byte) != 0) {
      slug += byte >= 0x80U ? c : static_cast<char>(std::tolower(byte));
    } else if (!slug.empty() && slug.back() != '-') {
      slug += '-';
    }
  }
  if (slug.ends_with('-')) slug.pop_back();
  return slug.empty() ? "unnamed" : slug;
}

std::uint64_t hashOf(std::string_view text, std::uint64_t seed) { return XXH64(text.data(), text.size(), seed); }

std::uint64_t hashOf(std::span<const std::uint64_t> keys, std::uint64_t seed) {
  return XXH64(keys.data(), keys.size_bytes(), seed);
}

std::string instanceName(const std::string& lifeline, std::size_t index) {
  return fmt::format("{}[{}]", lifeline, index + 1);
}

std::string placeOf(const Fragment& fragment, const Operand& operand) {
  if (const Message* own = tellingMessage(operand)) return fmt::format("the {} with '{}'", kindOf(fragment), own->name);
  for (const Step& step : operand.steps) {
    if (const auto* reference = std::get_if<Reference>(&step.node))
      return fmt::format("the {} with ref '{}'", kindOf(fragment), reference->name);
  }
  const Message* sibling = tellingMessage(fragment);
  return sibling != nullptr ? fmt::format("the {} beside '{}'", kindOf(fragment), sibling->name)
                            : fmt::format("the {} without messages", kindOf(fragment));
}

std::string signatureOf(const Fragment& fragment, const Operand& operand) {
  if (const Message* own = tellingMessage(operand)) return own->name;
  for (const Step& step : operand.steps) {
    if (const auto* reference = std::get_if<Reference>(&step.node)) return "ref " + reference->name;
  }
  return placeOf(fragment, operand);
}

std::string questionOf(const Fragment& fragment, const Operand& operand, const Interaction& owner) {
  if (!operand.guard.text.empty() && operand.reading == Operand::Reading::Choice) return operand.guard.text;
  const Message* own = tellingMessage(operand);
  if (own == nullptr) return placeOf(fragment, operand) + " runs";
  return fmt::format("{} sends {} to {}", owner.nameOf(own->from), own->name, owner.nameOf(own->to));
}

std::string oppositeOf(const ExprPtr& condition) {
  if (condition->isCall(Op::Not)) return toOcl(*condition->operands[0]);
  for (const auto& [one, other] : kOpposites) {
    if (condition->isCall(one) || condition->isCall(other)) {
      return toOcl({Expr::Call{condition->isCall(one) ? other : one}, condition->operands, condition->type});
    }
  }
  return toOcl({Expr::Call{Op::Not}, {condition}, condition->type});
}

}  // namespace soloist
