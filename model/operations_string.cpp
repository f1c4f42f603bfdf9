// Strings are held as UTF-8, and counted by code point.
#include <unicode/locid.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <boost/locale/encoding_utf.hpp>
#include <cstring>

#include "model/meaning.h"
#include "model/utf8.h"

namespace soloist::meaning {
namespace {

using boost::locale::conv::utf_to_utf;

const std::string& bytesOf(const Value& value) { return *value.asText(); }
std::wstring pointsOf(const Value& value) { return utf_to_utf<wchar_t>(bytesOf(value)); }
Value fromPoints(const std::wstring& points) { return Value::string(utf_to_utf<char>(points)); }

Value substring(const Value& source, const Value& first, const Value& last) {
  const std::wstring points = pointsOf(source);
  const auto slice = sliceOf(first, last, points.size());
  return slice ? fromPoints(points.substr(slice->start, slice->length)) : Value::invalid();
}

Value findText(Values v) {
  const std::string& source = bytesOf(v[0]);
  const std::string& wanted = bytesOf(v[1]);
  // Unlike `find`, this takes linear time on any text.
  const auto* found = static_cast<const char*>(memmem(source.data(), source.size(), wanted.data(), wanted.size()));
  return counted(found == nullptr || source.empty() ? 0 : countCharacters({source.data(), found}) + 1);
}

Value characters(Values v) {
  std::vector<Value> items;
  for (const wchar_t point : pointsOf(v[0])) items.push_back(fromPoints({point}));
  return Value::collection(CollectionKind::Sequence, std::move(items));
}

Value inCase(const Value& source, bool upper) {
  icu::UnicodeString units = icu::UnicodeString::fromUTF8(bytesOf(source));
  std::string bytes;
  (upper ? units.toUpper(icu::Locale::getRoot()) : units.toLower(icu::Locale::getRoot())).toUTF8String(bytes);
  return Value::string(std::move(bytes));
}

/// `marks` are the characters that may stand beside digits.
Value readNumber(const Value& source, const std::string& marks, Value (*make)(Number)) {
  constexpr std::size_t kLongestNumberText = 20'000;
  std::string_view written = bytesOf(source);
  if (written.starts_with('+') && !written.starts_with("+-")) written.remove_prefix(1);
  if (written.size() > kLongestNumberText || written.find_first_not_of("0123456789" + marks) != std::string::npos) {
    return {};
  }
  const auto read = Number::parse(written);
  return read ? make(*read) : Value();
}

// clang-format off
constexpr auto kStringRows = std::to_array<Row>({
    {Op::Concat,     {text, text},         [](Values v) { return Value::string(bytesOf(v[0]) + bytesOf(v[1])); }},
    {Op::Length,     {text},               [](Values v) { return counted(countCharacters(bytesOf(v[0]))); }},
    {Op::Substring,  {text, whole, whole}, [](Values v) { return substring(v[0], v[1], v[2]); }},
    {Op::CharAt,     {text, whole},        [](Values v) { return substring(v[0], v[1], v[1]); }},
    {Op::Find,       {text, text},         findText},
    {Op::Characters, {text},               characters},
    {Op::ToUpper,    {text},               [](Values v) { return inCase(v[0], true); }},
    {Op::ToLower,    {text},               [](Values v) { return inCase(v[0], false); }},
    {Op::ToInteger,  {text},               [](Values v) { return readNumber(v[0], "-", Value::integer); }},
    {Op::ToReal,     {text},               [](Values v) { return readNumber(v[0], "-+.eE", Value::real); }},
    {Op::ToBoolean,  {text},               [](Values v) { return Value::boolean(bytesOf(v[0]) == "true"); }},
});
// clang-format on

}  // namespace

std::span<const Row> stringRows() { return kStringRows; }

}  // namespace soloist::meaning
