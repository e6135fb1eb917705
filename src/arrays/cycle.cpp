// Extension is by furthest-reaching diagonals (Zhang et al. 2000), so its cost follows the number of edits.
#include "arrays/cycle.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <limits>

namespace dnaperiod::arrays {
namespace {

/// At this cost an alignment goes on while under a third of its positions are edits. Two copies in a noisy
/// read differ by a quarter, and unrelated sequences by nearly half.
constexpr Position kLenientEditCost = 6;

/// A unit of little more than two letters fits any text of those letters with under a third of edits.
constexpr double kTwoLetterChance = 0.45;
constexpr Position kTwoLetterEditCost = 9;

/// This many letters show the composition of a unit.
constexpr std::size_t kCompositionSample = 1024;

/// A diagonal is given up when it has fallen behind the best score by the cost of this many edits.
constexpr Position kDropEdits = 10;

/// Diagonals that stay level for long, as in a tract of one letter, are not followed beyond this many.
constexpr Position kMaxDiagonals = 64;

/// The score of 20 equal bases: a chance k-mer seldom grows to that.
constexpr Position kMinResumeScore = 40;

constexpr Position kUnreached = std::numeric_limits<Position>::min() / 4;

double chance_of_equal(std::string_view letters) {
  double chance = 0;
  for (const char base : kBases) {
    const double share = ratio(std::ranges::count(letters, base), std::ssize(letters));
    chance += share * share;
  }
  return chance;
}

std::uint64_t eight_letters(const char* letters) {
  static_assert(std::endian::native == std::endian::little);
  std::uint64_t eight = 0;
  std::memcpy(&eight, letters, sizeof eight);
  return eight;
}

}  // namespace

Cycle::Cycle(std::string_view unit)
    : period_(static_cast<std::uint32_t>(unit.size())),
      chance_(chance_of_equal(unit.substr(0, kCompositionSample))),
      letters_(unroll(unit, 0, period_ + Kmer::kLength)) {}

inline Position Cycle::slide(std::string_view text, Position from, Position phase) const {
  for (auto at = static_cast<std::uint32_t>(phase);; at += 8, from += 8) {
    if (at >= period_) at %= period_;
    if (from + 8 > std::ssize(text)) {
      while (from < std::ssize(text) && text[from] == letters_[at++]) ++from;
      return from;
    }
    const std::uint64_t differing = eight_letters(&text[from]) ^ eight_letters(&letters_[at]);
    if (differing != 0) return from + std::countr_zero(differing) / 8;
  }
}

Extension Cycle::extend(std::string_view text, Position phase, Position edit_cost) const {
  edit_cost = std::max(edit_cost, chance_ < kTwoLetterChance ? kLenientEditCost : kTwoLetterEditCost);
  // reached[2 + i] is how far diagonal `low` + i has got in the text. The cycle is ahead by the diagonal.
  std::array<Position, kMaxDiagonals + 4> reached;
  std::array<Position, kMaxDiagonals + 2> next;
  reached[0] = reached[1] = kUnreached;
  reached[2] = slide(text, 0, phase);
  Extension best{reached[2], 2 * reached[2]};
  Position low = 0;
  for (Position count = 1, cost = edit_cost; count > 0 && best.length < std::ssize(text); cost += edit_cost) {
    reached[2 + count] = reached[3 + count] = kUnreached;
    --low;
    const auto score = [&](Position i) { return 2 * next[i] + low + i - cost; };
    for (Position i = 0; i < count + 2; ++i) {
      const Position from =
          std::min(std::ssize(text), std::max({reached[i], reached[i + 1] + 1, reached[i + 2] + 1}));
      next[i] = slide(text, from, phase + from + low + i);
      if (score(i) > best.score) best = {next[i], score(i)};
    }
    Position first = 0;
    Position last = count + 1;
    const Position floor = best.score - kDropEdits * edit_cost;
    while (first <= last && score(first) < floor) ++first;
    while (first <= last && score(last) < floor) --last;
    while (last - first >= kMaxDiagonals) score(first) < score(last) ? ++first : --last;
    count = last + 1 - first;
    low += first;
    std::copy_n(next.begin() + first, count, reached.begin() + 2);
  }
  return best;
}

std::optional<Range> Cycle::resume(std::string_view text, Position max_gap) {
  Kmer kmer;
  if (phases_.empty()) {
    phases_.resize(4 * letters_.size());
    for (std::uint32_t i = 0; i < letters_.size(); ++i) {
      if (kmer.push(letters_[i])) slot(kmer) = i + 1 - static_cast<std::uint32_t>(Kmer::kLength);
    }
    kmer = {};
  }
  for (Position end = 1; end <= std::min(std::ssize(text), max_gap + Kmer::kLength); ++end) {
    if (!kmer.push(text[end - 1])) continue;
    const Position gap = end - Kmer::kLength;
    const Position phase = slot(kmer);
    if (letters_.compare(phase, Kmer::kLength, text, gap, Kmer::kLength) != 0) continue;
    const Extension found = extend(text.substr(gap), phase);
    if (found.score >= kMinResumeScore && found.length >= gap) return Range{gap, gap + found.length};
    end = gap + found.length;
    kmer = {};
  }
  return std::nullopt;
}

}  // namespace dnaperiod::arrays
