#include "arrays/unit.hpp"

#include <algorithm>
#include <cstddef>

namespace dnaperiod::arrays {

Unit reverse_complement(Unit unit) {
  std::ranges::reverse(unit);
  for (char& code : unit) code = static_cast<char>(code ^ (is_base(code) ? 3 : 0));
  return unit;
}

Unit rotated(Unit unit, Position phase) {
  std::rotate(unit.begin(), unit.begin() + phase, unit.end());
  return unit;
}

Position root_length(std::string_view unit) {
  const Position period = std::ssize(unit);
  for (Position length = 1; 2 * length <= period; ++length) {
    if (unit[length] == unit[0] && unit.starts_with(unit.substr(length)) && period % length == 0)
      return length;
  }
  return period;
}

std::string spelling(const Unit& unit) {
  std::string twice = unit + unit;
  for (char& code : twice) code = is_base(code) ? "ACGT"[static_cast<Code>(code)] : 'N';
  // Of two starts that agree for `same` letters, the loser and the `same` starts after it are all beaten.
  std::size_t best = 0;
  std::size_t rival = 1;
  for (std::size_t same = 0; rival < unit.size() && same < unit.size();) {
    if (twice[best + same] == twice[rival + same]) {
      ++same;
      continue;
    }
    if (twice[best + same] > twice[rival + same]) {
      best = std::max(best + same + 1, rival);
      rival = best + 1;
    } else {
      rival += same + 1;
    }
    same = 0;
  }
  return twice.substr(best, unit.size());
}

}  // namespace dnaperiod::arrays
