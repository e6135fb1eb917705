// Sums over a byte for each base. Sixteen bytes past the last must be readable.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <numeric>
#include <vector>

#include "arrays/range.hpp"

namespace dnaperiod::arrays {

static_assert(std::endian::native == std::endian::little);

inline constexpr std::uint64_t kEachByte = 0x0101010101010101;

inline std::uint64_t eight_bytes(const std::uint8_t* at) {
  std::uint64_t bytes = 0;
  std::memcpy(&bytes, at, sizeof bytes);
  return bytes;
}

/// Sixteen bytes of ones, and sixteen of zeros.
inline constexpr auto kSixteenSet = [] {
  std::array<std::uint8_t, 32> bytes{};
  std::fill_n(bytes.begin(), 16, UINT8_MAX);
  return bytes;
}();

/// The sum of up to 256 bytes, each without its lowest kDropped bits.
template <int kDropped>
[[gnu::always_inline]] inline std::int64_t sum_of_bytes(const std::uint8_t* at, Position count) {
  constexpr std::uint64_t kEachPair = 0x0001000100010001;
  constexpr std::uint64_t kMask = kEachPair * (0xFFU >> kDropped);
  const auto pairs = [](std::uint64_t bytes) {
    return (bytes >> kDropped & kMask) + (bytes >> (8 + kDropped) & kMask);
  };
  std::uint64_t sums = 0;
  for (; count > 16; count -= 16, at += 16) sums += pairs(eight_bytes(at)) + pairs(eight_bytes(at + 8));
  const std::uint8_t* wanted = kSixteenSet.data() + 16 - count;
  sums += pairs(eight_bytes(at) & eight_bytes(wanted)) + pairs(eight_bytes(at + 8) & eight_bytes(wanted + 8));
  return static_cast<std::int64_t>(sums * kEachPair >> 48);
}

/// The sum of each block of some bytes, which makes short work of a long range.
template <int kDropped>
class BlockSums {
 public:
  /// Takes in a change of that range. There are `length` bytes in all.
  void update(const std::uint8_t* bytes, Position length, Range range) {
    sums_.resize(length / kBlock);
    for (Position block = range.start / kBlock; block * kBlock < range.end && block < std::ssize(sums_);
         ++block)
      sums_[block] = static_cast<std::uint16_t>(sum_of_bytes<kDropped>(bytes + block * kBlock, kBlock));
  }

  std::int64_t sum(const std::uint8_t* bytes, Range range) const {
    return range.length() <= kBlock ? sum_of_bytes<kDropped>(bytes + range.start, range.length())
                                    : long_sum(bytes, range);
  }

 private:
  static constexpr Position kBlock = 256;

  [[gnu::noinline]] std::int64_t long_sum(const std::uint8_t* bytes, Range range) const {
    const Position first = (range.start + kBlock - 1) / kBlock;
    const Position last = range.end / kBlock;
    return sum_of_bytes<kDropped>(bytes + range.start, first * kBlock - range.start) +
           std::accumulate(sums_.begin() + first, sums_.begin() + last, std::int64_t{0}) +
           sum_of_bytes<kDropped>(bytes + last * kBlock, range.end - last * kBlock);
  }

  std::vector<std::uint16_t> sums_;
};

}  // namespace dnaperiod::arrays
