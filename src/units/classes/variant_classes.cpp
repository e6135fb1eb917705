#include "units/classes/variant_classes.hpp"

#include <algorithm>
#include <functional>
#include <numeric>

#include "arrays/model.hpp"
#include "units/classes/labeller.hpp"

namespace dnaperiod::units {
namespace {

using arrays::Bits;
using arrays::cost_of_one_in;

constexpr std::size_t kSample = 3000;
/// A class has at least one in so many copies.
constexpr std::size_t kRarest = 100;
constexpr std::size_t kSeeds = 120;
/// Of many variants that are tried, some save a few bits by chance.
constexpr Bits kClassCost = 8 * arrays::kBit;

/// One copy of each kind that is worth a try: the commonest kinds, and of equally common ones an even spread.
Members seeds_of(Copies copies) {
  Members order(copies.size());
  std::iota(order.begin(), order.end(), 0);
  const auto is_less = [&](std::uint32_t a, std::uint32_t b) {
    return std::ranges::lexicographical_compare(copies[a].symbols, copies[b].symbols);
  };
  std::ranges::stable_sort(order, is_less);
  std::vector<std::tuple<std::ptrdiff_t, std::uint32_t, std::uint32_t>> kinds;
  for (auto first = order.begin(); first != order.end();) {
    const auto last = std::upper_bound(first, order.end(), *first, is_less);
    kinds.emplace_back(first - last, *first * 0x9E3779B1U, *first);
    first = last;
  }
  std::ranges::sort(kinds);
  Members seeds;
  for (std::size_t i = 0; i < std::min(kinds.size(), kSeeds); ++i) seeds.push_back(std::get<2>(kinds[i]));
  return seeds;
}

class Search {
 public:
  Search(Copies copies, const Symbols& consensus)
      : copies_(copies), least_(std::max<std::size_t>(2, copies.size() / kRarest)) {
    Members all(copies.size());
    std::iota(all.begin(), all.end(), 0);
    model_.classes = {vote(copies, all, consensus)};
    labels_ = label(copies, model_);
  }

  void try_seed(std::uint32_t seed) {
    if (labels_[seed].distance == 0 || copies_.size() <= least_) return;
    const Symbols parent = model_.classes[labels_[seed].head];
    Symbols centre = vote(copies_, kin_of(seed, parent), parent);
    centre = vote(copies_, takers(centre), centre);
    const Members members = takers(centre);
    if (members.size() < least_ || saving(centre, members) <= 0) return;
    const auto number = static_cast<ClassNumber>(model_.classes.size());
    for (const std::uint32_t i : members)
      labels_[i] = {number, number, number, distance(copies_[i].symbols, centre)};
    model_.classes.push_back(std::move(centre));
  }

  /// Later classes may have taken most copies of an earlier one.
  Model finish() {
    std::vector<Members> members(model_.classes.size());
    for (std::uint32_t i = 0; i < labels_.size(); ++i) members[labels_[i].head].push_back(i);
    std::ranges::stable_sort(members, std::greater(), &Members::size);
    Model model;
    for (const Members& of_class : members) {
      if (of_class.empty() || (of_class.size() < least_ && !model.classes.empty())) break;
      model.classes.push_back(vote(copies_, of_class, model_.classes[labels_[of_class.front()].head]));
    }
    if (model.classes.empty()) return model_;
    model.noise = median_distance(labels_);
    return model;
  }

 private:
  /// The copies that share most of the seed's differences from its class.
  Members kin_of(std::uint32_t seed, const Symbols& parent) const {
    const Symbols own = vote(copies_, {seed}, parent);
    std::vector<std::pair<int, std::uint32_t>> ranked;
    for (std::uint32_t i = 0; i < copies_.size(); ++i)
      ranked.emplace_back(distance(copies_[i].symbols, own) - labels_[i].distance, i);
    std::ranges::nth_element(ranked, ranked.begin() + least_);
    Members kin;
    for (std::size_t i = 0; i < least_; ++i) kin.push_back(ranked[i].second);
    std::ranges::sort(kin);
    return kin;
  }

  Members takers(const Symbols& centre) const {
    Members members;
    for (std::uint32_t i = 0; i < copies_.size(); ++i) {
      if (distance(copies_[i].symbols, centre) < labels_[i].distance) members.push_back(i);
    }
    return members;
  }

  Bits saving(const Symbols& centre, const Members& members) const {
    Position spared = 0;
    for (const std::uint32_t i : members)
      spared += labels_[i].distance - distance(copies_[i].symbols, centre);
    Position edits = 1 - spared;
    for (const Label& label : labels_) edits += label.distance;
    const Position choices = 3 * std::ssize(centre);
    const Bits of_edit = cost_of_one_in(choices * std::ssize(copies_)) - cost_of_one_in(edits);
    const Bits of_name = cost_of_one_in(std::ssize(copies_)) - cost_of_one_in(std::ssize(members));
    return spared * of_edit - std::ssize(members) * of_name - kClassCost -
           nearest(centre, model_.classes).second * cost_of_one_in(choices);
  }

  Copies copies_;
  std::size_t least_;
  Model model_;
  Labels labels_;
};

}  // namespace

Model variant_classes(Copies copies, const Symbols& consensus) {
  const std::vector<Copy> some = sample(copies, kSample, 1);
  Search search(some, consensus);
  for (const std::uint32_t seed : seeds_of(some)) search.try_seed(seed);
  return search.finish();
}

}  // namespace dnaperiod::units
