// What chance does to a match rate. Square roots are the only functions used, for they round alike
// everywhere.
#pragma once

#include <cmath>

namespace dnaperiod {

/// Successive dinucleotides share a base, so their matches come in runs. This is the factor by which that
/// raises the variance over that of independent trials.
inline double run_inflation(double rate) {
  const double base_rate = std::sqrt(rate);
  return 1 + 2 * base_rate / (1 + base_rate);
}

/// The standard deviation of a rate over `pairs` pairs that match by chance at `rate`.
inline double chance_deviation(double rate, double pairs) {
  return std::sqrt(rate * (1 - rate) * run_inflation(rate) / pairs);
}

/// The rate over `pairs` pairs that chance at `rate` reaches as seldom as a normal variable reaches `sigmas`;
/// 1 if none is so rare. Small counts have a long upper tail, so the step is taken in arcsin(sqrt(rate)).
inline double rare_rate(double rate, double pairs, double sigmas) {
  const double squared_sine = sigmas * sigmas * run_inflation(rate) / (4 * pairs);
  if (squared_sine >= 1 - rate) return 1;
  const double root = std::sqrt(rate * (1 - squared_sine)) + std::sqrt((1 - rate) * squared_sine);
  return root * root;
}

}  // namespace dnaperiod
