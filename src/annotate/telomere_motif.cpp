#include "annotate/telomere_motif.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <string_view>

#include "pipeline/ordered_pool.hpp"

namespace dnaperiod::annotate {
namespace {

using arrays::Range;
using units::Position;
using units::Unit;
using Hits = TelomereMotif::Hits;

/// From the 5 bases of insects to the 26 of some yeasts.
constexpr Position kShortestMotif = 5;
constexpr Position kLongestMotif = 30;
/// A tract scores at least as much as so many perfect bases, and this many are enough among any number of
/// ends.
constexpr Position kShortestTract = 24;
constexpr Position kAmpleTract = 150;
/// So many other bases may follow a tract, or as many as it has itself.
constexpr Position kLooseEnd = 30;
/// So many of the commonest motifs are weighed.
constexpr std::size_t kCandidates = 8;
/// A tract of a motif that is known from many species is evidence by itself, from this length on.
constexpr std::array<std::string_view, 8> kKnownMotifs{"TTAGGG", "TTTAGGG",  "TTAGG",    "CTTAGG",
                                                       "TTGGGG", "TTTTGGGG", "TTTTAGGG", "TCAGG"};
constexpr Position kSureTract = 100;
constexpr std::size_t kEndsInTask = 1024;

/// The stretch that scores most, at +2 for a hit and -3 for a miss, of those that end near enough to the end.
Range best_stretch(const Hits& hits, Position least) {
  Range best;
  Position best_score = 2 * least - 1;
  Position score = 0;
  for (Range here; here.end < std::ssize(hits);) {
    score = std::max<Position>(score + 5 * hits[here.end++] - 3, 0);
    here.start += (here.end - here.start) * Position{score == 0};  // a branch would be a coin toss
    if (score <= best_score || std::ssize(hits) - here.end > std::max(kLooseEnd, here.length())) continue;
    best = here;
    best_score = score;
  }
  return best;
}

/// The commonest unit of the short repeat that a text ends in, as its first rotation; or nothing.
std::string ending_unit(const Unit& text) {
  Range best;
  Position period = 0;
  Hits hits(text.size());
  for (Position lag = 1; lag <= kLongestMotif; ++lag) {
    std::fill_n(hits.begin(), std::min(lag, std::ssize(text)), 0);
    for (Position i = lag; i < std::ssize(text); ++i)
      hits[i] = static_cast<std::uint8_t>(int{text[i] == text[i - lag]} & int{arrays::is_base(text[i])});
    const Range stretch = best_stretch(hits, kShortestTract);
    // A multiple of the period must do clearly better.
    if (stretch.length() < lag || 2 * stretch.length() <= 3 * best.length()) continue;
    best = stretch;
    period = lag;
  }
  std::map<std::string, int> counts;
  for (Position i = best.start; i < best.end; i += period) {
    Unit word = text.substr(i - period, period);
    arrays::cut_to_root(word);
    if (std::ssize(word) >= kShortestMotif) ++counts[spelling(word)];
  }
  const auto most = std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; });
  return most == counts.end() || std::ranges::count(most->first, 'G') <= std::ranges::count(most->first, 'C')
             ? ""
             : most->first;
}

/// The chance of so many heads or more in `heads` + `tails` tosses of a coin.
double chance_of(std::size_t heads, std::size_t tails) {
  // Each way is counted relative to the outcome itself, which keeps the numbers in range.
  double as_many = 1;
  double way = 1;
  for (std::size_t more = 1; more <= tails; ++more)
    as_many += way *= static_cast<double>(tails + 1 - more) / static_cast<double>(heads + more);
  double fewer = 0;
  way = 1;
  for (std::size_t less = 1; less <= heads && fewer < 1e30; ++less)
    fewer += way *= static_cast<double>(heads + 1 - less) / static_cast<double>(tails + less);
  return as_many / (as_many + fewer);
}

struct Evidence {
  std::size_t outwards = 0;
  std::size_t inwards = 0;
  Position longest = 0;

  void add(const std::array<Position, 2>& tracts) {
    outwards += std::size_t{tracts[0] > 0};
    inwards += std::size_t{tracts[1] > 0};
    longest = std::max(longest, tracts[0]);
  }

  /// An assembly that breaks inside a repeat leaves it pointing both ways equally often.
  bool is_telomere(const TelomereMotif& motif, std::size_t ends, std::size_t candidates) const {
    if (outwards <= inwards) return false;
    if (longest >= kSureTract && std::ranges::count(kKnownMotifs, motif.letters()) != 0) return true;
    return outwards > 3 * inwards &&
           (outwards >= std::max<std::size_t>(2, ends / 2) ||
            100 * chance_of(outwards, inwards) * static_cast<double>(candidates) < 1);
  }
};

}  // namespace

