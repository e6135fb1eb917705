#include "spectrum/wave_fit.hpp"

#include <cmath>
#include <utility>

namespace dnaperiod::spectrum {
namespace {

/// A term of which the others leave less than this share is a copy of them but for rounding, as the wave of
/// period 3 is of the codon wave, and is left out.
constexpr double kNegligible = 1e-9;

}  // namespace

double WaveFit::product(std::size_t a, std::size_t b) const {
  double sum = 0;
  for (const Row& row : rows_) sum += row.weight * row.columns[a] * row.columns[b];
  return sum;
}

void WaveFit::assign(std::span<const Observation> observations, bool removes_codon_wave) {
  rows_.clear();
  total_weight_ = 0;
  const double codon = removes_codon_wave ? 1 : 0;
  for (std::size_t i = 0; i < observations.size(); ++i) {
    const auto [value, weight] = observations[i];
    const double x = 2 * static_cast<double>(i) / static_cast<double>(observations.size()) - 1;
    rows_.push_back({{1, x, x * x, i % 3 == 0 ? codon : 0, i % 3 == 1 ? codon : 0, value}, weight});
    total_weight_ += weight;
  }

  // Gram-Schmidt, which leaves the residual in the last column.
  for (std::size_t term = 0; term < kTerms; ++term) {
    const double square = product(term, term);
    const double scale = square > kNegligible * total_weight_ ? 1 / std::sqrt(square) : 0;
    for (Row& row : rows_) row.columns[term] *= scale;
    for (std::size_t later = term + 1; later <= kResidual; ++later) {
      const double share = product(term, later);
      for (Row& row : rows_) row.columns[later] -= share * row.columns[term];
    }
  }
  for (Row& row : rows_) {
    for (double& column : row.columns) column *= row.weight;
  }
}

double WaveFit::explained(const Phase& step) const {
  std::array<double, kTerms + 1> on_cos{};
  std::array<double, kTerms + 1> on_sin{};
  double sin_sin = 0;
  double cos_sin = 0;
  Phase phase;
  for (const Row& row : rows_) {
    for (std::size_t column = 0; column <= kResidual; ++column) {
      on_cos[column] += row.columns[column] * phase.cos;
      on_sin[column] += row.columns[column] * phase.sin;
    }
    sin_sin += row.weight * phase.sin * phase.sin;
    cos_sin += row.weight * phase.sin * phase.cos;
    phase = phase.turned(step);
  }
  double cos_cos = total_weight_ - sin_sin;
  for (std::size_t term = 0; term < kTerms; ++term) {
    cos_cos -= on_cos[term] * on_cos[term];
    sin_sin -= on_sin[term] * on_sin[term];
    cos_sin -= on_cos[term] * on_sin[term];
  }

  // The larger of cosine and sine goes first, and the other adds what is new in it.
  double first = on_cos[kResidual];
  double second = on_sin[kResidual];
  if (cos_cos < sin_sin) {
    std::swap(cos_cos, sin_sin);
    std::swap(first, second);
  }
  const double floor = kNegligible * total_weight_;
  if (cos_cos <= floor) return 0;
  const double shared = cos_sin / cos_cos;
  const double new_square = sin_sin - shared * cos_sin;
  const double new_part = second - shared * first;
  return first * first / cos_cos + (new_square > floor ? new_part * new_part / new_square : 0);
}

}  // namespace dnaperiod::spectrum
