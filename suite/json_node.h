// A value in JSON text, with every digit of a number and its place in the text.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "model/value.h"

namespace soloist {

struct JsonFault {
  std::size_t offset = 0;
  std::string text;
  bool isOfSyntax = false;  ///< Then `offset` is the very byte, and not just one on the right line.
};

/// It owns nothing: the text and the parser's store must outlive it. Asking for what it does not hold throws a
/// JsonFault.
struct JsonNode {
  /// A Decimal stands for exactly its digits, and a Double for the nearest binary number's shortest ones.
  enum class Kind : std::uint8_t { Null, False, True, Integer, Decimal, Double, String, Array, Object };

  Kind kind = Kind::Null;
  std::size_t offset = 0;    ///< Of a byte on its first line.
  std::string_view key;      ///< Its name in the enclosing object.
  std::string_view content;  ///< A number's digits, or a string with its escapes undone.
  const JsonNode* children = nullptr;
  std::size_t childCount = 0;

  /// Null if this object has no such member.
  [[nodiscard]] const JsonNode* find(std::string_view name) const;
  [[nodiscard]] const JsonNode& at(std::string_view name) const;
  [[nodiscard]] std::span<const JsonNode> items() const;
  [[nodiscard]] std::span<const JsonNode> members() const;
  [[nodiscard]] std::string_view textView() const;
  [[nodiscard]] std::string text() const { return std::string(textView()); }
  [[nodiscard]] std::uint64_t count(std::uint64_t most = UINT64_MAX) const;
  /// `null` for an array or an object.
  [[nodiscard]] Value scalar() const;
  /// An array becomes a Sequence and an object a tuple.
  [[nodiscard]] Value value() const;
  [[nodiscard]] NamedValues fields() const;

  // These read a member that may be left out.
  [[nodiscard]] bool flagAt(std::string_view name, bool otherwise = false) const;
  [[nodiscard]] std::uint64_t countAt(std::string_view name) const;
  [[nodiscard]] std::string textAt(std::string_view name) const;
  [[nodiscard]] std::vector<std::string> textsAt(std::string_view name) const;
  [[nodiscard]] NamedValues valuesAt(std::string_view name) const;
  template <class Read>
  [[nodiscard]] auto listAt(std::string_view name, Read read) const {
    std::vector<std::decay_t<std::invoke_result_t<Read, const JsonNode&>>> list;
    if (const JsonNode* array = find(name)) {
      list.reserve(array->items().size());
      for (const JsonNode& item : array->items()) list.push_back(std::invoke(read, item));
    }
    return list;
  }

  [[noreturn]] void fail(std::string text) const;
};

}  // namespace soloist
