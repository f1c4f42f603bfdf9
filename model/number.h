// Exact, unbounded numbers, so that the evaluator and the solver can agree to the last digit.
#pragma once

#include <compare>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace soloist {

/// A rational number. Integers that fit 64 bits allocate nothing.
class Number {
 public:
  Number() = default;
  Number(std::int64_t value) : small_(value) {}

  /// Reads `12`, `-1.5`, `2e-3` or `1/3`. Nothing for other text, or for an exponent beyond 4 digits.
  [[nodiscard]] static std::optional<Number> parse(std::string_view text);
  /// The shortest decimal that reads back as `value`, which must be finite.
  [[nodiscard]] static Number fromDouble(double value);

  [[nodiscard]] bool isInteger() const;
  [[nodiscard]] std::optional<std::int64_t> toInt64() const;
  [[nodiscard]] double toDouble() const;
  /// `12` or `-1/3`.
  [[nodiscard]] std::string toFraction() const;
  /// The size of numerator and denominator together, for callers that must refuse runaway growth.
  [[nodiscard]] std::size_t bits() const;

  [[nodiscard]] Number denominator() const;
  [[nodiscard]] Number floor() const;
  [[nodiscard]] Number ceil() const { return -(-*this).floor(); }
  [[nodiscard]] Number truncate() const { return *this < 0 ? ceil() : floor(); }
  [[nodiscard]] Number abs() const { return *this < 0 ? -*this : *this; }

  Number operator-() const { return Number() - *this; }
  friend Number operator+(const Number& a, const Number& b);
  friend Number operator-(const Number& a, const Number& b);
  friend Number operator*(const Number& a, const Number& b);
  /// The divisor must not be zero.
  friend Number operator/(const Number& a, const Number& b);
  friend std::strong_ordering operator<=>(const Number& a, const Number& b);
  friend bool operator==(const Number& a, const Number& b) { return std::is_eq(a <=> b); }

 private:
  struct Big;
  explicit Number(Big value);
  [[nodiscard]] Big big() const;

  std::int64_t small_ = 0;
  std::shared_ptr<const Big> big_;  ///< Set only when `small_` cannot hold the value.
};

}  // namespace soloist
