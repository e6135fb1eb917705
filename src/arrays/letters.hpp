// Sequence as the letters A, C, G, T and N, which is the form that aligners want.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "sequence/packed_sequence.hpp"

namespace dnaperiod::arrays {

/// A position or a length. It is signed, since most of the arithmetic here takes differences.
using Position = std::int64_t;

inline double ratio(Position part, Position whole) {
  return static_cast<double>(part) / static_cast<double>(whole);
}

/// Positions from `start` up to `end`.
struct Range {
  Position start = 0;
  Position end = 0;

  Position length() const { return end - start; }
  Range shifted(Position by) const { return {start + by, end + by}; }
  bool contains(const Range& other) const { return start <= other.start && other.end <= end; }
};

/// The `i`th of `count` stretches of `length` that are spaced evenly from one end of `whole` to the other.
inline Range spaced_stretch(Range whole, Position length, Position i, Position count) {
  const Position start = whole.start + i * (whole.length() - length) / std::max<Position>(1, count - 1);
  return {start, start + length};
}

inline constexpr std::string_view kBases = "ACGT";
inline constexpr char kNonBase = 'N';

/// Stands for a non-base in a unit, so that it matches no letter of the text.
inline constexpr char kUnknown = '?';

std::string unpack(std::span<const Word> words, Range range);

inline std::string reversed(std::string_view letters) { return {letters.rbegin(), letters.rend()}; }

/// `length` letters of the endless repetition of `unit`, from `phase` on, with kUnknown for each non-base.
std::string unroll(std::string_view unit, Position phase, Position length);

/// The rotation that comes first in the alphabet.
std::string least_rotation(std::string_view unit);

/// The shortest unit of which this one is a whole number of exact copies.
std::string_view primitive_root(std::string_view unit);

/// The last kLength letters of a text that is read from left to right.
class Kmer {
 public:
  /// Long enough to be rare within a long period, and short enough to survive in noisy reads.
  static constexpr Position kLength = 12;

  /// Returns whether the last kLength letters are all bases.
  bool push(char letter) {
    code_ =
        code_ << 2 | (static_cast<std::uint32_t>(letter) >> 1 & 3);  // these two bits tell the bases apart
    bases_ = letter == kNonBase || letter == kUnknown ? 0 : bases_ + 1;
    return bases_ >= kLength;
  }

  /// Its top 2 x kLength bits differ for any two k-mers, and the highest are the best mixed.
  std::uint32_t hash() const { return (code_ << (32 - 2 * kLength)) * 0x9E3779B1U; }

 private:
  std::uint32_t code_ = 0;
  Position bases_ = 0;
};

}  // namespace dnaperiod::arrays
