// Monomers are taken in order of their bases. One that aligns with an earlier representative joins that one's
// family, and any other founds a family, and represents it. A monomer with many bases is a representative
// too, and joins all families that it aligns with. Small arrays do not, or chains of them would join
// anything.
#include "annotate/families.hpp"

#include <algorithm>
#include <functional>
#include <numeric>

#include "pipeline/ordered_pool.hpp"

namespace dnaperiod::annotate {
namespace {

constexpr units::Position kMostPercent = 20;
constexpr std::size_t kTries = 6;
/// Monomers are looked up among the earlier representatives in rounds of so many, side by side.
constexpr std::size_t kRound = 512;
constexpr std::size_t kInTask = 16;

class Clustering {
 public:
  explicit Clustering(const Survey& survey) : monomers_(survey.monomers), links_(monomers_.size()) {}

  /// Monomers must come in order.
  void add(std::span<const std::uint32_t> round, unsigned threads) {
    std::vector<std::vector<units::MonomerMatch>> matches;
    map_in_order(
        threads, round.size(), kInTask,
        [&](std::size_t i) { return index_.find(*monomers_[round[i]].codes, kTries); },
        [&](std::vector<units::MonomerMatch> found) { matches.push_back(std::move(found)); });
    units::MonomerIndex recent(kMostPercent);
    const std::size_t earlier = representatives_.size();
    for (std::size_t i = 0; i < round.size(); ++i) {
      const MonomerTally& monomer = monomers_[round[i]];
      const bool is_large = monomer.bases >= report::kLargeArray;
      if (matches[i].empty() || is_large) {
        for (const units::MonomerMatch& match : recent.find(*monomer.codes, kTries))
          matches[i].push_back({earlier + match.number, match.is_reverse, match.edits});
      }
      link(round[i], std::span(matches[i]).first(std::min(matches[i].size(), is_large ? kTries : 1)));
      if (!matches[i].empty() && !is_large) continue;
      representatives_.push_back(round[i]);
      recent.add(*monomer.codes);
      index_.add(*monomer.codes);
    }
  }

  struct Link {
    std::uint32_t monomer;
    bool is_reverse;
    std::size_t rank;  ///< of the monomer that it starts from
  };

  /// The monomer that founded its family.
  Link founder_of(std::uint32_t monomer) const {
    bool is_reverse = false;
    for (; links_[monomer].monomer != monomer; monomer = links_[monomer].monomer)
      is_reverse = is_reverse != links_[monomer].is_reverse;
    return {monomer, is_reverse, links_[monomer].rank};
  }

 private:
  void link(std::uint32_t monomer, std::span<const units::MonomerMatch> matches) {
    links_[monomer] = {monomer, false, taken_++};
    for (const units::MonomerMatch& match : matches) {
      Link earlier = founder_of(representatives_[match.number]);
      Link later = founder_of(monomer);
      if (earlier.rank > later.rank) std::swap(earlier, later);
      if (earlier.monomer != later.monomer)
        links_[later.monomer] = {earlier.monomer,
                                 (earlier.is_reverse != later.is_reverse) != match.is_reverse, later.rank};
    }
  }

  const std::vector<MonomerTally>& monomers_;
  std::vector<Link> links_;
  std::size_t taken_ = 0;
  std::vector<std::uint32_t> representatives_;
  units::MonomerIndex index_{kMostPercent};
};

Family row_of(MonomerTally total, const Survey& survey, const units::Library* library) {
  std::ranges::sort(total.records);
  Family family{{},
                std::nullopt,
                static_cast<std::uint32_t>(total.codes->size()),
                total.arrays,
                total.bases,
                fraction(total.bases, survey.bases),
                fraction(total.gc_bases, total.valid_bases),
                static_cast<std::uint64_t>(std::unique(total.records.begin(), total.records.end()) -
                                           total.records.begin()),
                units::letters_of(*total.codes)};
  if (const auto known = library != nullptr ? library->closest(*total.codes) : std::nullopt)
    family.name = library->name(known->number);
  return family;
}

}  // namespace

Families find_families(const Survey& survey, const units::Library* library, unsigned threads) {
  const std::vector<MonomerTally>& monomers = survey.monomers;
  std::vector<std::uint32_t> order(monomers.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, [&](std::uint32_t a, std::uint32_t b) {
    return std::tie(monomers[b].bases, *monomers[a].codes) < std::tie(monomers[a].bases, *monomers[b].codes);
  });
  Clustering clustering(survey);
  for (std::size_t first = 0; first < order.size(); first += kRound)
    clustering.add(std::span(order).subspan(first, std::min(kRound, order.size() - first)), threads);

  std::vector<MonomerTally> totals(monomers.size());
  std::vector<std::uint32_t> founders;
  for (const std::uint32_t number : order) {
    const std::uint32_t founder = clustering.founder_of(number).monomer;
    if (founder == number) founders.push_back(number);
    MonomerTally& total = totals[founder];
    total.codes = monomers[founder].codes;
    for (const auto amount :
         {&MonomerTally::arrays, &MonomerTally::bases, &MonomerTally::valid_bases, &MonomerTally::gc_bases})
      total.*amount += monomers[number].*amount;
    total.records.insert(total.records.end(), monomers[number].records.begin(),
                         monomers[number].records.end());
  }
  std::ranges::stable_sort(founders, std::greater(),
                           [&](std::uint32_t founder) { return totals[founder].bases; });

  Families families;
  std::vector<std::uint32_t> ranks(monomers.size());
  for (const std::uint32_t founder : founders) {
    ranks[founder] = static_cast<std::uint32_t>(families.list.size());
    families.list.push_back(row_of(std::move(totals[founder]), survey, library));
    families.list.back().family = "fam" + std::to_string(families.list.size());
  }
  for (std::uint32_t number = 0; number < monomers.size(); ++number) {
    const Clustering::Link link = clustering.founder_of(number);
    families.of_monomer.push_back({ranks[link.monomer], link.is_reverse});
  }
  return families;
}

}  // namespace dnaperiod::annotate
