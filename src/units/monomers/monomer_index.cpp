#include "units/monomers/monomer_index.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <tuple>

#include "arrays/model.hpp"
#include "units/monomers/edit_distance.hpp"

namespace dnaperiod::units {
namespace {

constexpr std::size_t kMostPlaces = 24;
/// Up to this length, only equal monomers match. Each further edit needs so many bases more.
constexpr Position kExactLength = 10;
constexpr Position kBasesPerEdit = 3;
/// A lead is followed no further.
constexpr Position kLongLead = 32;

/// Two classes for each doubling of the length.
Position size_class(Position length) { return 2 * arrays::cost_of_one_in(length) / arrays::kBit; }

/// Calls visit(key, phase) for each k-mer of a ring. k grows with the class of size.
template <typename Visit>
void for_each_key(const Unit& ring, Position size, const Visit& visit) {
  const Position k = std::clamp<Position>(size / 2 + 3, 7, 12);
  const Position length = std::ssize(ring);
  std::uint64_t kmer = 0;
  for (Position i = 0; i < length + k - 1; ++i) {
    kmer = (kmer << 2 | (ring[i < length ? i : i % length] & 3U)) & ((std::uint64_t{1} << 2 * k) - 1);
    if (i + 1 >= k) visit(static_cast<std::uint64_t>(size) << 32 | kmer, i + 1 - k);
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

void MonomerIndex::add(Unit monomer) {
  const auto number = static_cast<std::uint32_t>(monomers_.size());
  for_each_key(monomer, size_class(std::ssize(monomer)), [&](std::uint64_t key, Position phase) {
    std::vector<Place>& places = places_[key];
    if (places.size() < kMostPlaces && (places.empty() || places.back().number != number))
      places.push_back({number, static_cast<std::uint32_t>(phase)});
  });
  monomers_.push_back(std::move(monomer));
}

void MonomerIndex::gather(const Unit& ring, bool is_reverse, Position size, Leads& leads) const {
  for_each_key(ring, size, [&](std::uint64_t key, Position phase) {
    const auto found = places_.find(key);
    if (found == places_.end()) return;
    for (const Place place : found->second) {
      Lead& lead = leads[2 * std::uint64_t{place.number} + std::uint64_t{is_reverse}];
      ++lead.kmers;
      if (lead.length == kLongLead) continue;
      const Position length = common_length(ring, phase, monomers_[place.number], place.phase);
      if (length > lead.length) lead = {lead.kmers, length, phase, place.phase};
    }
  });
}

std::vector<MonomerMatch> MonomerIndex::find(const Unit& monomer, std::size_t tries) const {
  const Position length = std::ssize(monomer);
  const std::array strands{monomer, arrays::reverse_complement(monomer)};
  Leads leads;
  const Position slack = most_edits(length);
  for (Position size = size_class(length - slack); size <= size_class(length + slack); ++size) {
    gather(strands[0], false, size, leads);
    gather(strands[1], true, size, leads);
  }
  std::vector<std::pair<std::uint64_t, Lead>> ranked(leads.begin(), leads.end());
  const auto tried = ranked.begin() + std::min(tries, ranked.size());
  std::ranges::partial_sort(ranked, tried, [](const auto& a, const auto& b) {
    return std::tie(b.second.kmers, a.first) < std::tie(a.second.kmers, b.first);
  });
  ranked.erase(tried, ranked.end());

  std::vector<MonomerMatch> matches;
  for (const auto& [key, lead] : ranked) {
    const Unit& other = monomers_[key / 2];
    const Position limit = most_edits(std::min(length, std::ssize(other)));
    const Position edits = edit_distance(arrays::rotated(strands[key % 2], lead.own_phase),
                                         arrays::rotated(other, lead.other_phase), limit);
    if (edits <= limit) matches.push_back({key / 2, key % 2 == 1, edits});
  }
  std::ranges::sort(matches, {}, [](const MonomerMatch& match) {
    return std::tuple(match.edits, match.number, match.is_reverse);
  });
  return matches;
}

}  // namespace dnaperiod::units
