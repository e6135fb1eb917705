#include "trf/candidates.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "arrays/seeds/seed_search.hpp"
#include "trf/words.hpp"

namespace dnaperiod::trf {
namespace {

/// Up to this lag, a tract may score enough with fewer matches than a seed of `arrays` has.
constexpr Position kLongestScanned = 48;
/// A candidate has so many matches in runs within its lag, or within so many bases; and more for a high
/// score.
constexpr Position kLeastMatches = 5;
constexpr Position kLeastWindow = 20;
constexpr Position kMatchedPercent = 30;

/// A bit for each of 64 positions whose base comes again after `lag`.
[[gnu::always_inline]] inline std::uint64_t matches_at(std::span<const Word> words, Position at,
                                                       Position lag) {
  return equal(word_at(words, at), word_at(words, at + lag));
}

/// Counts the matches that lie in runs, in a window that ends with each run.
void scan(std::span<const Word> words, Range block, Position lag, const Parameters& parameters,
          std::vector<Candidate>& found) {
  const Position shortest_run = (parameters.match_percent == 75 ? 3 : 4) + Position{lag >= 30};
  const Position later_copies = std::max(lag, parameters.min_score / parameters.weights.match - lag);
  const Position window = std::clamp(later_copies, kLeastWindow, std::max<Position>(lag, 2 * kLeastWindow));
  const Position needed = std::max(kLeastMatches, std::min(later_copies, window) * kMatchedPercent / 100);
  std::vector<Range> runs;  // those in the window
  Position matched = 0;
  std::uint64_t next = matches_at(words, block.start, lag);
  for (Position at = block.start, passed = at; at < block.end; at += kWord) {
    const std::uint64_t here = std::exchange(next, matches_at(words, at + kWord, lag));
    std::uint64_t starts = here;
    for (Position i = 1; i < shortest_run; ++i) starts &= here >> i | next << (kWord - i);
    while ((starts &= ~low_bits(std::max<Position>(passed - at, 0))) != 0) {
      const int bit = std::countr_zero(starts);
      const Range run =
          Range{0, std::countr_one(here >> bit | next << 1 << (kWord - 1 - bit))}.shifted(at + bit);
      passed = run.end;
      auto kept = runs.begin();
      for (; kept != runs.end() && kept->end + window <= run.end; ++kept) matched -= kept->length();
      runs.erase(runs.begin(), kept);
      runs.push_back(run);
      matched += run.length();
      if (matched < needed) continue;
      // With so few, either run may be the tract.
      if (needed == kLeastMatches && runs.size() == 2) found.push_back({runs.front().middle(), lag});
      found.push_back({run.middle(), lag});
    }
  }
}

void add_seeds(const PackedSequence& record, Range block, Position max_lag, std::vector<Candidate>& found) {
  const Range seen = block.widened(2 * max_lag + kWord).within({0, static_cast<Position>(record.size())});
  std::vector<Word> words(words_for(seen.length()));
  copy_positions(record.words(), seen.start, seen.length(), words, 0);
  arrays::SeedSearch search(max_lag);
  for (const arrays::Chain& chain : search.find(words, {seen.length(), {0, seen.length()}})) {
    const Range starts =
        Range{chain.range.start, chain.range.end - chain.lag}.shifted(seen.start).within(block);
    if (chain.lag <= kLongestScanned) continue;
    // An alignment may end where a chain goes on.
    for (Position at = starts.start, stride = 4 * chain.lag; at < starts.end; at += stride)
      found.push_back(best_match(record, starts.within({at, at + stride}), chain.lag));
  }
}

}  // namespace

std::vector<Candidate> find_candidates(const PackedSequence& record, Range block,
                                       const Parameters& parameters) {
  std::vector<Candidate> found;
  for (Position lag = 1; lag <= std::min<Position>(kLongestScanned, parameters.max_period); ++lag)
    scan(record.words(), block, lag, parameters, found);
  if (parameters.max_period > kLongestScanned) add_seeds(record, block, parameters.max_period, found);
  std::ranges::sort(found);
  return found;
}

Candidate best_match(const PackedSequence& record, Range starts, Position lag) {
  Range longest{starts.start, starts.start};
  for (Position at = starts.start; at < starts.end && longest.length() < kWord / 2;) {
    const std::uint64_t matches = matches_at(record.words(), at, lag) & low_bits(starts.end - at);
    const int skipped = std::countr_zero(matches);
    const Position length = skipped == 0 ? std::countr_one(matches) : 0;
    if (length > longest.length()) longest = {at, at + length};
    at += skipped + length;
  }
  return {longest.middle(), lag};
}

}  // namespace dnaperiod::trf
