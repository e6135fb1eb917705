// Each seed names a trial unit: the text from its anchor to one lag further on. That unit is aligned outwards
// in both directions, round and round. If this yields a second copy, the stretch is a span.
#include "arrays/span_search.hpp"

#include <algorithm>
#include <cstdlib>
#include <functional>
#include <map>
#include <string>

#include "arrays/cycle.hpp"
#include "arrays/seeds.hpp"

namespace dnaperiod::arrays {
namespace {

/// Beyond this reach the profile costs more than k-mer seeds do, and a unit is long enough to hold some.
constexpr std::uint32_t kProfileReach = 1024;

/// Long enough that the context adds little work at the default settings, and short enough to share out.
constexpr Position kMinPiece = 1 << 19;

/// In a long unit, an insertion may be as long as a quarter of the unit.
constexpr Position kLagPerInsertion = 4;

/// This many non-bases in a row are a gap in an assembly. Its true size is unknown, so no array crosses it.
constexpr Position kMinGap = 100;

/// An alignment goes on for two lags and this much into the next piece or a known span, which ties the two
/// together even across an insertion.
constexpr Position kTieLength = 2 * kMaxInsertion + 48;

/// Even DNA does not reach the first score by chance, nor DNA of 80% A and T the second. Two of their bases
/// are equal at these rates.
constexpr double kEvenMinScore = 50;
constexpr double kSkewedMinScore = 80;
constexpr double kEvenChance = 0.25;
constexpr double kSkewedChance = 0.34;

/// A span has nearly two copies, as the consensus may yet add a little. Most of the later ones must align.
constexpr double kMinCopies = 1.87;
constexpr double kMinAlignedShare = 0.8;

/// A seed inside a span shows a longer unit if it spans two lags, with a k-mer at one position in this many.
constexpr Position kSparseKmers = 20;

/// A failed trial with a unit of this length stands for others at its place and lag, give or take 1/32.
/// The nearest few failures are looked at.
constexpr Position kMinTellingLag = 128;
constexpr Position kLagPerDrift = 32;
constexpr int kRecalledFailures = 8;

double min_score(double chance) {
  const double skew = std::clamp((chance - kEvenChance) / (kSkewedChance - kEvenChance), 0.0, 1.0);
  return kEvenMinScore + skew * (kSkewedMinScore - kEvenMinScore);
}

std::vector<Range> find_gaps(std::string_view text) {
  std::vector<Range> gaps;
  for (std::size_t start = text.find(kNonBase); start != std::string_view::npos;) {
    const std::size_t end = std::min(text.size(), text.find_first_not_of(kNonBase, start));
    const Range run{static_cast<Position>(start), static_cast<Position>(end)};
    if (run.length() >= kMinGap) gaps.push_back(run);
    start = text.find(kNonBase, end);
  }
  return gaps;
}

/// The alignment of a trial unit in one direction.
struct Arm {
  Arm(std::string_view unit, std::string_view outwards)
      : cycle(unit), text(outwards), reach(cycle.extend(text, 0)) {}

  /// Goes on across insertions and rearranged copies, and adds what it aligns to `aligned`.
  void resume(Position lag, Position max_insertion, Position& aligned) {
    while (const auto more =
               cycle.resume(text.substr(reach.length), std::min(max_insertion, lag + aligned))) {
      reach.length += more->end;
      aligned += more->length();
    }
  }

  Cycle cycle;
  std::string_view text;
  Extension reach;
};

class Search {
 public:
  Search(std::string_view text, Range own, const ArraySettings& settings)
      : text_(text), backwards_(reversed(text)), gaps_(find_gaps(text)), own_(own), settings_(settings) {}

  void follow(const Seed& seed) {
    if (Span* span = found_.around({seed.source.start, seed.target().end})) {
      if (seed.source.length() >= 2 * seed.lag && kSparseKmers * seed.weight >= seed.source.length())
        span->longest_lag = std::max(span->longest_lag, seed.lag);
    } else if (!links_distant_spans(seed) && !has_failed(seed)) {
      try_unit({seed.anchor, seed.anchor + seed.lag});
    }
  }

  const std::vector<Span>& spans() const { return found_.spans(); }

 private:
  struct Failure {
    Position end;
    Position lag;
  };

  /// Two arrays of one family are alike at the lag between them, which makes nothing between them an array.
  bool links_distant_spans(const Seed& seed) {
    const Span* first = found_.around(seed.source);
    const Span* second = found_.around(seed.target());
    return first != nullptr && second != nullptr &&
           second->range.start - first->range.end >
               std::min({kMaxInsertion, first->range.length(), second->range.length()});
  }

