#include "trf/search.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "trf/aligner.hpp"
#include "trf/candidates.hpp"
#include "trf/top_lags.hpp"

namespace dnaperiod::trf {
namespace {

/// A tract that goes back so far before its block is left to an earlier one.
constexpr Position kMargin = 10'000;
/// A tract is read at so many of the lags at which it is most like itself.
constexpr std::size_t kReadings = 3;
/// No longer lag is tried where so many long alignments lie, or a satellite would be aligned at each of its
/// lags.
constexpr int kMostLayers = 4;
constexpr Position kLongTract = 3000;
constexpr int kVotes = 2;
/// The outcome depends on the copy that is the draft. So a lag gets so many tries at one place, unless one
/// scores so many percent of the most, or half of too little. Another reading starts from so many places of
/// its tract.
constexpr int kTries = 5;
constexpr Position kClosePercent = 85;
constexpr Position kPlaces = 6;

/// 1.9 copies, and down to 1.8 for a pattern of 50 to 100 bases.
bool has_enough_copies(const Alignment& alignment) {
  return 500 * alignment.passed() >=
         (1000 - std::clamp<Position>(alignment.size(), 50, 100)) * alignment.size();
}

/// How far indels may move the lag at which a tract is most like itself from its period.
Position wander(Position period) { return period <= 12 ? 0 : std::max<Position>(1, period / 40); }

class Search {
 public:
  Search(const Record& record, Range block, const Parameters& parameters)
      : record_(record), block_(block), parameters_(parameters), aligner_(parameters) {}

  void take(Candidate candidate) {
    std::erase_if(tried_, [&](const Tried& one) { return one.tract.end <= candidate.at; });
    for (waiting_.assign(1, candidate); !waiting_.empty();) {
      const Candidate next = waiting_.back();
      waiting_.pop_back();
      if (is_new(next)) follow(next, next == candidate);
    }
  }

  /// Only the rows that are not redundant are worth the exact alignment.
  std::vector<Repeat> finish() {
    reduce(found_, parameters_.keeps_redundant);
    for (Repeat& repeat : found_) {
      if (aligner_.perfect(record_.letters, repeat.alignment))
        repeat = describe(record_.letters, std::move(repeat.alignment));
    }
    std::erase_if(found_, [&](const Repeat& one) {
      return !has_enough_copies(one.alignment) || one.period > parameters_.max_period;
    });
    return std::move(found_);
  }

 private:
  struct Tried {
    Range tract;
    Position lag;
    std::int64_t score;
    int tries;  ///< that it counts for
  };

  bool is_new(Candidate candidate) const {
    const auto [at, lag] = candidate;
    int layers = 0;
    int tries = 0;
    // The list is long in a microsatellite, and branches on it would be guessed wrong.
    for (const Tried& one : tried_) {
      const int covers = int{one.tract.start <= at} & int{one.tract.end > at + lag};
      tries += (covers & int{std::abs(one.lag - lag) <= lag / 40}) * one.tries;
      layers += covers & int{one.tract.length() >= kLongTract} & int{one.lag < 4 * lag};
      if (tries >= kTries) return false;
    }
    return layers < kMostLayers && at + lag < std::ssize(record_.letters);
  }

  Alignment align(const std::string& pattern, Position at, Position end) {
    return aligner_.through(record_.letters, {std::max<Position>(0, block_.start - kMargin), end}, pattern,
                            at);
  }

  /// Whether a tract is an earlier block's. It is then followed no further than this one goes.
  bool is_earlier(const Alignment& alignment) const {
    return block_.start > kMargin && alignment.tract.start < block_.start - kMargin / 2;
  }

  Alignment settle(Candidate candidate) {
    const Position length = std::ssize(record_.letters);
    // The consensus is that of the nearest copies, which spares a long array some passes.
    Position end = std::min(length, candidate.at + std::max(kMargin, 10 * candidate.lag));
    Alignment best = align(record_.letters.substr(candidate.at, candidate.lag), candidate.at, end);
    Draft draft{record_.letters.substr(candidate.at, candidate.lag), candidate.at};
    if (best.passed() <= 2 * best.size()) return best;  // no other copy can outvote the draft
    for (int round = 0; round < kVotes && best.score < best.tract.length() * parameters_.weights.match;
         ++round) {
      const std::optional<Draft> voted = consensus(record_.letters, best);
      if (!voted) break;
      Alignment next = align(voted->pattern, voted->at, end);
      if (next.score <= best.score) break;
      best = std::move(next);
      draft = *voted;
    }
    if (end == length || best.tract.end + kMargin / 10 < end) return best;
    return align(draft.pattern, draft.at,
                 is_earlier(best) ? std::min(length, std::max(end, block_.end + kMargin)) : length);
  }

  void follow(Candidate candidate, bool may_lead_on) {
    Alignment alignment = settle(candidate);
    const bool is_close =
        has_enough_copies(alignment) &&
        100 * alignment.score >= kClosePercent * alignment.tract.length() * parameters_.weights.match;
    const bool is_known = !may_lead_on && std::ranges::any_of(tried_, [&](const Tried& one) {
      return one.tract == alignment.tract && one.lag == candidate.lag && one.score == alignment.score;
    });
    const bool is_final =
        is_close || alignment.tract.length() >= kLongTract || 2 * alignment.score < parameters_.min_score;
    tried_.push_back({alignment.tract, candidate.lag, alignment.score, is_final ? kTries : 1});
    if (is_known || is_earlier(alignment) || alignment.score < parameters_.min_score ||
        !has_enough_copies(alignment))
      return;
    Repeat repeat = describe(record_.letters, std::move(alignment));
    const TopPeriods lags = top_lags(record_.packed, repeat.tract(), parameters_.max_period);
    bool is_among_best = repeat.period == 1;
    for (const Position lag : std::span(lags).first(kReadings)) {
      is_among_best =
          is_among_best || lag == candidate.lag || std::abs(lag - repeat.period) <= wander(repeat.period);
      if (may_lead_on && lag != 0) add_reading(repeat, lag);
    }
    if (is_among_best && repeat.period <= parameters_.max_period) found_.push_back(std::move(repeat));
  }

  void add_reading(const Repeat& repeat, Position lag) {
    // Then a multiple of the period cannot score a tenth more.
    const bool is_plain =
        11 * repeat.alignment.score >= 10 * repeat.tract().length() * parameters_.weights.match;
    if (is_plain && lag % repeat.period == 0 && !parameters_.keeps_redundant) return;
    const Range starts{std::max(repeat.tract().start, block_.start - kMargin / 2), repeat.tract().end - lag};
    for (Position i = 0; i < kPlaces; ++i) {
      const Range part =
          Range{i * starts.length() / kPlaces, (i + 1) * starts.length() / kPlaces}.shifted(starts.start);
      if (part.length() > 0) waiting_.push_back(best_match(record_.packed, part, lag));
    }
  }

  const Record& record_;
  Range block_;
  const Parameters& parameters_;
  Aligner aligner_;
  std::vector<Tried> tried_;  ///< those that reach the candidate in hand
  std::vector<Candidate> waiting_;
  std::vector<Repeat> found_;
};

}  // namespace

std::vector<Repeat> search(const Record& record, Range block, const Parameters& parameters) {
  Search search(record, block, parameters);
  for (const Candidate candidate : find_candidates(record.packed, block, parameters)) search.take(candidate);
  return search.finish();
}

}  // namespace dnaperiod::trf
