#include "arrays/parse/parse.hpp"

#include <algorithm>
#include <cstddef>
#include <limits>
#include <numeric>
#include <span>
#include <utility>

namespace dnaperiod::arrays {
namespace {

/// Parts with too few copies are forbidden, and the rest is parsed again, up to this many times.
constexpr int kMostParses = 4;

/// A range of the candidate with that number.
struct Segment {
  std::size_t candidate;
  Range range;
};

/// Gives what a fit saves at each of its bases in turn. An edit is charged to its middle.
class GainReader {
 public:
  PORTABLE explicit GainReader(const Candidate& candidate)
      : fit_(&candidate.fit),
        core_(fit_->strand.place(candidate.core)),
        has_monomers_(candidate.handicap > 0),
        step_(fit_->path.data()),
        step_end_(fit_->range.start) {}

  PORTABLE Bits next(Position at, Bits plain) {
    const Grade& grade = kGrades[fit_->grade];
    for (; at == step_end_; ++step_) {
      loss_ += EditLoss(*step_, fit_->period()).at(grade);
      loss_at_ = at + step_->inserted / 2;
      matches_start_ = at + step_->inserted;
      step_end_ = at + step_->text_length();
      if (step_->inserted >= kLeastTract) insertion_ = {at, matches_start_};
    }
    return (at < matches_start_ ? 0 : plain - grade.match) - (at == loss_at_ ? std::exchange(loss_, 0) : 0);
  }

  /// Of ending or starting the array just before a base that has been read, or just after the last.
  PORTABLE Bits cut_cost(Position at) const {
    const Bits usual = arrays::cut_cost(core_, at);
    return at > insertion_.end || has_monomers_ ? usual
                                                : std::min(usual, kCutAtInsertion * insertion_.length());
  }

 private:
  const Fit* fit_;
  Range core_;
  bool has_monomers_;  ///< its insertions are then taken for variants, and not for other tracts
  Range insertion_{std::numeric_limits<Position>::min(),
                   std::numeric_limits<Position>::min()};  ///< the latest long one
  const Step* step_;
  Position matches_start_ = 0;
  Bits loss_ = 0;
  Position loss_at_ = 0;
  Position step_end_;
};

/// One pass of Viterbi's algorithm: each base is outside, or inside one candidate.
class Viterbi {
 public:
  /// All candidates are on one strand.
  PORTABLE Viterbi(const std::vector<Candidate>& candidates, const std::vector<Segment>& forbidden)
      : candidates_(candidates), forbidden_(forbidden) {}

  PORTABLE std::vector<Segment> run() {
    std::vector<std::size_t> waiting(candidates_.size());
    std::iota(waiting.begin(), waiting.end(), 0);
    const auto start_of = [this](std::size_t i) { return candidates_[i].fit.range.start; };
    std::ranges::stable_sort(waiting, {}, [&](std::size_t i) { return -start_of(i); });
    const Strand& strand = candidates_.front().fit.strand;
    for (Position at = start_of(waiting.back()); !waiting.empty() || !active_.empty();) {
      for (; !waiting.empty() && start_of(waiting.back()) == at; waiting.pop_back()) activate(waiting.back());
      Position stop = waiting.empty() ? std::numeric_limits<Position>::max() : start_of(waiting.back());
      for (Inside& inside : active_) stop = std::min(stop, update_ban(inside, at));
      for (; at < stop; ++at) advance(at, strand.plain_cost(at));
      std::erase_if(active_, [at](const Inside& inside) { return inside.range.end == at; });
    }
    std::vector<Segment> segments;
    for (Link link = outside_.last; link.entry != kNone; link = entries_[link.entry].before)
      segments.push_back({entries_[link.entry].candidate, {entries_[link.entry].start, link.end}});
    std::ranges::reverse(segments);
    return segments;
  }

 private:
  static constexpr std::size_t kNone = std::numeric_limits<std::size_t>::max();
  static constexpr Bits kNever = std::numeric_limits<Bits>::min() / 2;

  /// The last segment of a parse.
  struct Link {
    std::size_t entry = kNone;
    Position end = 0;
  };
  struct Entry {
    std::size_t candidate;
    Position start;
    Link before;
  };
  /// The best parse that is inside a candidate at the current base.
  struct Inside {
    GainReader gains;
    Range range;
    Bits price;
    Bits handicap;
    Entry entry;
    std::size_t stored = kNone;  ///< the entry's number, once a best parse has used it
    Bits saved = kNever;
    bool is_banned = false;
  };

