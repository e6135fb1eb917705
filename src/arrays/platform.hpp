// The engine is one source for the CPU and the GPU. This is what the CPU gives it. The GPU's build reads
// cuda/arrays/engine/platform.cuh first, which takes the place of this file.
#ifndef DNAPERIOD_ARRAYS_PLATFORM
#define DNAPERIOD_ARRAYS_PLATFORM

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

/// Marks what also runs on the GPU: a function, a large one that it should hold only once, and a table.
#define PORTABLE
#define PORTABLE_ONCE
#define PORTABLE_TABLE inline

namespace dnaperiod::arrays {

/// A position or a length. It is signed, since most of the arithmetic here takes differences.
using Position = std::int64_t;
/// Costs are whole numbers, so that no sum depends on its order.
using Bits = std::int64_t;

static_assert(std::endian::native == std::endian::little);

/// The first is the lowest.
inline std::uint64_t eight_bytes(const std::uint8_t* at) {
  std::uint64_t bytes = 0;
  std::memcpy(&bytes, at, sizeof bytes);
  return bytes;
}

inline void put_eight_bytes(void* aligned, std::uint64_t bytes) {
  std::memcpy(aligned, &bytes, sizeof bytes);
}

/// Reversed if `flip` is all ones, and as they are if it is 0.
inline std::uint64_t bytes_in_order(std::uint64_t bytes, Position flip) {
  return flip != 0 ? __builtin_bswap64(bytes) : bytes;
}

inline Bits sum_of_eight(std::uint64_t bytes) {
  constexpr std::uint64_t kLowBytes = 0x00FF00FF00FF00FF;
  return static_cast<Bits>(((bytes & kLowBytes) + (bytes >> 8 & kLowBytes)) * 0x0001000100010001 >> 48);
}

/// Sixteen bytes of ones, and sixteen of zeros.
inline constexpr auto kSixteenSet = [] {
  std::array<std::uint8_t, 32> bytes{};
  for (std::size_t i = 0; i < 16; ++i) bytes[i] = UINT8_MAX;
  return bytes;
}();

/// The sum of up to 256 bytes, each without its lowest bits. Sixteen bytes past the last must be readable.
[[gnu::always_inline]] inline Bits sum_of_bytes(const std::uint8_t* at, Position count, int dropped) {
  constexpr std::uint64_t kEachPair = 0x0001000100010001;
  const std::uint64_t mask = kEachPair * (0xFFU >> dropped);
  const auto pairs = [=](std::uint64_t bytes) {
    return (bytes >> dropped & mask) + (bytes >> (8 + dropped) & mask);
  };
  std::uint64_t sums = 0;
  for (; count > 16; count -= 16, at += 16) sums += pairs(eight_bytes(at)) + pairs(eight_bytes(at + 8));
  const std::uint8_t* wanted = kSixteenSet.data() + 16 - count;
  sums += pairs(eight_bytes(at) & eight_bytes(wanted)) + pairs(eight_bytes(at + 8) & eight_bytes(wanted + 8));
  return static_cast<Bits>(sums * kEachPair >> 48);
}

/// Costs that are worked on together. Doubles hold their sums exactly, and any processor compares a pair of
/// them without a branch.
using Bundle [[gnu::vector_size(2 * sizeof(double))]] = double;
inline constexpr std::size_t kBundleSize = 2;

template <typename Of>
Bundle bundle_of(const Of& of) {
  return Bundle{static_cast<double>(of(0)), static_cast<double>(of(1))};
}

inline Bits cost_at(Bundle bundle, std::size_t i) { return static_cast<Bits>(bundle[i]); }
inline double greatest(Bundle bundle) { return bundle[0] > bundle[1] ? bundle[0] : bundle[1]; }

}  // namespace dnaperiod::arrays

#endif
