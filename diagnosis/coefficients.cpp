#include "diagnosis/coefficients.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "diagnosis/named.h"
#include "model/spelling.h"

namespace soloist {

/// The four counts, as the literature names them, and their sums.
struct CoefficientTerms {
  double c11, c10, c01, c00;
  double flagged = c11 + c10, clear = c01 + c00, failed = c11 + c01, passed = c10 + c00, n = failed + passed;

  /// With flags and failures in each other's place.
  [[nodiscard]] CoefficientTerms mirrored() const { return {c11, c01, c10, c00}; }
};

namespace formulas {
namespace {

using T = const CoefficientTerms&;

/// The one rule for zero denominators: 0/0 is 0, and x/0 is beyond any true quotient yet still ordered by x.
double over(double numerator, double denominator) { return numerator / (denominator == 0 ? 1e-12 : denominator); }

double weightedLog(double weight, double x) { return weight == 0 ? 0 : weight * std::log(x); }
double inBits(double nats) { return nats / std::log(2.0); }
double squared(double x) { return x * x; }
double eitherWay(T t, double (*measure)(T)) { return std::max(measure(t), measure(t.mirrored())); }

double entropy(double x, double y) {
  const double p = over(x, x + y), q = over(y, x + y);
  return -weightedLog(p, p) - weightedLog(q, q);
}

/// One cell's part in the mutual information, given the sums of its row and its column.
double information(T t, double cell, double row, double column) {
  return weightedLog(over(cell, t.n), over(t.n * cell, row * column));
}

double support2(T t) { return information(t, t.c11, t.flagged, t.failed); }
double jMeasure(T t) { return support2(t) + information(t, t.c10, t.flagged, t.passed); }
double mutualInformation(T t) {
  return jMeasure(t) + information(t, t.c01, t.clear, t.failed) + information(t, t.c00, t.clear, t.passed);
}

double agreed(T t) { return t.c11 + t.c00; }
double disagreed(T t) { return t.c10 + t.c01; }
double agreedByChance(T t) { return t.flagged * t.failed + t.clear * t.passed; }
double disagreedByChance(T t) { return t.flagged * t.passed + t.clear * t.failed; }
double margins(T t) { return t.flagged * t.clear * t.failed * t.passed; }
double covariance(T t) { return t.c11 * t.c00 - t.c10 * t.c01; }
double accuracy(T t) { return over(agreed(t), t.n); }
double confidence(T t) { return over(t.c11, t.flagged); }
double lift(T t) { return over(t.n * t.c11, t.flagged * t.failed); }
double addedValue(T t) { return confidence(t) - over(t.failed, t.n); }
double certainty(T t) { return over(addedValue(t), over(t.passed, t.n)); }
double conviction(T t) { return over(over(t.flagged * t.passed, t.n), t.c10); }
double laplace(T t) { return over(t.c11 + t.n, t.flagged + 2 * t.n); }
double contrast(double x, double y) { return over(x - y, x + y); }

double collectiveStrength(T t) { return over(over(agreed(t) * disagreedByChance(t), agreedByChance(t)), disagreed(t)); }

/// Where no row passed, two formulas would give a perfect suspect 0/0 and the others 1. It gets x/0, as elsewhere.
CoefficientTerms withAPass(T t) { return t.c11 > 0 && t.c11 == t.n ? CoefficientTerms{t.c11, 0, 0, 1} : t; }

double gini(T t) {
  return over(squared(t.c11) + squared(t.c10), t.n * t.flagged) + over(squared(t.c01) + squared(t.c00), t.n * t.clear) -
         over(squared(t.failed) + squared(t.passed), squared(t.n));
}

double goodmanKruskal(T t) {
  const double modes = std::max(t.flagged, t.clear) + std::max(t.failed, t.passed);
  const double best = std::max(t.c11, t.c10) + std::max(t.c01, t.c00) + std::max(t.c11, t.c01) + std::max(t.c10, t.c00);
  return over(best - modes, 2 * t.n - modes);
}

double informationGain(T t) {
  return entropy(t.failed, t.passed) - over(t.flagged * entropy(t.c11, t.c10) + t.clear * entropy(t.c01, t.c00), t.n);
}

constexpr auto kTable = std::to_array<Coefficient>({
    {"accuracy", accuracy},
    {"added-value", [](T t) { return eitherWay(t, addedValue); }},
    {"anderberg", [](T t) { return over(t.c11, t.c11 + 2 * disagreed(t)); }},
    {"certainty-factor", [](T t) { return eitherWay(t, certainty); }},
    {"collective-strength", [](T t) { return collectiveStrength(withAPass(t)); }},
    {"confidence", [](T t) { return eitherWay(t, confidence); }},
    {"conviction", [](T t) { return eitherWay(withAPass(t), conviction); }},
    {"coverage", [](T t) { return over(t.flagged, t.n); }},
    {"example-counterexample", [](T t) { return 1 - over(t.c10, t.c11); }},
    {"gini", [](T t) { return eitherWay(t, gini); }},
    {"goodman-kruskal", goodmanKruskal},
    {"information-gain", informationGain},
    {"interest", lift},
    {"interestingness-weighting", [](T t) { return (lift(t) - 1) * over(t.c11, t.n); }},
    {"j-measure", [](T t) { return eitherWay(t, jMeasure); }},
    {"jaccard", [](T t) { return over(t.c11, t.c11 + disagreed(t)); }},
    {"kappa", [](T t) { return over(2 * covariance(t), disagreedByChance(t)); }},
    {"klosgen", [](T t) { return std::sqrt(over(t.c11, t.n)) * eitherWay(t, addedValue); }},
    {"laplace", [](T t) { return eitherWay(t, laplace); }},
    {"least-contradiction", [](T t) { return over(t.c11 - t.c10, t.failed); }},
    {"leverage", [](T t) { return confidence(t) - over(t.flagged * t.failed, squared(t.n)); }},
    {"loevinger", [](T t) { return 1 - conviction(t); }},
    {"normalized-mutual-information", [](T t) { return over(mutualInformation(t), entropy(t.flagged, t.clear)); }},
    {"ochiai", [](T t) { return std::sqrt(over(squared(t.c11), t.flagged * t.failed)); }},
    {"ochiai2", [](T t) { return over(t.c11 * t.c00, std::sqrt(margins(t))); }},
    {"odd-multiplier", [](T t) { return over(t.c11 * t.passed, t.failed * t.c10); }},
    {"odds-ratio", [](T t) { return over(t.c11 * t.c00, t.c10 * t.c01); }},
    {"one-way-support", [](T t) { return inBits(weightedLog(confidence(t), lift(t))); }},
    {"phi", [](T t) { return over(covariance(t), std::sqrt(margins(t))); }},
    {"piatetsky-shapiro", [](T t) { return over(covariance(t), squared(t.n)); }},
    {"relative-risk", [](T t) { return over(confidence(t), over(t.c01, t.clear)); }},
    {"rogers-tanimoto", [](T t) { return over(agreed(t), agreed(t) + 2 * disagreed(t)); }},
    {"sebag-schoenauer", [](T t) { return over(t.c11, t.c10); }},
    {"simple-matching", accuracy},
    {"sorensen-dice", [](T t) { return over(2 * t.c11, 2 * t.c11 + disagreed(t)); }},
    {"support", [](T t) { return over(t.c11, t.n); }},
    {"tarantula", [](T t) { return over(over(t.c11, t.failed), over(t.c11, t.failed) + over(t.c10, t.passed)); }},
    {"two-way-support", [](T t) { return inBits(support2(t)); }},
    {"two-way-support-variation", [](T t) { return inBits(mutualInformation(t)); }},
    {"yule-q", [](T t) { return contrast(t.c11 * t.c00, t.c10 * t.c01); }},
    {"yule-y", [](T t) { return contrast(std::sqrt(t.c11 * t.c00), std::sqrt(t.c10 * t.c01)); }},
    {"zhang", [](T t) { return over(covariance(t), std::max(t.c11 * t.passed, t.failed * t.c10)); }},
    {"dstar", [](T t) { return over(squared(t.c11), disagreed(t)); }},
    {"op2", [](T t) { return t.c11 - t.c10 / (t.passed + 1); }},
    {"barinel", confidence},
});

}  // namespace
}  // namespace formulas

double Coefficient::operator()(const Counts& counts) const {
  const auto real = [](std::uint64_t count) { return static_cast<double>(count); };
  const double score = formula(
      {real(counts.flaggedFailed), real(counts.flaggedPassed), real(counts.clearFailed), real(counts.clearPassed)});
  return score == 0 ? 0 : score;  // Never -0.
}

std::span<const Coefficient> coefficients() { return formulas::kTable; }

const Coefficient& coefficientNamed(std::string_view name) {
  return rowNamed(coefficients(), folded(name), "coefficient");
}

std::vector<double> scoresOf(const Spectrum& spectrum, const Coefficient& coefficient) {
  constexpr double kRounding = 2e-15;
  std::vector<double> scores(spectrum.size());
  for (std::size_t index = 0; index < scores.size(); ++index) scores[index] = coefficient(spectrum.counts(index));
  std::vector<std::size_t> order(scores.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::size_t index) { return scores[index]; });
  for (std::size_t i = 1; i < order.size(); ++i) {
    const double below = scores[order[i - 1]];
    if (scores[order[i]] - below <= kRounding * std::max(1.0, std::abs(below))) scores[order[i]] = below;
  }
  return scores;
}

double diagnosticQuality(std::span<const double> scores, std::size_t faulty) {
  if (scores.size() < 2) return 1;
  const auto above = std::ranges::count_if(scores, [&](double score) { return score > scores[faulty]; });
  const auto level = std::ranges::count(scores, scores[faulty]) - 1;
  return 1 - static_cast<double>(2 * above + level) / static_cast<double>(2 * (scores.size() - 1));
}

double detectionPrecision(const Counts& faulty) { return Coefficient{.formula = formulas::confidence}(faulty); }

}  // namespace soloist
