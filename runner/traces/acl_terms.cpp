#include "runner/traces/acl_terms.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "model/spelling.h"
#include "model/utf8.h"
#include "runner/traces/fields.h"

namespace soloist::traces {
namespace {

constexpr int kMaxAclDepth = 200;

}  // namespace

const AclTerm* AclTerm::slot(std::string_view keyword) const {
  for (std::size_t i = 0; i + 1 < items.size(); ++i) {
    if (items[i].isKeyword() && folded(items[i].text) == keyword) return &items[i + 1];
  }
  return nullptr;
}

std::string AclTerm::textAt(std::string_view keyword) const {
  const AclTerm* value = slot(keyword);
  return value != nullptr && !value->isKeyword() ? value->text : "";
}

std::optional<AclTerm> AclScanner::next() { return skipBlanks() ? std::optional(term(0)) : std::nullopt; }

void AclScanner::skipProse() {
  while (skipBlanks() && text_[at_] != '(') at_ = std::min(text_.find('\n', at_), text_.size());
}

bool AclScanner::skipBlanks() {
  at_ = pastBlanks(text_, at_, blanks_);
  return at_ < text_.size();
}

AclTerm AclScanner::term(int depth) {
  AclTerm read{.offset = at_};
  if (text_[at_] == ')') throw AclFault{at_, "this ')' closes nothing"};
  if (text_[at_] == '(') {
    if (depth == kMaxAclDepth) throw AclFault{at_, fmt::format("brackets are nested more than {} deep", kMaxAclDepth)};
    read.isList = true;
    for (++at_; skipBlanks() && text_[at_] != ')';) read.items.push_back(term(depth + 1));
    if (at_++ == text_.size()) throw AclFault{read.offset, "this '(' is never closed"};
  } else if (auto string = text_[at_] == '"' ? quoted() : counted()) {
    read.text = std::move(*string);
    read.isQuoted = true;
  } else {
    const auto endsWord = [&](char letter) {
      return letter == '(' || letter == ')' || blanks_.find(letter) != std::string::npos;
    };
    while (at_ < text_.size() && !endsWord(text_[at_])) read.text += text_[at_++];
  }
  return read;
}

/// JADE escapes a quote but no backslash, so `\"` at the end of a line, before the next parameter, ends the string.
std::string AclScanner::quoted() {
  const std::size_t start = at_++;
  std::string string;
  for (; at_ < text_.size() && text_[at_] != '"'; ++at_) {
    const std::string_view rest = text_.substr(at_);
    if (rest.starts_with("\\\"") && !rest.starts_with("\\\" \n :") && !rest.starts_with("\\\" \n)")) ++at_;
    string += text_[at_];
  }
  if (at_++ == text_.size()) throw AclFault{start, "this string is never closed"};
  return string;
}

/// `#3"abc`.
std::optional<std::string> AclScanner::counted() {
  if (text_[at_] != '#') return std::nullopt;
  const char* end = text_.data() + text_.size();
  std::size_t size = 0;
  const auto digits = std::from_chars(text_.data() + at_ + 1, end, size);
  if (digits.ec != std::errc() || digits.ptr == end || *digits.ptr != '"') return std::nullopt;
  const auto first = static_cast<std::size_t>(digits.ptr - text_.data()) + 1;
  if (size > text_.size() - first) throw AclFault{at_, fmt::format("this string is shorter than its {} bytes", size)};
  at_ = first + size;
  return std::string(text_.substr(first, size));
}

}  // namespace soloist::traces
