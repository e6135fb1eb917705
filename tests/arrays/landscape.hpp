#pragma once

#include <cmath>
#include <string>

#include "tests/support/simulate.hpp"

namespace dnaperiod::testing {

/// Arrays of every period, length and divergence, some of them side by side, in AT-rich DNA.
inline std::string landscape(std::size_t length) {
  Simulator simulator(1);
  std::string letters = simulator.dna(2000);
  while (letters.size() < length) {
    const auto period = static_cast<std::size_t>(std::pow(3000, simulator.uniform() * simulator.uniform()));
    const double errors = 0.25 * simulator.uniform();
    const auto size =
        static_cast<std::size_t>(20 + static_cast<double>(period) * (1.5 + 12 * simulator.uniform()));
    letters += simulator.mutate(tandem(simulator.dna(period, 0.3), size), {0.8 * errors, 0.2 * errors});
    if (simulator.below(4) == 0) letters[letters.size() - 1 - simulator.below(size / 2)] = 'N';
    letters += simulator.dna(simulator.below(3) * simulator.below(1500), 0.3);
    if (simulator.below(100) == 0) letters.append(simulator.below(200), 'N');
  }
  return letters + simulator.dna(2000);
}

}  // namespace dnaperiod::testing
