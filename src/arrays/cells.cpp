#include "arrays/cells.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>

namespace dnaperiod::arrays {
namespace {

/// Eight bits, each in the lowest place of a byte.
constexpr auto kSpread = [] {
  std::array<std::uint64_t, 256> spread{};
  for (std::size_t bits = 0; bits < spread.size(); ++bits) {
    for (std::size_t i = 0; i < 8; ++i) spread[bits] |= std::uint64_t{bits >> i & 1} << 8 * i;
  }
  return spread;
}();

/// By code, and then by count, so that a non-base needs no branch.
constexpr auto kCells = [] {
  std::array<std::array<Cell, 2048>, kNonBase + 1> cells{};
  for (Code code = 0; code <= kNonBase; ++code) {
    for (std::size_t count = 0; count <= kQuarters; ++count)
      cells[code][count] = cell_among(code, count * kInEachCount);
  }
  return cells;
}();

/// What the counts change by, from the code that enters a neighbourhood and the one that leaves it.
constexpr auto kChanges = [] {
  std::array<std::uint64_t, 64> changes{};
  for (std::size_t i = 0; i < changes.size(); ++i)
    changes[i] = quarters_of(static_cast<Code>(i / 8)) - quarters_of(static_cast<Code>(i % 8));
  return changes;
}();

void add_costs(Cell* cells, Position length) {
  std::uint64_t counts = 0;
  for (Position i = -kNeighbourhood - 1; i < kNeighbourhood; ++i) counts += quarters_of(cells[i]);
  for (Cell* next = cells; next < cells + length; next += 8) {
    std::uint64_t both = eight_bytes(next + kNeighbourhood) << 3 |
                         (eight_bytes(next - kNeighbourhood - 1) & kEachByte * kCodeMask);
    for (int i = 0; i < 8; ++i, both >>= 8) {
      counts += kChanges[both & 255];
      const Code code = next[i];
      next[i] = kCells[code][static_cast<std::uint16_t>(std::rotr(counts, 16 * code))];
    }
  }
}

}  // namespace

const Cell* CellBuffer::assign(std::span<const Word> words) {
  cells_.resize(std::max(cells_.size(), words.size() * kWordLength + 2 * kCellPadding));
  Cell* const first = std::fill_n(cells_.data(), kCellPadding, kNonBase);
  Cell* out = first;
  for (const Word& word : words) {
    for (std::size_t i = 0; i < kWordLength; i += 8, out += 8) {
      const std::uint64_t codes = kSpread[word.low >> i & 255] | kSpread[word.high >> i & 255] << 1 |
                                  kSpread[~word.valid >> i & 255] << 2;
      put_eight_bytes(out, codes);
    }
  }
  std::fill_n(out, kCellPadding, kNonBase);
  add_costs(first, out - first);
  return first;
}

}  // namespace dnaperiod::arrays
