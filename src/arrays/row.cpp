#include "arrays/row.hpp"

#include <algorithm>
#include <cstddef>

#include "arrays/model.hpp"

namespace dnaperiod {

std::string spelling(const arrays::Unit& unit) {
  std::string twice = unit + unit;
  for (char& code : twice) code = arrays::is_base(code) ? "ACGT"[static_cast<arrays::Code>(code)] : 'N';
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

TandemArray row_of(const arrays::Repeat& repeat, std::uint64_t origin) {
  TandemArray array;
  array.start = origin + repeat.place.start;
  array.end = origin + repeat.place.end;
  array.period = static_cast<std::uint32_t>(repeat.unit.size());
  array.monomer = static_cast<std::uint32_t>(repeat.monomer);
  array.copies = static_cast<double>(array.length()) / array.period;
  array.identity = repeat.identity;
  array.consensus = spelling(repeat.unit);
  array.score = static_cast<double>(repeat.score) / arrays::kBit;
  if (array.period <= kLongestMotif)
    array.motif = std::min(array.consensus, spelling(arrays::reverse_complement(repeat.unit)));
  return array;
}

}  // namespace dnaperiod
