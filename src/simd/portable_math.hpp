// Sine, cosine, exponential and logarithm from + - * / alone. Those of libm round differently from one
// machine to the next, and the tables must be the same bytes on all.
#pragma once

#include <cmath>
#include <numbers>

namespace dnaperiod {

/// A point on the unit circle.
struct Phase {
  double cos = 1;
  double sin = 0;

  constexpr Phase turned(const Phase& by) const {
    return {cos * by.cos - sin * by.sin, sin * by.cos + cos * by.sin};
  }
};

/// How far a wave of that period, 2 or more, turns in one position.
constexpr Phase phase_step(double period) {
  const double quarter = std::numbers::pi / (2 * period);
  const double square = quarter * quarter;
  Phase phase{1, 1};
  for (int power = 16; power > 0; power -= 2) {
    phase.cos = 1 - phase.cos * (square / (power * (power - 1)));
    phase.sin = 1 - phase.sin * (square / (power * (power + 1)));
  }
  phase.sin *= quarter;
  const Phase half = phase.turned(phase);
  return half.turned(half);
}

/// (1 - e^-x) / x, for x from 0 to 1.
constexpr double mean_decay(double x) {
  double sum = 1;
  for (int term = 18; term > 1; --term) sum = 1 - sum * (x / term);
  return sum;
}

/// e^-x, for x from 0 up.
inline double decay(double x) {
  constexpr double kUnderflow = 750;
  if (x > kUnderflow) return 0;
  const int halvings = static_cast<int>(x / std::numbers::ln2);
  const double rest = x - halvings * std::numbers::ln2;
  return std::ldexp(1 - rest * mean_decay(rest), -halvings);
}

/// 1 - e^-x, which keeps its digits where x is tiny.
inline double rise(double x) { return x < 1 ? x * mean_decay(x) : 1 - decay(x); }

/// The natural logarithm of a positive number, to about ten digits.
inline double logarithm(double x) {
  int exponent = 0;
  const double mantissa = std::frexp(x, &exponent) * std::numbers::sqrt2;
  const double ratio = (mantissa - 1) / (mantissa + 1);
  double sum = 0;
  for (int power = 11; power > 0; power -= 2) sum = sum * (ratio * ratio) + 1.0 / power;
  return 2 * ratio * sum + (exponent - 0.5) * std::numbers::ln2;
}

}  // namespace dnaperiod
