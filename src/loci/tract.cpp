#include "loci/tract.hpp"

#include <algorithm>
#include <map>
#include <span>
#include <tuple>
#include <utility>

#include "loci/edits.hpp"

namespace dnaperiod::loci {
namespace {

/// Other sequence is some 24 edits from a flank at best.
constexpr int kMostFlankEdits = 13;

/// How many letters of the text lie up to the end of the flank.
std::optional<Position> end_of_match(std::string_view flank, std::string_view text) {
  if (std::ssize(flank) != kFlankLength) return std::nullopt;
  const Match match = best_match(flank, text);
  return match.edits <= kMostFlankEdits ? std::optional(match.end) : std::nullopt;
}

std::string_view letters_in(const Bases& bases, Range wanted) {
  wanted = wanted.within(bases.range());
  return wanted.length() > 0
             ? std::string_view(bases.letters).substr(wanted.start - bases.start, wanted.length())
             : "";
}

/// The flanks that one read's records have on one strand.
struct Anchors {
  std::optional<Position> left;
  std::optional<Position> right;
  Range inside;
  const Sighting* fullest = nullptr;  ///< the one with most bases

  /// From the record that has most, and whatever others add to it.
  explicit Anchors(std::span<const Sighting> records) {
    const Sighting& best = *std::ranges::max_element(records, {}, [](const Sighting& one) {
      return std::tuple(int{one.left.has_value()} + int{one.right.has_value()}, one.is_primary);
    });
    std::tie(left, right, inside, fullest) = std::tuple(best.left, best.right, best.inside, &best);
    if (left && right) return;
    for (const Sighting& one : records) {
      if (one.is_reverse != best.is_reverse) continue;
      if (!left && one.left && (!right || *one.left <= *right)) left = one.left;
      if (!right && one.right && (!left || *one.right >= *left)) right = one.right;
      if (one.bases.letters.size() > fullest->bases.letters.size()) fullest = &one;
    }
  }

  std::string_view between(const Bases& bases) const {
    return letters_in(
        bases, {left.value_or(right ? 0 : inside.start), right.value_or(left ? INT32_MAX : inside.end)});
  }

  /// A flank must lie mostly beyond what is aligned to the locus, since the repeat may be like it.
  void search(const Bases& bases, const Flanks& flanks) {
    const Range all = bases.range();
    const Range core = inside.widened(-kFlankLength / 2);
    if (!left) {
      const Range part = all.within({0, std::min(right.value_or(all.end), core.start)});
      if (const auto end = end_of_match(flanks.left, letters_in(bases, part))) left = part.start + *end;
    }
    if (!right) {
      const Range part = all.within({std::max(left.value_or(0), core.end), all.end});
      const std::string_view text = letters_in(bases, part);
      const auto end = end_of_match(std::string(flanks.right.rbegin(), flanks.right.rend()),
                                    std::string(text.rbegin(), text.rend()));
      if (end) right = part.end - *end;
    }
  }
};

Tract tract_of(std::span<const Sighting> records, const Flanks& flanks,
               const std::function<Bases(const Sighting&)>& fetch) {
  Anchors anchors(records);
  const Sighting& fullest = *anchors.fullest;
  const Bases fetched = fullest.primary.empty() ? Bases{} : fetch(fullest);
  const Bases& bases = fetched.letters.size() > fullest.bases.letters.size() ? fetched : fullest.bases;
  anchors.search(bases, flanks);
  Tract tract{fullest.read,
              fullest.is_reverse,
              0,
              anchors.left.has_value(),
              anchors.right.has_value(),
              0,
              std::string(anchors.between(bases))};
  for (const Sighting& one : records) tract.haplotype = std::max(tract.haplotype, one.haplotype);
  tract.length = std::max<Position>(
      0, anchors.left && anchors.right ? *anchors.right - *anchors.left : anchors.inside.length());
  return tract;
}

}  // namespace

std::vector<Tract> tracts_of(std::vector<Sighting> sightings, const Flanks& flanks,
                             const std::function<Bases(const Sighting&)>& fetch) {
  std::map<std::pair<std::string, int>, std::size_t> numbers;
  std::vector<std::vector<Sighting>> reads;
  for (Sighting& seen : sightings) {
    const auto [entry, is_new] = numbers.try_emplace({seen.read, seen.mate}, reads.size());
    if (is_new) reads.emplace_back();
    reads[entry->second].push_back(std::move(seen));
  }
  std::vector<Tract> tracts(reads.size());
  std::ranges::transform(reads, tracts.begin(),
                         [&](const auto& records) { return tract_of(records, flanks, fetch); });
  return tracts;
}

}  // namespace dnaperiod::loci