TelomereMotif::TelomereMotif(const Unit& codes)
    : k_(codes.size() < 10 ? 5 : 7), has_kmer_(std::size_t{1} << 2 * k_), least_tract_(kShortestTract) {
  std::string ring = spelling(codes);
  std::size_t longest = 0;
  for (std::size_t turn = 0; turn < ring.size(); ++turn) {
    const std::size_t run = ring.size() - (ring.find_last_not_of('G') + 1);
    if (run > longest || turn == 0) letters_ = ring;
    longest = std::max(longest, run);
    std::rotate(ring.begin(), ring.begin() + 1, ring.end());
  }
  turns_ = units::codes_of(letters_ + letters_ + letters_ + letters_);
  std::size_t kmer = 0;
  for (std::size_t i = 0; i < codes.size() + k_; ++i) {
    kmer = (kmer << 2 | (codes[i % codes.size()] & 3U)) % has_kmer_.size();
    if (i >= k_) has_kmer_[kmer] = 1;
  }
}

TelomereMotif TelomereMotif::reversed() const {
  TelomereMotif other(arrays::reverse_complement(units::codes_of(letters_)));
  other.least_tract_ = least_tract_;
  return other;
}

// In human DNA, one place in some 60,000 would pass for an end with the shortest tract, and that chance falls
// with about the square of the score. This bar thus leaves about one tract in a hundred to chance.
TelomereMotif TelomereMotif::among(std::span<const Unit> ends, unsigned threads) const {
  std::size_t tracts = 0;
  map_in_order(
      threads, ends.size(), kEndsInTask, [&](std::size_t i) { return tract(ends[i], kShortestTract); },
      [&](Range found) { tracts += std::size_t{found.length() > 0}; });
  const std::size_t ends_for_each = ends.size() / std::max<std::size_t>(tracts, 1);
  TelomereMotif wary = *this;
  wary.least_tract_ =
      std::clamp(static_cast<Position>(std::sqrt(ends_for_each)), kShortestTract, kAmpleTract);
  return wary;
}

TelomereMotif::Hits TelomereMotif::covered(const Unit& text) const {
  Hits hits(text.size());
  std::size_t kmer = 0;
  for (std::size_t i = 0, bases = 0; i < text.size(); ++i) {
    kmer = (kmer << 2 | (text[i] & 3U)) & (has_kmer_.size() - 1);
    bases = arrays::is_base(text[i]) ? bases + 1 : 0;
    if (bases >= k_ && has_kmer_[kmer] != 0) std::fill_n(hits.begin() + (i + 1 - k_), k_, 1);
  }
  return hits;
}

Range TelomereMotif::tract(const Unit& text, Position least) const {
  const Range stretch = best_stretch(covered(text), least);
  if (stretch.length() == 0) return {};
  // Another repeat may be made of a few of the motif's k-mers, as TG is of yeast's.
  const std::string_view letters = std::string_view(text).substr(stretch.start, stretch.length());
  std::size_t present = 0;
  for (std::size_t i = 0; i < letters_.size(); ++i)
    present += std::size_t{letters.find(std::string_view(turns_).substr(i, k_)) != std::string_view::npos};
  return 3 * present >= 2 * letters_.size() ? stretch : Range{};
}

bool TelomereMotif::makes_up(const Unit& unit) const {
  Unit text = unit;
  while (std::ssize(text) < 4 * kShortestTract) text += unit;
  return 10 * tract(text, kShortestTract).length() >= 8 * std::ssize(text);
}

std::optional<TelomereMotif> find_telomere_motif(std::span<const Unit> ends, unsigned threads) {
  std::map<std::string, int> votes;
  map_in_order(
      threads, ends.size(), kEndsInTask, [&](std::size_t i) { return ending_unit(ends[i]); },
      [&](const std::string& unit) {
        if (!unit.empty() && unit.find('N') == std::string::npos) ++votes[unit];
      });
  std::vector<std::pair<int, std::string>> ranked;
  ranked.reserve(votes.size());
  for (const auto& [unit, count] : votes) ranked.emplace_back(-count, unit);
  std::ranges::sort(ranked);
  std::vector<std::array<TelomereMotif, 2>> candidates;
  for (const auto& [count, unit] : ranked) {
    const TelomereMotif motif(units::codes_of(unit));
    if (candidates.size() >= kCandidates && std::ranges::count(kKnownMotifs, motif.letters()) == 0) continue;
    const TelomereMotif wary = motif.among(ends, threads);
    candidates.push_back({wary, wary.reversed()});
  }
  std::vector<Evidence> evidence(candidates.size());
  for (std::size_t c = 0; c < candidates.size(); ++c) {
    const auto tracts = [&](std::size_t i) {
      return std::array{candidates[c][0].tract(ends[i]).length(), candidates[c][1].tract(ends[i]).length()};
    };
    map_in_order(threads, ends.size(), kEndsInTask, tracts, [&](const auto& both) { evidence[c].add(both); });
  }
  // A variant of the motif covers about the same ends, and then the commoner one stands.
  std::optional<TelomereMotif> best;
  std::size_t most = 0;
  for (std::size_t c = 0; c < candidates.size(); ++c) {
    if (4 * evidence[c].outwards <= 5 * most ||
        !evidence[c].is_telomere(candidates[c][0], ends.size(), votes.size()))
      continue;
    best = candidates[c][0];
    most = evidence[c].outwards;
  }
  return best;
}

}  // namespace dnaperiod::annotate
