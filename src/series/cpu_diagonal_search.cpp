// The numeric profile, with one lane for each diagonal. A strip of a few vectors of covariances stays in
// registers all the way down a tile.
#include "series/cpu_diagonal_search.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "series/cpu_diagonal_search.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace dnaperiod::cpu::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using series::Key;
using series::Kind;
using series::WindowArrays;

using RealsTag = hn::ScalableTag<double>;
using Reals = hn::Vec<RealsTag>;
constexpr RealsTag kTag;
constexpr std::uint32_t kLanes = hn::MaxLanes(kTag);

/// Enough to hide the latency of two multiply-adds in a row.
constexpr std::uint32_t kStripVectors = 4;
constexpr std::uint32_t kStrip = kStripVectors * kLanes;
static_assert(kBandWidth % kStrip == 0 && kBandWidth <= series::Windows::kPadding);

/// The deviations k, k + 1, ... of one window, with zeros past its end.
HWY_INLINE Reals deviations(const WindowArrays& windows, std::uint32_t i, std::uint32_t k) {
  const Reals rise = hn::Sub(hn::LoadU(kTag, windows.values + i + k), hn::Set(kTag, windows.values[i]));
  return hn::IfThenElseZero(hn::FirstN(kTag, std::min(kLanes, windows.length - k)),
                            hn::Sub(rise, hn::Set(kTag, windows.mean[i])));
}

double covariance(const WindowArrays& windows, std::uint32_t i, std::uint32_t j) {
  Reals sum = hn::Zero(kTag);
  for (std::uint32_t k = 0; k < windows.length; k += kLanes) {
    sum = hn::MulAdd(deviations(windows, i, k), deviations(windows, j, k), sum);
  }
  return hn::GetLane(hn::SumOfLanes(kTag, sum));
}

double distance(const WindowArrays& windows, std::uint32_t i, std::uint32_t j) {
  Reals sum = hn::Zero(kTag);
  for (std::uint32_t k = 0; k < windows.length; k += kLanes) {
    const Reals apart = hn::Sub(hn::Mul(deviations(windows, i, k), hn::Set(kTag, windows.scale[i])),
                                hn::Mul(deviations(windows, j, k), hn::Set(kTag, windows.scale[j])));
    sum = hn::MulAdd(apart, apart, sum);
  }
  return std::sqrt(windows.length * hn::GetLane(hn::SumOfLanes(kTag, sum)));
}

/// The keys and bars of some consecutive windows, as one tile knows them.
class Side {
 public:
  Side(const WindowArrays& windows, std::span<std::atomic<Key>> shared, std::uint32_t first,
       std::uint32_t count)
      : windows_(windows), format_(windows.count), first_(first), keys_(count, series::kNoKey), bars_(count) {
    for (std::uint32_t i = first; i < first + count; ++i) {
      if (i < windows.count) keys_[i - first] = shared[i].load(std::memory_order_relaxed);
      set_bar(i);
    }
  }

  const double* bars(std::uint32_t window) const { return &bars_[window - first_]; }

  void offer(std::uint32_t window, double correlation, std::uint32_t neighbour) {
    const Key key = format_.make(correlation, neighbour);
    if (key >= keys_[window - first_]) return;
    keys_[window - first_] = key;
    set_bar(window);
  }

  void publish(std::span<std::atomic<Key>> shared) const {
    for (std::size_t i = 0; i < keys_.size() && first_ + i < shared.size(); ++i) {
      Key known = shared[first_ + i].load(std::memory_order_relaxed);
      while (keys_[i] < known && !shared[first_ + i].compare_exchange_weak(known, keys_[i])) {
      }
    }
  }

 private:
  void set_bar(std::uint32_t i) {
    bars_[i - first_] = format_.bar(keys_[i - first_], windows_.kind[i], windows_.scale[i]);
  }

  const WindowArrays& windows_;
  series::KeyFormat format_;
  std::uint32_t first_;
  std::vector<Key> keys_;
  std::vector<double> bars_;
};

class TileSearch {
 public:
  TileSearch(const WindowArrays& windows, const SeriesTile& tile, std::span<std::atomic<Key>> keys)
      : windows_(windows),
        rows_(windows, keys, tile.first_row, tile.rows),
        columns_(windows, keys, tile.first_row + tile.first_diagonal, tile.rows + kBandWidth) {}

