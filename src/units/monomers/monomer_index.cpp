#include "units/monomers/monomer_index.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>
#include <tuple>
#include <utility>

#include "arrays/model.hpp"
#include "units/monomers/edit_distance.hpp"

namespace dnaperiod::units {
namespace {

constexpr std::size_t kMostPlaces = 8;
constexpr Position kLongestKmer = 11;
/// Up to this length, only equal monomers match. Each further edit needs so many bases more.
constexpr Position kExactLength = 10;
constexpr Position kBasesPerEdit = 3;
/// A monomer must share a k-mer more for so many bases, up to a few.
constexpr Position kBasesPerHit = 200;
constexpr Position kAmpleHits = 4;
/// A hit is followed no further.
constexpr Position kLongLead = 32;

/// Two classes for each doubling of the length.
Position size_class(Position length) { return 2 * arrays::cost_of_one_in(length) / arrays::kBit; }

/// Calls visit(key, phase) for the k-mers of a ring. The larger the class of size, the longer they are, and
/// the fewer of them are needed.
template <typename Visit>
void for_each_key(const Unit& ring, Position size, const Visit& visit) {
  const Position k = std::clamp<Position>(size / 2 + 4, 7, kLongestKmer);
  const std::uint32_t most_hash = UINT32_MAX >> std::clamp<Position>(size / 2 - 6, 0, 5);
  const Position length = std::ssize(ring);
  if (length == 0) return;
  std::uint64_t kmer = 0;
  for (Position i = 0; i < length + k - 1; ++i) {
    kmer = (kmer << 2 | (ring[i < length ? i : i % length] & 3U)) & ((std::uint64_t{1} << 2 * k) - 1);
    if (i + 1 >= k && static_cast<std::uint32_t>(kmer * 0x9E3779B1U) <= most_hash)
      visit(static_cast<std::uint32_t>((size + 1) << 2 * kLongestKmer | kmer), i + 1 - k);
  }
}

Position common_length(const Unit& a, std::size_t in_a, const Unit& b, std::size_t in_b) {
  Position length = 0;
  for (; length < kLongLead && a[in_a] == b[in_b]; ++length) {
    if (++in_a == a.size()) in_a = 0;
    if (++in_b == b.size()) in_b = 0;
  }
  return length;
}

}  // namespace

Position MonomerIndex::most_edits(Position length) const {
  return std::clamp<Position>((length - kExactLength) / kBasesPerEdit, 0, length * most_percent_ / 100);
}

void MonomerIndex::put(Place place) {
  std::size_t slot = first_slot(place.key);
  for (std::size_t alike = 0; slots_[slot].key != 0; slot = (slot + 1) & (slots_.size() - 1)) {
    if (slots_[slot].key == place.key && (slots_[slot].number == place.number || ++alike == kMostPlaces))
      return;
  }
  slots_[slot] = place;
  ++places_;
}

/// Nearly every look at a slot is a cache miss, so all are asked for first.
std::vector<MonomerIndex::Key> MonomerIndex::keys_of(const Unit& ring, Position size) const {
  std::vector<Key> keys;
  keys.reserve(ring.size());
  for_each_key(ring, size, [&](std::uint32_t key, Position phase) {
    if (!slots_.empty()) __builtin_prefetch(&slots_[first_slot(key)]);
    keys.emplace_back(key, phase);
  });
  return keys;
}

void MonomerIndex::add(Unit monomer) {
  const auto number = static_cast<std::uint32_t>(monomers_.size());
  for (const auto& [key, phase] : keys_of(monomer, size_class(std::ssize(monomer)))) {
    if (2 * places_ >= slots_.size()) {
      places_ = 0;
      for (const Place place :
           std::exchange(slots_, std::vector<Place>(std::max<std::size_t>(256, 2 * slots_.size())))) {
        if (place.key != 0) put(place);
      }
    }
    put({key, number, phase});
  }
  monomers_.push_back(std::move(monomer));
}

void MonomerIndex::gather(const Unit& ring, bool is_reverse, Position size, std::vector<Hit>& hits) const {
  if (slots_.empty()) return;
  for (const auto& [key, phase] : keys_of(ring, size)) {
    for (std::size_t slot = first_slot(key); slots_[slot].key != 0; slot = (slot + 1) & (slots_.size() - 1)) {
      if (slots_[slot].key == key)
        hits.push_back({2 * slots_[slot].number + std::uint32_t{is_reverse}, phase, slots_[slot].phase});
    }
  }
}

/// In a large index most hits are chance, and too many to sort. This keeps those of the monomers with most,
/// and a few that share their count.
void MonomerIndex::drop_stray_hits(std::vector<Hit>& hits, std::size_t tries) {
  constexpr std::size_t kFew = 100;
  if (hits.size() < kFew) return;
  std::vector<std::uint8_t> counts(std::bit_ceil(8 * hits.size()));
  const auto count_of = [&](const Hit& hit) -> std::uint8_t& {
    return counts[hit.candidate & (counts.size() - 1)];
  };
  std::array<std::size_t, UINT8_MAX + 1> reaching{};
  for (const Hit& hit : hits) {
    if (count_of(hit) < UINT8_MAX) ++reaching[++count_of(hit)];
  }
  std::size_t least = UINT8_MAX;
  while (least > 1 && reaching[least] < tries) --least;
  std::erase_if(hits, [&](const Hit& hit) { return count_of(hit) < least; });
}

/// Both rings are opened at the hit from which they go on alike for longest.
Position MonomerIndex::edits_from(const Unit& ring, std::span<const Hit> hits, Position limit) const {
  const Unit& other = monomers_[hits.front().candidate / 2];
  if (std::abs(std::ssize(ring) - std::ssize(other)) > limit) return limit + 1;
  Hit best = hits.front();
  Position longest = 0;
  for (std::size_t i = 0; i < hits.size() && longest < kLongLead; ++i) {
    const Position length = common_length(ring, hits[i].own_phase, other, hits[i].other_phase);
    if (length > longest) best = hits[i];
    longest = std::max(longest, length);
  }
  return edit_distance_if_even(arrays::rotated(ring, best.own_phase),
                               arrays::rotated(other, best.other_phase), limit);
}

std::vector<MonomerMatch> MonomerIndex::find(const Unit& monomer, std::size_t tries) const {
  const Position length = std::ssize(monomer);
  const std::array strands{monomer, arrays::reverse_complement(monomer)};
  std::vector<Hit> hits;
  const Position slack = most_edits(length);
  for (Position size = size_class(length - slack); size <= size_class(length + slack); ++size) {
    gather(strands[0], false, size, hits);
    gather(strands[1], true, size, hits);
  }
  drop_stray_hits(hits, tries);
  std::ranges::stable_sort(hits, {}, &Hit::candidate);
  std::vector<std::span<const Hit>> candidates;
  for (auto first = hits.begin(); first != hits.end(); first += std::ssize(candidates.back()))
    candidates.emplace_back(first, std::find_if(first, hits.end(), [&](const Hit& hit) {
                              return hit.candidate != first->candidate;
                            }));
  const auto tried = candidates.begin() + std::min(tries, candidates.size());
  std::ranges::partial_sort(candidates, tried, {}, [](std::span<const Hit> own) {
    return std::pair(-std::ssize(own), own.front().candidate);
  });
  candidates.erase(tried, candidates.end());

  std::vector<MonomerMatch> matches;
  for (const std::span<const Hit> own : candidates) {
    const std::uint32_t candidate = own.front().candidate;
    const Position limit = most_edits(std::min(length, std::ssize(monomers_[candidate / 2])));
    // One k-mer in a long monomer is chance, and a failing alignment is slow.
    if (std::ssize(own) < std::min<Position>(1 + length / kBasesPerHit, kAmpleHits)) continue;
    const Position edits = edits_from(strands[candidate % 2], own, limit);
    if (edits <= limit) matches.push_back({candidate / 2, candidate % 2 == 1, edits});
  }
  std::ranges::sort(matches, {}, [](const MonomerMatch& match) {
    return std::tuple(match.edits, match.number, match.is_reverse);
  });
  return matches;
}

}  // namespace dnaperiod::units
