#include "arrays/seeds.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstdlib>

namespace dnaperiod::arrays {
namespace {

/// Few tiles of random DNA have this many equal bases, and most tiles of an old satellite do.
constexpr std::int32_t kSeedMinEqual = 42;

/// Below this lag, a chain keeps to one lag exactly. From here on, lags share lanes, and a chain may move to
/// the next lane as indels shift it.
constexpr Position kExactLags = 128;
constexpr Position kLaneWidth = 16;

/// Two copies in a noisy read share a k-mer at least this often.
constexpr Position kMaxChainGap = 512;

/// Dispersed repeats make many chains that are short beside their lag. A chain must span a quarter of its
/// lag, or else be longer than most of those are: this length, and a little more for a long lag.
constexpr Position kLagPerChain = 4;
constexpr Position kLongChain = 1000;
constexpr Position kLagPerLongChain = 32;

/// A chain must span this share of the shortest array, up to a length that chance seldom reaches.
constexpr Position kArrayPerChain = 5;
constexpr Position kSureChain = 20;

/// Where each k-mer was last seen. A k-mer may push another out, which only thins the chains.
class LastSeen {
 public:
  explicit LastSeen(Position window)
      : index_bits_(std::bit_width(2 * static_cast<std::uint64_t>(window) + 1)),
        entries_(std::size_t{1} << index_bits_) {}

  /// Notes a position above 0, and returns the one before, or 0.
  Position exchange(std::uint32_t hash, Position position) {
    constexpr auto kPositionMask = static_cast<std::uint32_t>(kMaxSeededLength - 1);
    const std::uint32_t tag = hash << index_bits_ & ~kPositionMask;
    std::uint32_t& entry = entries_[hash >> (32 - index_bits_)];
    const std::uint32_t before = entry ^ tag;
    entry = tag | static_cast<std::uint32_t>(position);
    return before <= kPositionMask ? before : 0;
  }

 private:
  std::uint64_t index_bits_;
  std::vector<std::uint32_t> entries_;
};

/// Joins exact matches, which come from left to right, into chains.
class Chainer {
 public:
  Chainer(Position max_lag, Position min_span, std::vector<Seed>& seeds)
      : lanes_(lane_of(max_lag) + 2), min_span_(min_span), seeds_(seeds) {}

  /// `target` equals what lies `lag` before it.
  void add(Range target, Position lag) {
    const Position lane = lane_of(lag);
    Chain& chain = lanes_[lane];
    if (!goes_on(chain, target, lag)) {
      if (lane > kExactLags && goes_on(lanes_[lane - 1], target, lag)) {
        std::swap(chain, lanes_[lane - 1]);
      } else if (lane >= kExactLags && goes_on(lanes_[lane + 1], target, lag)) {
        std::swap(chain, lanes_[lane + 1]);
      } else {
        close(chain);
        chain = {.target = target};
      }
    }
    chain.target.end = target.end;
    chain.last_lag = lag;
    chain.kmers += target.length() - Kmer::kLength + 1;
    if (target.length() > chain.best.length()) {
      chain.best = target;
      chain.best_lag = lag;
    }
  }

  void finish() {
    for (const Chain& chain : lanes_) close(chain);
  }

 private:
  struct Chain {
    Range target;
    Position last_lag = 0;
    Position kmers = 0;
    Range best{};  ///< its longest exact match
    Position best_lag = 0;
  };

  static Position lane_of(Position lag) {
    return lag < kExactLags ? lag : kExactLags + (lag - kExactLags) / kLaneWidth;
  }

  static bool goes_on(const Chain& chain, Range target, Position lag) {
    return chain.kmers > 0 &&
           target.start - chain.target.end <= std::min(kMaxChainGap, kExactLags / 2 + lag) &&
           std::abs(lag - chain.last_lag) <= kLaneWidth;
  }

  void close(const Chain& chain) {
    const Position lag = chain.best_lag;
    const Position needed = std::min(lag / kLagPerChain, kLongChain + lag / kLagPerLongChain);
    if (chain.kmers == 0 || chain.target.length() < std::max(min_span_, needed)) return;
    seeds_.push_back({.source = chain.target.shifted(-lag),
                      .anchor = chain.best.start + chain.best.length() / 2 - lag,
                      .lag = lag,
                      .weight = chain.kmers});
  }

  std::vector<Chain> lanes_;
  Position min_span_;
  std::vector<Seed>& seeds_;
};

}  // namespace

void add_kmer_seeds(std::string_view text, Range own, const ArraySettings& settings,
                    std::vector<Seed>& seeds) {
  const Position max_lag = std::min<Position>(settings.max_period, own.end);
  LastSeen last_seen(max_lag);
  Chainer chainer(max_lag, std::min(kSureChain, static_cast<Position>(settings.min_length) / kArrayPerChain),
                  seeds);
  Kmer kmer;
  Position match_start = 0;
  Position match_lag = 0;
  for (Position i = std::max<Position>(0, own.start - max_lag); i < own.end; ++i) {
    const Position seen = kmer.push(text[i]) ? last_seen.exchange(kmer.hash(), i) : 0;
    const Position lag = seen != 0 && i - seen <= max_lag && i >= own.start ? i - seen : 0;
    if (lag == match_lag) continue;
    if (match_lag != 0) chainer.add({match_start, i}, match_lag);
    match_start = i + 1 - Kmer::kLength;
    match_lag = lag;
  }
  if (match_lag != 0) chainer.add({match_start, own.end}, match_lag);
  chainer.finish();
}

void add_tile_seeds(std::span<const TileMatch> tiles, Position start, std::vector<Seed>& seeds) {
  constexpr Position kQuarter = kTileLength / 4;
  for (const TileMatch tile : tiles) {
    if (tile.is_repeat(kSeedMinEqual)) {
      const Position middle = start + 2 * kQuarter + std::min<Position>(0, tile.offset);
      seeds.push_back({.source = {middle - kQuarter, middle + kQuarter},
                       .anchor = middle,
                       .lag = std::abs(tile.offset),
                       .weight = tile.equal - kSeedMinEqual});
    }
    start += kTileLength;
  }
}

}  // namespace dnaperiod::arrays
