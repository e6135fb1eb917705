#include "arrays/seeds/chunk_cutter.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "arrays/seeds/tile.hpp"

namespace dnaperiod::arrays {
namespace {

/// A gap is cut if none within this distance is wider.
constexpr Position kCutZone = 1 << 16;
/// A gap this wide is always cut, and chunks keep half of this beside their seeds.
constexpr Position kWideGap = 1 << 13;

constexpr Position kNever = std::numeric_limits<Position>::max() / 2;

Position width(Range gap) { return std::min(gap.length(), kWideGap); }

constexpr auto kStartsEarlier = [](const Chain& a, const Chain& b) {
  return territory(a).start < territory(b).start;
};

}  // namespace

void join_chains(std::vector<Chain>& chains) {
  std::ranges::sort(chains, {}, [](const Chain& chain) { return std::pair(chain.bin, chain.range.start); });
  auto joined = chains.begin();
  for (auto next = chains.begin(); next != chains.end();) {
    Chain chain = *next++;
    for (; next != chains.end() && next->bin == chain.bin && chain.reaches(*next); ++next)
      chain.absorb(*next);
    *joined++ = chain;
  }
  chains.erase(joined, chains.end());
}

void sort_by_territory(std::vector<Chain>& seeds) { std::ranges::sort(seeds, kStartsEarlier); }

std::vector<Chunk> ChunkCutter::add(PackedSequence piece, PieceChains chains, bool is_last) {
  for (Chain& seed : chains.seeds) seed.range = seed.range.shifted(held_.end);
  for (Chain& chain : chains.open) open_.emplace_back(chain).range = chain.range.shifted(held_.end);
  held_.end += static_cast<Position>(piece.size());
  pieces_.push_back(std::move(piece));

  std::vector<Chain> closed;
  const Position frontier = join_open_chains(closed, is_last);
  sort_by_territory(closed);
  for (const std::vector<Chain>* more : {&closed, &chains.seeds}) {
    if (more->empty()) continue;
    const auto added = seeds_.insert(seeds_.end(), more->begin(), more->end());
    const auto unscanned = seeds_.begin() + static_cast<std::ptrdiff_t>(seeds_scanned_ - seeds_gone_);
    std::inplace_merge(unscanned, added, seeds_.end(), kStartsEarlier);
  }
  find_gaps(frontier);

  std::vector<Chunk> chunks;
  for (; gaps_judged_ < gaps_.size(); ++gaps_judged_) {
    const auto [gap, seeds_before] = gaps_[gaps_judged_];
    if (gap.end + kCutZone + kWideGap > frontier) break;
    if (!is_cut(gaps_judged_, frontier)) continue;
    cut_out(gap.start + width(gap) / 2, seeds_before, chunks);
    chunk_start_ = gap.end - width(gap) / 2;
  }
  if (is_last) {
    cut_out(std::min(held_.end, covered_ + kWideGap / 2), seeds_scanned_, chunks);
    *this = ChunkCutter(max_lag_);
    return chunks;
  }

  for (; gaps_judged_ > 0 && gaps_.front().range.end + kCutZone < gaps_[gaps_judged_ - 1].range.end;
       --gaps_judged_) {
    gaps_.pop_front();
  }
  if (seeds_scanned_ == 0) chunk_start_ = std::max(chunk_start_, frontier - kWideGap / 2);
  for (; held_.start + static_cast<Position>(pieces_.front().size()) < chunk_start_; pieces_.pop_front())
    held_.start += static_cast<Position>(pieces_.front().size());
  return chunks;
}

/// Adds the seeds among those that are now complete. No later seed's territory starts before the result.
Position ChunkCutter::join_open_chains(std::vector<Chain>& seeds, bool is_last) {
  join_chains(open_);
  const Position unseen = is_last ? kNever : held_.end - Tile::kContext - max_lag_;
  Position frontier = unseen - max_lag_ - kMaxInsertion;
  std::vector<Chain> still_open;
  for (const Chain& chain : open_) {
    if (chain.range.end + kMaxChainGap >= unseen) {
      frontier = std::min(frontier, chain.range.start - max_lag_ - kMaxInsertion);
      still_open.push_back(chain);
    } else if (chain.is_seed()) {
      seeds.push_back(chain);
    }
  }
  open_ = std::move(still_open);
  return frontier;
}

void ChunkCutter::find_gaps(Position frontier) {
  for (; seeds_scanned_ < seeds_gone_ + seeds_.size(); ++seeds_scanned_) {
    const Range land = territory(seeds_[seeds_scanned_ - seeds_gone_]);
    if (land.start >= frontier) return;
    if (seeds_scanned_ == 0) {
      chunk_start_ = std::max(chunk_start_, land.start - kWideGap / 2);
    } else if (land.start > covered_) {
      gaps_.push_back({{covered_, land.start}, seeds_scanned_});
    }
    covered_ = std::max(covered_, land.end);
  }
}

bool ChunkCutter::is_cut(std::size_t gap, Position frontier) const {
  const Range own = gaps_[gap].range;
  const Range zone = own.widened(kCutZone);
  if (width(own) == kWideGap) return true;
  if (zone.start < 0 || zone.end > held_.end) return false;
  // What follows the last seed counts as a gap, whether or not another seed comes after it.
  if (covered_ < zone.end && width({covered_, std::min(frontier, held_.end)}) > width(own)) return false;
  for (std::size_t away = 1;; ++away) {
    const bool has_before = away <= gap && gaps_[gap - away].range.end > zone.start;
    const bool has_after = gap + away < gaps_.size() && gaps_[gap + away].range.start < zone.end;
    if (!has_before && !has_after) return true;
    if (has_before && width(gaps_[gap - away].range) > width(own)) return false;
    if (has_after && width(gaps_[gap + away].range) > width(own)) return false;
  }
}

void ChunkCutter::cut_out(Position end, std::size_t seeds_before, std::vector<Chunk>& chunks) {
  if (seeds_before == seeds_gone_) return;
  const Range wanted{chunk_start_, end};
  std::vector<Word> words(words_for(wanted.length()));
  Position start = held_.start;
  for (const PackedSequence& piece : pieces_) {
    const Range whole{start, start + static_cast<Position>(piece.size())};
    const Range part = whole.within(wanted);
    if (part.length() > 0)
      copy_positions(piece.words(), part.start - start, part.length(), words, part.start - wanted.start);
    start = whole.end;
  }
  const auto last = seeds_.begin() + static_cast<std::ptrdiff_t>(seeds_before - seeds_gone_);
  chunks.push_back({PackedSequence(std::move(words), wanted.length()), wanted.start, {seeds_.begin(), last}});
  for (Chain& seed : chunks.back().seeds) seed.range = seed.range.shifted(-wanted.start);
  seeds_.erase(seeds_.begin(), last);
  seeds_gone_ = seeds_before;
}

}  // namespace dnaperiod::arrays
