#include "model/number.h"

#include <fmt/format.h>

#include <algorithm>
#include <boost/multiprecision/cpp_int.hpp>
#include <charconv>
#include <limits>

namespace soloist {
namespace {

namespace mp = boost::multiprecision;
using BigInteger = mp::number<mp::cpp_int_backend<>, mp::et_off>;
using BigRational = mp::number<mp::rational_adaptor<mp::cpp_int_backend<>>, mp::et_off>;

constexpr std::size_t kMaxExponentDigits = 4;

bool isDigits(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, [](char c) { return c >= '0' && c <= '9'; });
}

/// Removes a leading sign, and says whether it was a minus.
bool takeSign(std::string_view& text) {
  const bool negative = text.starts_with('-');
  if (negative || text.starts_with('+')) text.remove_prefix(1);
  return negative;
}

std::optional<BigRational> parseDecimal(std::string_view text) {
  const bool negative = takeSign(text);
  std::int64_t exponent = 0;
  if (const auto mark = text.find_first_of("eE"); mark != std::string_view::npos) {
    std::string_view digits = text.substr(mark + 1);
    const bool down = takeSign(digits);
    if (!isDigits(digits) || digits.size() > kMaxExponentDigits) return std::nullopt;
    std::from_chars(digits.begin(), digits.end(), exponent);
    if (down) exponent = -exponent;
    text = text.substr(0, mark);
  }
  std::string digits(text);
  if (const auto point = digits.find('.'); point != std::string::npos) {
    digits.erase(point, 1);
    exponent -= static_cast<std::int64_t>(digits.size() - point);
  }
  if (!isDigits(digits)) return std::nullopt;
  digits.erase(0, std::min(digits.find_first_not_of('0'), digits.size() - 1));  // Boost reads 010 as octal.
  const BigRational whole{BigInteger(digits)};
  const BigRational scale{mp::pow(BigInteger(10), static_cast<unsigned>(std::abs(exponent)))};
  const BigRational value = exponent < 0 ? whole / scale : whole * scale;
  return negative ? -value : value;
}

}  // namespace

struct Number::Big {
  BigRational value;
};

Number::Number(Big value) {
  using Limits = std::numeric_limits<std::int64_t>;
  const BigInteger top = mp::numerator(value.value);
  if (mp::denominator(value.value) == 1 && top >= Limits::min() && top <= Limits::max()) {
    small_ = top.convert_to<std::int64_t>();
  } else {
    big_ = std::make_shared<Big>(std::move(value));
  }
}

Number::Big Number::big() const { return big_ ? *big_ : Big{BigRational(small_)}; }

std::optional<Number> Number::parse(std::string_view text) {
  std::int64_t plain = 0;
  if (const auto read = std::from_chars(text.begin(), text.end(), plain);
      read.ec == std::errc() && read.ptr == text.end()) {
    return Number(plain);
  }
  const auto slash = text.find('/');
  const auto top = parseDecimal(text.substr(0, slash));
  const auto bottom = slash == std::string_view::npos ? BigRational(1) : parseDecimal(text.substr(slash + 1));
  if (!top || !bottom || *bottom == 0) return std::nullopt;
  return Number(Big{*top / *bottom});
}

Number Number::fromDouble(double value) { return parse(fmt::format("{}", value)).value(); }

bool Number::isInteger() const { return !big_ || mp::denominator(big_->value) == 1; }

std::optional<std::int64_t> Number::toInt64() const { return big_ ? std::nullopt : std::optional(small_); }

double Number::toDouble() const { return big_ ? big_->value.convert_to<double>() : static_cast<double>(small_); }

std::string Number::toFraction() const { return big_ ? big_->value.str() : std::to_string(small_); }

std::size_t Number::bits() const {
  if (!big_) return std::numeric_limits<std::uint64_t>::digits;
  return mp::msb(mp::abs(mp::numerator(big_->value))) + mp::msb(mp::denominator(big_->value)) + 2;
}

Number Number::denominator() const { return big_ ? Number(Big{BigRational(mp::denominator(big_->value))}) : 1; }

Number Number::floor() const {
  if (isInteger()) return *this;
  const BigInteger truncated = mp::numerator(big_->value) / mp::denominator(big_->value);
  return Number(Big{BigRational(big_->value < 0 ? truncated - 1 : truncated)});
}

Number operator+(const Number& a, const Number& b) {
  std::int64_t sum = 0;
  if (!a.big_ && !b.big_ && !__builtin_add_overflow(a.small_, b.small_, &sum)) return sum;
  return Number(Number::Big{a.big().value + b.big().value});
}

Number operator-(const Number& a, const Number& b) {
  std::int64_t difference = 0;
  if (!a.big_ && !b.big_ && !__builtin_sub_overflow(a.small_, b.small_, &difference)) return difference;
  return Number(Number::Big{a.big().value - b.big().value});
}

Number operator*(const Number& a, const Number& b) {
  std::int64_t product = 0;
  if (!a.big_ && !b.big_ && !__builtin_mul_overflow(a.small_, b.small_, &product)) return product;
  return Number(Number::Big{a.big().value * b.big().value});
}

Number operator/(const Number& a, const Number& b) {
  if (!a.big_ && !b.big_ && b.small_ > 0 && a.small_ % b.small_ == 0) return a.small_ / b.small_;
  return Number(Number::Big{a.big().value / b.big().value});
}

std::strong_ordering operator<=>(const Number& a, const Number& b) {
  if (!a.big_ && !b.big_) return a.small_ <=> b.small_;
  return a.big().value.compare(b.big().value) <=> 0;
}

}  // namespace soloist
