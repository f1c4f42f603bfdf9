#include "parser/xmi/cursor.h"

#include "model/utf8.h"
#include "parser/xmi/text.h"

namespace soloist::xmi {

std::optional<Tree::Position> Cursor::valueIn(Tree::Position tag, std::string_view attribute) {
  while (at_.line < tag.line) {
    const std::size_t end = rest_.find('\n');
    if (end == std::string_view::npos) {
      rest_ = {};
      return std::nullopt;
    }
    rest_.remove_prefix(end + 1);
    at_ = {at_.line + 1, 1};
  }
  while (!rest_.empty() && at_.line == tag.line && at_.column < tag.column) advance();
  if (!rest_.starts_with('<') || at_.line != tag.line || at_.column != tag.column) return std::nullopt;

  for (std::size_t quote = 0; (quote = rest_.find_first_of("\"'>")) != std::string_view::npos && rest_[quote] != '>';) {
    const std::string_view name = afterLast(trimmed(rest_.substr(0, rest_.substr(0, quote).rfind('='))), kBlanks);
    const std::size_t end = name == attribute ? quote : rest_.find(rest_[quote], quote + 1);
    if (end == std::string_view::npos) break;
    for (const std::size_t left = rest_.size() - end - 1; rest_.size() > left;) advance();
    if (name == attribute) return at_;
  }
  return std::nullopt;
}

void Cursor::advance() {
  const auto byte = static_cast<unsigned char>(rest_.front());
  rest_.remove_prefix(1);
  if (byte == '\n') {
    at_ = {at_.line + 1, 1};
  } else if (rest_.empty() || startsCharacter(rest_.front())) {
    ++at_.column;
  }
}

}  // namespace soloist::xmi
