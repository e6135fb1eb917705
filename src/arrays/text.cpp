#include "arrays/text.hpp"

#include <algorithm>
#include <array>

namespace dnaperiod::arrays {

PORTABLE_ONCE void Text::view(const Cell* cells, Position length) {
  cells_ = cells;
  length_ = length;
  sums_.update(cells, length, {0, length});
}

PORTABLE_ONCE void Text::assign(const Unit& unit, Position copies) {
  std::array<Position, kUnknown + 1> counts{};
  for (const Code code : unit) ++counts[code];
  std::array<Cell, kUnknown + 1> cells{};
  for (Code code = 0; is_base(code); ++code)
    cells[code] = cell_of(code, counts[code] * kQuarters / std::ssize(unit));
  cells[kUnknown] = cell_of(kNonBase, kQuarters / 4);
  copies_.resize(copies * std::ssize(unit) + 2 * kCellPadding);
  Cell* out = std::fill_n(copies_.data(), kCellPadding, kNonBase);
  for (Position i = 0; i < copies; ++i) {
    for (const Code code : unit) *out++ = cells[code];
  }
  std::fill_n(out, kCellPadding, kNonBase);
  view(copies_.data() + kCellPadding, copies * std::ssize(unit));
}

}  // namespace dnaperiod::arrays
