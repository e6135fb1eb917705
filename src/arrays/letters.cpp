#include "arrays/letters.hpp"

#include <algorithm>
#include <array>
#include <cstring>

namespace dnaperiod::arrays {
namespace {

/// The letters of four positions, by their four bits of the high, the low and the valid plane.
constexpr auto kQuartets = [] {
  std::array<std::array<char, 4>, 1 << 12> quartets{};
  for (std::size_t bits = 0; bits < quartets.size(); ++bits) {
    for (std::size_t i = 0; i < 4; ++i) {
      const std::size_t code = 2 * (bits >> (8 + i) & 1) + (bits >> (4 + i) & 1);
      quartets[bits][i] = (bits >> i & 1) != 0 ? kBases[code] : kNonBase;
    }
  }
  return quartets;
}();

}  // namespace

std::string unpack(std::span<const Word> words, Range range) {
  const std::size_t first = range.start / kWordLength;
  std::string letters((words_for(range.end) - first) * kWordLength, kNonBase);
  char* out = letters.data();
  for (Word word : words.subspan(first, words_for(range.end) - first)) {
    for (std::size_t i = 0; i < kWordLength; i += 4, out += 4) {
      std::memcpy(out, kQuartets[(word.high & 15) << 8 | (word.low & 15) << 4 | (word.valid & 15)].data(), 4);
      word = {word.high >> 4, word.low >> 4, word.valid >> 4};
    }
  }
  letters.erase(0, range.start % kWordLength).resize(range.length());
  return letters;
}

std::string unroll(std::string_view unit, Position phase, Position length) {
  const Position period = std::ssize(unit);
  std::string letters(unit.substr((phase % period + period) % period, length));
  while (std::ssize(letters) < length) letters += unit.substr(0, length - letters.size());
  for (char& letter : letters) letter = letter == kNonBase ? kUnknown : letter;
  return letters;
}

std::string least_rotation(std::string_view unit) {
  const std::string twice = std::string(unit).append(unit);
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

std::string_view primitive_root(std::string_view unit) {
  for (std::size_t length = 1; 2 * length <= unit.size(); ++length) {
    if (unit.size() % length == 0 && unit.starts_with(unit.substr(length))) return unit.substr(0, length);
  }
  return unit;
}

}  // namespace dnaperiod::arrays
