// What the two back ends of the numeric profile share.
//
// The pairs (i, j > i) are cut into bands of diagonals, and bands into tiles. A kernel walks down the
// diagonals of a tile, and compares each covariance with a bar for its row and one for its column. Only a
// pair that clears one is offered to both windows. Bars lie a little below the best so far, so the result is
// the least key of all pairs, whatever the order in which they come.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <functional>
#include <limits>
#include <vector>

#include "series/windows.hpp"

namespace dnaperiod::series {

/// A neighbour as one number, the lower the better: the leading bits of 1 - correlation, above its index.
using Key = std::uint64_t;
inline constexpr Key kNoKey = std::numeric_limits<Key>::max();

class KeyFormat {
 public:
  explicit constexpr KeyFormat(std::uint32_t windows) : index_mask_(std::bit_ceil(Key{windows}) - 1) {}

  constexpr Key make(double correlation, std::uint32_t index) const {
    const double gap = std::clamp(1 - correlation, double{kLeastGap}, 2.0);
    return ((std::bit_cast<Key>(gap) - kLeastBits) << kSpareBits & ~index_mask_) | index;
  }

  constexpr std::uint32_t index(Key key) const { return static_cast<std::uint32_t>(key & index_mask_); }

  /// What covariance x the other window's scale must reach for a pair to matter to the window with this
  /// key. Every pair of a window that restarts matters, as its covariance has to be replaced.
  constexpr double bar(Key key, Kind kind, double scale) const {
    constexpr double kInfinity = std::numeric_limits<double>::infinity();
    if (kind != Kind::kVarying) return kind == Kind::kRestart ? -kInfinity : kInfinity;
    const auto gap = std::bit_cast<double>(((key | index_mask_) >> kSpareBits) + kLeastBits);
    return (1 - kLeastGap - gap) / scale;
  }

 private:
  /// Below this, rounding decides.
  static constexpr double kLeastGap = 0x1p-48;
  static constexpr Key kLeastBits = std::bit_cast<Key>(kLeastGap);

  /// Gaps span fewer than 64 powers of two, so the sign and five bits of the exponent say nothing.
  static constexpr int kSpareBits = 6;

  Key index_mask_;
};

/// The tiles of a series.
struct Tiling {
  /// Each band has `band_width` diagonals.
  Tiling(const WindowArrays& windows, std::uint32_t band_width);

  std::uint32_t height;  ///< the rows of a tile

  /// The first diagonal of each band. They are scattered, because near diagonals tend to be alike, and the
  /// best of a scattered few is a bar that few pairs clear.
  std::vector<std::uint32_t> bands;
};

/// Receives the number of pairs that have been compared since its last call.
using PairsDone = std::function<void(double)>;

/// A back end. It serves one thread at a time.
class DiagonalSearcher {
 public:
  virtual ~DiagonalSearcher() = default;

  /// For each window that varies, the key of its nearest neighbour among those that vary; otherwise kNoKey.
  virtual std::vector<Key> search(const WindowArrays& windows, const PairsDone& report) = 0;
};

}  // namespace dnaperiod::series