  void walk_strip(std::uint32_t first_row, std::uint32_t end_row, std::uint32_t diagonal) {
    const WindowArrays w = windows_;
    HWY_ALIGN double held[kStrip];
    for (std::uint32_t lane = 0; lane < kStrip; ++lane) {
      held[lane] = covariance(w, first_row, first_row + diagonal + lane);
    }
    for (std::uint32_t i = first_row; i < end_row; ++i) {
      HWY_ALIGN double margins[kStrip];
      i = advance(w, i, i == first_row, end_row, diagonal, held, margins);
      if (i == end_row) break;
      for (std::uint32_t lane = 0; lane < kStrip; ++lane) {
        if (!std::signbit(margins[lane])) settle(i, i + diagonal + lane, held[lane]);
      }
    }
  }

  void publish(std::span<std::atomic<Key>> keys) const {
    rows_.publish(keys);
    columns_.publish(keys);
  }

 private:
  /// Moves the covariances in `held` on to the first row from `row` in which a pair clears a bar, and returns
  /// that row. `margins` are then negative for the other pairs. With `is_there`, they are those of `row`.
  HWY_INLINE std::uint32_t advance(const WindowArrays& w, std::size_t row, bool is_there,
                                   std::uint32_t end_row, std::size_t diagonal, double* held,
                                   double* margins) const {
    Reals cov[kStripVectors];
    for (std::size_t v = 0; v < kStripVectors; ++v) cov[v] = hn::Load(kTag, held + v * kLanes);
    const double* row_bar = rows_.bars(static_cast<std::uint32_t>(row));
    const double* column_bars = columns_.bars(static_cast<std::uint32_t>(row + diagonal));
    for (; row < end_row; ++row, ++row_bar, ++column_bars, is_there = false) {
      const Reals change = hn::Set(kTag, is_there ? 0 : w.change[row]);
      const Reals swing = hn::Set(kTag, is_there ? 0 : w.swing[row]);
      Reals margin[kStripVectors];
      Reals all = hn::Set(kTag, -1.0);
#pragma GCC unroll 4
      for (std::size_t v = 0; v < kStripVectors; ++v) {
        const std::size_t j = row + diagonal + v * kLanes;
        cov[v] = hn::MulAdd(change, hn::LoadU(kTag, w.swing + j), cov[v]);
        cov[v] = hn::MulAdd(swing, hn::LoadU(kTag, w.change + j), cov[v]);
        margin[v] = hn::And(
            hn::MulSub(cov[v], hn::LoadU(kTag, w.scale + j), hn::Set(kTag, *row_bar)),
            hn::MulSub(cov[v], hn::Set(kTag, w.scale[row]), hn::LoadU(kTag, column_bars + v * kLanes)));
        all = hn::And(all, margin[v]);
      }
      const hn::RebindToSigned<RealsTag> signs;
      if (HWY_LIKELY(hn::AllTrue(signs, hn::Lt(hn::BitCast(signs, all), hn::Zero(signs))))) continue;
#pragma GCC unroll 4
      for (std::size_t v = 0; v < kStripVectors; ++v) {
        hn::Store(cov[v], kTag, held + v * kLanes);
        hn::Store(margin[v], kTag, margins + v * kLanes);
      }
      break;
    }
    return static_cast<std::uint32_t>(row);
  }

  void settle(std::uint32_t i, std::uint32_t j, double& cov) {
    if (windows_.kind[i] == Kind::kRestart || windows_.kind[j] == Kind::kRestart)
      cov = covariance(windows_, i, j);
    if (windows_.scale[i] == 0 || windows_.scale[j] == 0) return;
    const double correlation = cov * windows_.scale[i] * windows_.scale[j];
    rows_.offer(i, correlation, j);
    columns_.offer(j, correlation, i);
  }

  const WindowArrays& windows_;
  Side rows_;
  Side columns_;
};

void search_series_tile(const WindowArrays& windows, const SeriesTile& tile,
                        std::span<std::atomic<Key>> keys) {
  TileSearch search(windows, tile, keys);
  const std::uint32_t end = std::min(tile.first_diagonal + kBandWidth, windows.count - tile.first_row);
  for (std::uint32_t diagonal = tile.first_diagonal; diagonal < end; diagonal += kStrip) {
    search.walk_strip(tile.first_row, std::min(tile.first_row + tile.rows, windows.count - diagonal),
                      diagonal);
  }
  search.publish(keys);
}

}  // namespace
}  // namespace dnaperiod::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace dnaperiod::cpu {

HWY_EXPORT(search_series_tile);
HWY_EXPORT(distance);

void search_tile(const series::WindowArrays& windows, const SeriesTile& tile,
                 std::span<std::atomic<series::Key>> keys) {
  HWY_DYNAMIC_DISPATCH(search_series_tile)(windows, tile, keys);
}

double window_distance(const series::WindowArrays& windows, std::uint32_t i, std::uint32_t j) {
  return HWY_DYNAMIC_DISPATCH(distance)(windows, i, j);
}

}  // namespace dnaperiod::cpu
#endif
