#include "periods/totals.hpp"

#include <iterator>
#include <utility>

namespace dnaperiod {
namespace {

using Iterator = AmountsByPeriod::const_iterator;

/// Indels in reads shift a call by up to this many percent either way, in whole bases: periods under 50 stay
/// apart.
constexpr std::uint64_t kShiftPercent = 2;

/// The first of the heaviest stretches that are narrow enough for a group.
std::pair<Iterator, Iterator> heaviest_stretch(const AmountsByPeriod& amounts,
                                               std::uint64_t Amount::*weight) {
  std::pair best(amounts.begin(), std::next(amounts.begin()));
  std::uint64_t best_weight = 0;
  std::uint64_t sum = 0;
  auto last = amounts.begin();
  for (auto first = amounts.begin(); first != amounts.end(); ++first) {
    const std::uint64_t longest = first->first + 2 * (first->first * kShiftPercent / 100);
    for (; last != amounts.end() && last->first <= longest; ++last) sum += last->second.*weight;
    if (sum > best_weight) {
      best = {first, last};
      best_weight = sum;
    }
    sum -= first->second.*weight;
  }
  return best;
}

}  // namespace

void PeriodTotals::add_call(std::uint64_t length, std::uint32_t period, std::uint32_t monomer) {
  const Amount region{1, length};
  all += region;
  if (period != 0) {
    with_period += region;
    periods[period] += region;
  }
  if (monomer != 0) monomers[monomer] += region;
}

void PeriodTotals::merge(const PeriodTotals& other) {
  all += other.all;
  with_period += other.with_period;
  valid_bases += other.valid_bases;
  scored_tiles += other.scored_tiles;
  repeat_tiles += other.repeat_tiles;
  for (const auto& [period, amount] : other.periods) periods[period] += amount;
  for (const auto& [monomer, amount] : other.monomers) monomers[monomer] += amount;
}

std::vector<PeriodGroup> commonest(AmountsByPeriod amounts, std::uint64_t Amount::*weight,
                                   std::size_t count) {
  std::vector<PeriodGroup> groups;
  while (groups.size() < count && !amounts.empty()) {
    const auto [first, last] = heaviest_stretch(amounts, weight);
    Amount total;
    for (auto entry = first; entry != last; ++entry) total += entry->second;
    auto median = first;
    for (std::uint64_t seen = first->second.*weight; 2 * seen < total.*weight;)
      seen += (++median)->second.*weight;
    groups.push_back({median->first, first->first, std::prev(last)->first, total});
    amounts.erase(first, last);
  }
  return groups;
}

}  // namespace dnaperiod
