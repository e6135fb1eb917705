#include "arrays/text.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstring>

namespace dnaperiod::arrays {
namespace {

constexpr Cell cost_bits(std::size_t count) { return static_cast<Cell>(kStepsByCount[count] << kCodeBits); }

/// The four counts are the 16-bit parts of one number. This is what each code adds to it.
constexpr std::array<std::uint64_t, 8> kCounts{4, 4ULL << 16, 4ULL << 32, 4ULL << 48, 0x0001000100010001};

/// Eight bits, each in the lowest place of a byte.
constexpr auto kSpread = [] {
  std::array<std::uint64_t, 256> spread{};
  for (std::size_t bits = 0; bits < spread.size(); ++bits) {
    for (std::size_t i = 0; i < 8; ++i) spread[bits] |= std::uint64_t{bits >> i & 1} << 8 * i;
  }
  return spread;
}();

}  // namespace

Cell* Text::make_room(Position length) {
  cells_.resize(length + 2 * kPadding);
  std::fill_n(cells_.begin(), kPadding, kNonBase);
  return cells_.data() + kPadding;
}

void Text::assign(std::span<const Word> words, Position length) {
  Cell* out = make_room(length);
  for (const Word& word : words.first(words_for(length))) {
    for (std::size_t i = 0; i < kWordLength; i += 8, out += 8) {
      const std::uint64_t codes = kSpread[word.low >> i & 255] | kSpread[word.high >> i & 255] << 1 |
                                  kSpread[~word.valid >> i & 255] << 2;
      std::memcpy(out, &codes, sizeof codes);
    }
  }
  add_costs();
  sums_.update(cells(), length, {0, length});
}

void Text::assign(const Unit& unit, Position copies) {
  std::array<Position, kUnknown + 1> counts{};
  for (const Code code : unit) ++counts[code];
  std::array<Cell, kUnknown + 1> cell_of{};
  for (Code code = 0; is_base(code); ++code)
    cell_of[code] = code | cost_bits(counts[code] * kQuarters / std::ssize(unit));
  cell_of[kUnknown] = kNonBase | cost_bits(kQuarters / 4);
  Cell* out = make_room(copies * std::ssize(unit));
  for (Position i = 0; i < copies; ++i)
    out = std::ranges::transform(unit, out, [&cell_of](Code code) { return cell_of[code]; }).out;
  std::fill_n(out, kPadding, kNonBase);
  sums_.update(cells(), length(), {0, length()});
}

void Text::add_costs() {
  std::fill(cells_.end() - kPadding, cells_.end(), kNonBase);
  Cell* cells = cells_.data() + kPadding;
  std::uint64_t counts = 0;
  for (Position i = -kNeighbourhood - 1; i < kNeighbourhood; ++i) counts += kCounts[cells[i]];
  for (Position i = 0, end = length(); i < end; ++i) {
    counts += kCounts[cells[i + kNeighbourhood]] - kCounts[cells[i - kNeighbourhood - 1] & kCodeMask];
    const Code code = cells[i];
    cells[i] |= cost_bits(is_base(code) ? counts >> 16 * code & 0xFFFF : kQuarters / 4);
  }
}

}  // namespace dnaperiod::arrays
