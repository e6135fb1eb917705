// Sequence as three bit planes. Position p is bit p % 64 of word p / 64.
//
//           A  C  G  T  non-base
//   high    0  0  1  1  0
//   low     0  1  0  1  0
//   valid   1  1  1  1  0
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace dnaperiod {

inline constexpr std::size_t kWordLength = 64;

/// The three planes of 64 positions.
struct Word {
  std::uint64_t high;
  std::uint64_t low;
  std::uint64_t valid;

  friend bool operator==(const Word&, const Word&) = default;
};

constexpr std::size_t ceil_div(std::size_t dividend, std::size_t divisor) {
  return (dividend + divisor - 1) / divisor;
}

constexpr std::size_t words_for(std::size_t positions) { return ceil_div(positions, kWordLength); }

/// A mask of the lowest `count` bits, for a count of 0 to 64.
constexpr std::uint64_t low_bits(std::size_t count) {
  return count >= kWordLength ? ~std::uint64_t{0} : (std::uint64_t{1} << count) - 1;
}

/// A packed sequence that grows at its end. Bits past size() are zero.
class PackedSequence {
 public:
  PackedSequence() = default;

  /// Takes over words_for(size) words whose bits past `size` are zero.
  PackedSequence(std::vector<Word> words, std::size_t size) : words_(std::move(words)), size_(size) {}

  /// Packs letters: A, C, G, T and U in either case are bases, and any other byte is a non-base.
  explicit PackedSequence(std::string_view letters);

  std::size_t size() const { return size_; }
  std::span<const Word> words() const { return words_; }

 private:
  std::vector<Word> words_;
  std::size_t size_ = 0;
};

/// Copies `count` positions from position `from` of `source` to position `to` of `target`. It keeps what
/// `target` holds before `to`, and zeroes the rest of the last word that it writes.
void copy_positions(std::span<const Word> source, std::size_t from, std::size_t count, std::span<Word> target,
                    std::size_t to);

}  // namespace dnaperiod
