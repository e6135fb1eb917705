#include "arrays/seeds/seed_search.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <limits>
#include <utility>

namespace dnaperiod::arrays {
namespace {

/// Short k-mers survive in diverged copies, but only long ones are rare within a long lag.
struct Scale {
  int k;
  std::uint32_t max_lag;
  int slot_bits;
  int skipped_bits;  ///< one k-mer in 2^this is used
};

constexpr std::array kScales{Scale{5, 64, 10, 0}, Scale{8, 640, 12, 0}, Scale{11, 4096, 14, 0},
                             Scale{16, 1'000'000, 16, 2}};

constexpr std::size_t first_slot(std::size_t scale) {
  std::size_t slots = 0;
  for (std::size_t i = 0; i < scale; ++i) slots += (std::size_t{1} << kScales[i].slot_bits) + 1;
  return slots;
}

/// What each base of a long match counts for, whichever it is, since a piece may see only part of the match.
constexpr Bits kLongMatchCost = 3 * kBit / 2;
/// Positions whose hits are gathered before any is followed.
constexpr Position kStride = 1024;

/// The last 16 bases, on both strands.
struct Window {
  std::uint32_t forward = 0;
  std::uint32_t reverse = 0;
  Position bases = 0;  ///< in a row

  void push(Cell cell) {
    forward = forward << 2 | (cell & 3U);
    reverse = reverse >> 2 | (~cell & 3U) << 30;
    bases = (cell & kNonBase) != 0 ? 0 : bases + 1;
  }
};

/// Enters the window's k-mer, and returns the distance to its last copy, or a huge number. A k-mer and its
/// reverse complement share a slot, so both strands lose the same pairs to collisions.
template <std::size_t kIndex>
std::uint64_t swap_in(std::uint64_t* tables, const Window& window, std::uint32_t end) {
  constexpr Scale kScale = kScales[kIndex];
  const std::uint32_t kmer = window.forward & ~0U >> (32 - 2 * kScale.k);
  std::size_t slot = kmer;
  bool is_used = true;
  if constexpr (2 * kScale.k > kScale.slot_bits) {
    const std::uint32_t hash = (kmer + (window.reverse >> (32 - 2 * kScale.k))) * 0x9E3779B1U;
    slot =
        std::min<std::size_t>(hash >> (32 - kScale.slot_bits - kScale.skipped_bits), 1U << kScale.slot_bits);
    is_used = kScale.skipped_bits == 0 || slot >> kScale.slot_bits == 0;
  }
  const std::uint64_t entry = std::uint64_t{kmer} << 32 | end;
  return (entry - std::exchange(tables[first_slot(kIndex) + slot], entry)) | (is_used ? 0 : 1ULL << 40);
}

/// Bits set in the bytes where two runs of eight cells do not hold the same base.
std::uint64_t differences(const Cell* later, Position lag) {
  const std::uint64_t cells = eight_bytes(later);
  return ((cells ^ eight_bytes(later - lag)) & kEachByte * kCodeMask) | (cells & kEachByte * kNonBase);
}

/// The later copy of the whole exact match that ends at `end` or goes through it.
Range whole_match(const Cell* cells, Position end, Position lag) {
  Range copy{end, end};
  std::uint64_t unequal = 0;
  while ((unequal = differences(cells + copy.end, lag)) == 0) copy.end += 8;
  copy.end += std::countr_zero(unequal) / 8;
  while ((unequal = differences(cells + copy.start - 8, lag)) == 0) copy.start -= 8;
  copy.start -= std::countl_zero(unequal) / 8;
  return copy;
}

}  // namespace

SeedSearch::SeedSearch(Position max_lag)
    : max_lag_(max_lag),
      latest_(first_slot(kScales.size())),
      matched_until_(max_lag + 1),
      hits_(kStride * kScales.size() + 1),
      chainer_(max_lag) {}

PieceChains SeedSearch::find(const Text& text, Range own) {
  constexpr Position kFar = std::numeric_limits<Position>::max();
  const Range safe{own.start > 0 ? own.start + kContext : -kFar,
                   own.end < text.length() ? own.end - kContext : kFar};
  chainer_.start(safe);
  Window window;
  const Cell* cells = text.cells();
  std::uint64_t* tables = latest_.data();
  const std::uint64_t max_lag = max_lag_;
  const std::uint32_t origin = origin_;
  const Position scanned = std::min(text.length(), own.end + kLongMatch);
  for (Position start = 0; start < scanned; start += kStride) {
    // A match has a hit at its start, and in each stride, so no piece misses a long one.
    std::array<std::uint64_t, kScales.size()> last_lags{};
    Hit* hit = hits_.data();
    for (Position i = start, stop = std::min(start + kStride, scanned); i < stop; ++i) {
      window.push(cells[i]);
      const auto end = static_cast<std::uint32_t>(i + 1);
      const auto look = [&]<std::size_t kIndex>() {
        if (window.bases < kScales[kIndex].k) return;
        const std::uint64_t lag = swap_in<kIndex>(tables, window, origin + end);
        *hit = {end, static_cast<std::uint32_t>(lag)};
        hit +=
            (lag <= std::min<std::uint64_t>(kScales[kIndex].max_lag, max_lag)) & (lag != last_lags[kIndex]);
        last_lags[kIndex] = lag;
      };
      [&]<std::size_t... kIndex>(std::index_sequence<kIndex...>) {
        (look.template operator()<kIndex>(), ...);
      }
      (std::make_index_sequence<kScales.size()>());
    }
    follow(text, own, {hits_.data(), hit});
  }
  origin_ += static_cast<std::uint32_t>(text.length());

  PieceChains chains;
  for (Chain& chain : chainer_.finish()) {
    std::vector<Chain>& kind = chain.may_grow_outside(safe) ? chains.open : chains.seeds;
    chain.range = chain.range.shifted(-own.start);
    kind.push_back(chain);
  }
  return chains;
}

void SeedSearch::follow(const Text& text, Range own, std::span<const Hit> hits) {
  const Cell* cells = text.cells();
  for (const auto [end, lag] : hits) {
    if (lag >= end || origin_ + end <= matched_until_[lag] || end + kContext < own.start) continue;
    const Range copy = whole_match(cells, end, lag);
    matched_until_[lag] = origin_ + static_cast<std::uint32_t>(copy.end);
    const bool is_long = copy.length() >= kLongMatch;
    if (copy.end <= own.start || (is_long ? copy.start >= own.end : copy.end > own.end)) continue;
    const Bits cost = is_long ? copy.within(own).length() * kLongMatchCost
                              : (text.cost(copy) + text.cost(copy.shifted(-Position{lag}))) / 2;
    chainer_.add(copy, lag, cost, copy.end <= own.end);
  }
}

}  // namespace dnaperiod::arrays
