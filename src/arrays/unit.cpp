#include "arrays/unit.hpp"

#include <algorithm>
#include <cstring>

namespace dnaperiod::arrays {

PORTABLE_ONCE Unit reverse_complement(Unit unit) {
  std::ranges::reverse(unit);
  for (char& code : unit) code = static_cast<char>(code ^ (is_base(code) ? 3 : 0));
  return unit;
}

PORTABLE_ONCE Unit rotated(const Unit& unit, Position phase) {
  Unit turned(unit.size(), 0);
  const Position rest = std::ssize(unit) - phase;
  std::memcpy(turned.data(), unit.data() + phase, rest);
  std::memcpy(turned.data() + rest, unit.data(), phase);
  return turned;
}

PORTABLE_ONCE void cut_to_root(Unit& unit) {
  const Position period = std::ssize(unit);
  const auto comes_again_after = [&](Position lag) {
    return std::equal(unit.begin() + lag, unit.end(), unit.begin());
  };
  // Only the divisors up to the square root are looked for, each with its partner.
  Position root = period;
  for (Position lag = 1; lag * lag <= period && lag < root; ++lag) {
    if (period % lag != 0) continue;
    if (comes_again_after(lag)) {
      root = lag;
    } else if (lag > 1 && comes_again_after(period / lag)) {
      root = period / lag;
    }
  }
  unit.resize(root);
}

}  // namespace dnaperiod::arrays
