#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <vector>

#include "simd/portable_math.hpp"

namespace dnaperiod::spectrum {

/// A value at one of consecutive lags. Its variance is in inverse proportion to its weight, which may be 0.
struct Observation {
  double value;
  double weight;
};

/// Weighted least squares of one wave, of any phase, together with a parabola and perhaps a wave of period 3.
class WaveFit {
 public:
  /// Some weight must be positive.
  void assign(std::span<const Observation> observations, bool removes_codon_wave);

  /// The weighted sum of squares that a wave with this step explains beyond the rest of the model.
  double explained(const Phase& step) const;

 private:
  static constexpr std::size_t kTrendTerms = 3;
  static constexpr std::size_t kTerms = kTrendTerms + 2;
  static constexpr std::size_t kResidual = kTerms;

  /// The model's terms, made orthonormal, and the residual: each times the weight.
  struct Row {
    std::array<double, kTerms + 1> columns;
    double weight;
  };

  double product(std::size_t a, std::size_t b) const;

  std::vector<Row> rows_;
  double total_weight_ = 0;
};

}  // namespace dnaperiod::spectrum