  bool has_failed(const Seed& seed) const {
    auto failure = failures_.upper_bound(seed.anchor);
    for (int i = 0; i < kRecalledFailures && failure != failures_.begin(); ++i) {
      const auto [end, lag] = (--failure)->second;
      if (seed.anchor < end && std::abs(seed.lag - lag) <= lag / kLagPerDrift) return true;
    }
    return false;
  }

  /// How far the alignment of a unit may go. It does not contain a unit that has a gap in it.
  Range room_for(Range unit) {
    const Position tie = 2 * unit.length() + kTieLength;
    Range room{std::max<Position>(0, own_.start - tie), std::min(std::ssize(text_), own_.end + tie)};
    const auto gap = std::ranges::upper_bound(gaps_, unit.start, {}, &Range::end);
    if (gap != gaps_.end()) room.end = std::min(room.end, gap->start);
    if (gap != gaps_.begin()) room.start = std::max(room.start, std::prev(gap)->end);

    const std::vector<Span>& known = found_.spans();
    const auto is_long = [&](const Span& span) { return span.range.length() >= tie; };
    const auto ahead = std::find_if<decltype(known.end())>(found_.after(unit.end), known.end(), is_long);
    if (ahead != known.end()) room.end = std::min(room.end, std::max(ahead->range.start, unit.end) + tie);
    const auto behind =
        std::find_if(known.rend() - (found_.after(unit.end) - known.begin()), known.rend(), is_long);
    if (behind != known.rend())
      room.start = std::max(room.start, std::min(behind->range.end, unit.start) - tie);
    return room;
  }

  void try_unit(Range place) {
    const Range room = room_for(place);
    if (!room.contains(place)) return;
    const Position lag = place.length();
    const std::string_view unit = text_.substr(place.start, lag);
    const std::string_view backwards = std::string_view(backwards_).substr(text_.size() - place.end);
    Arm right(unit, text_.substr(place.end, room.end - place.end));
    Arm left(backwards.substr(0, lag), backwards.substr(lag, place.start - room.start));

    // A perfect array of the shortest length always scores enough.
    const auto score = static_cast<double>(left.reach.score + right.reach.score);
    const bool is_real =
        score >= std::min(min_score(right.cycle.chance()), static_cast<double>(settings_.min_length));
    Position aligned = left.reach.length + right.reach.length;
    // A unit that has no second copy in one piece may be a dispersed repeat with its spacer.
    const bool is_whole = ratio(aligned, lag) >= kMinAlignedShare;
    if (is_real && aligned >= std::min(kMaxInsertion, lag / kLagPerInsertion)) {
      const Position max_insertion = std::max(is_whole ? kMaxInsertion : 0, lag / kLagPerInsertion);
      right.resume(lag, max_insertion, aligned);
      left.resume(lag, max_insertion, aligned);
    }

    const Range range{place.start - left.reach.length, place.end + right.reach.length};
    if (is_real && ratio(range.length(), lag) >= kMinCopies &&
        (is_whole || ratio(aligned, range.length() - lag) >= kMinAlignedShare)) {
      found_.add({.range = range, .lag = lag, .explained = lag + aligned, .longest_lag = lag});
    } else if (lag >= kMinTellingLag) {
      failures_.emplace(range.start, Failure{range.end - lag, lag});
    }
  }

  std::string_view text_;
  std::string backwards_;
  std::vector<Range> gaps_;
  Range own_;
  ArraySettings settings_;
  SpanSet found_;
  std::multimap<Position, Failure> failures_;  ///< by their start
};

Position whole_words(Position length) { return static_cast<Position>(words_for(length) * kWordLength); }

}  // namespace

SearchGrid::SearchGrid(const ArraySettings& settings)
    : piece(std::max(kMinPiece, whole_words(4 * Position{settings.max_period}))),
      context(whole_words(3 * Position{settings.max_period} / 2 + kTieLength)),
      kernels{.max_lag = 1, .reach = std::min(kProfileReach, settings.max_period)} {
  static_assert(8 * Position{kMaxPeriodLimit} <= kMaxSeededLength, "a piece with its context must fit");
}

SearchedPiece search_piece(std::span<const Word> words, Position length, Range own,
                           std::span<const TileMatch> tiles, const ArraySettings& settings) {
  const std::string text = unpack(words, {0, length});
  std::vector<Seed> seeds;
  add_kmer_seeds(text, own, settings, seeds);
  add_tile_seeds(tiles, own.start, seeds);
  std::ranges::stable_sort(seeds, std::greater{}, &Seed::weight);
  Search search(text, own, settings);
  for (const Seed& seed : seeds) search.follow(seed);

  const auto own_words = words.subspan(own.start / kWordLength, words_for(own.length()));
  SearchedPiece piece{PackedSequence({own_words.begin(), own_words.end()}, own.length()), search.spans()};
  for (Span& span : piece.spans) span.range = span.range.shifted(-own.start);
  return piece;
}

}  // namespace dnaperiod::arrays