  PORTABLE void activate(std::size_t i) {
    const Candidate& one = candidates_[i];
    active_.push_back({GainReader(one), one.fit.range, one.price, one.handicap, {i, 0, {}}});
  }

  /// Returns the next position at which anything changes for the candidate.
  PORTABLE Position update_ban(Inside& inside, Position at) const {
    Position next = inside.range.end;
    inside.is_banned = false;
    const std::size_t candidate = inside.entry.candidate;
    for (auto ban = std::ranges::lower_bound(forbidden_, candidate, {}, &Segment::candidate);
         ban != forbidden_.end() && ban->candidate == candidate; ++ban) {
      const Range range = ban->range;
      if (range.end <= at) continue;
      inside.is_banned |= range.start <= at;
      next = std::min(next, range.start <= at ? range.end : range.start);
    }
    return next;
  }

  PORTABLE void advance(Position at, Bits plain) {
    const auto before = outside_;
    for (Inside& inside : active_) {
      const Bits gain = inside.gains.next(at, plain);
      const Bits cut = inside.gains.cut_cost(at);
      const Bits entering = before.saved - inside.price - cut;
      if (entering > inside.saved) {
        inside.saved = entering;
        inside.entry.start = at;
        inside.entry.before = before.last;
        inside.stored = kNone;
      }
      inside.saved += gain - inside.handicap;
      if (inside.is_banned) inside.saved = kNever;
      if (inside.saved <= outside_.saved) continue;
      const Bits leaving = inside.saved - inside.gains.cut_cost(at + 1);
      if (leaving <= outside_.saved) continue;
      if (inside.stored == kNone) {
        inside.stored = entries_.size();
        entries_.push_back(inside.entry);
      }
      outside_ = {leaving, {inside.stored, at + 1}};
    }
  }

  const std::vector<Candidate>& candidates_;
  const std::vector<Segment>& forbidden_;  ///< by candidate
  std::vector<Inside> active_;
  std::vector<Entry> entries_;
  struct {
    Bits saved = 0;
    Link last;
  } outside_;
};

PORTABLE bool is_array(const Candidate& candidate) {
  return candidate.fit.gain > candidate.price && candidate.fit.has_enough_copies();
}

/// Parses candidates that overlap. The first decides the strand, so that no tie depends on the input's.
PORTABLE_ONCE void parse_cluster(std::vector<Candidate>& cluster, std::vector<Reading>& readings) {
  const bool is_reverse = cluster.front().fit.strand.is_reverse();
  for (Candidate& one : cluster) {
    if (one.fit.strand.is_reverse() != is_reverse) one.fit.flip();
  }
  const auto first = std::ssize(readings);
  std::vector<Segment> forbidden;
  for (int parses = 0; parses < kMostParses; ++parses) {
    readings.erase(readings.begin() + first, readings.end());
    const std::size_t known = forbidden.size();
    for (const Segment& segment : Viterbi(cluster, forbidden).run()) {
      const auto& [whole, price, core, monomer, handicap] = cluster[segment.candidate];
      Reading reading{{whole.part(segment.range), price, core, monomer, handicap},
                      segment.range == whole.range};
      reading.candidate.fit.trim();
      if (is_array(reading.candidate)) {
        readings.push_back(std::move(reading));
      } else {
        forbidden.push_back(segment);
      }
    }
    if (forbidden.size() == known) break;
    std::ranges::sort(forbidden, {}, &Segment::candidate);
  }
  if (is_reverse) std::ranges::reverse(std::span(readings.begin() + first, readings.end()));
}

}  // namespace

PORTABLE_ONCE std::vector<Reading> parse(std::vector<Candidate> candidates) {
  std::vector<std::size_t> order(candidates.size());
  std::iota(order.begin(), order.end(), 0);
  const auto place = [&candidates](std::size_t i) { return candidates[i].fit.place(); };
  std::ranges::sort(order, {}, [&](std::size_t i) { return place(i).start; });
  std::vector<Reading> readings;
  std::vector<Candidate> cluster;
  for (auto next = order.begin(); next != order.end();) {
    const auto first = next;
    for (Position end = place(*next++).end; next != order.end() && place(*next).start < end; ++next)
      end = std::max(end, place(*next).end);
    if (next == first + 1) {
      readings.push_back({std::move(candidates[*first]), true});
      continue;
    }
    std::ranges::sort(std::span(first, next));
    cluster.clear();
    for (const std::size_t i : std::span(first, next)) cluster.push_back(std::move(candidates[i]));
    parse_cluster(cluster, readings);
  }
  return readings;
}

}  // namespace dnaperiod::arrays
