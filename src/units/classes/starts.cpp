#include "units/classes/starts.hpp"

#include <algorithm>
#include <set>
#include <tuple>

namespace dnaperiod::units {
namespace {

/// The phase of the consensus is the same in every sample, so another must be better by this much.
constexpr int kLeastGain = 2;
constexpr std::size_t kMostWords = 200;
/// A unit whose first or last class is missing weighs as much as so many that have both.
constexpr int kException = 3;

/// Marks the columns at which a copy can change from one class to another, with `most` differences or fewer.
void mark_joints(const Copy& copy, const Symbols& head, const Symbols& tail, int most,
                 std::vector<bool>& marks) {
  int edits = distance(copy.symbols, tail);
  for (std::size_t i = 0; i < marks.size(); ++i) {
    if (edits <= most) marks[i] = true;
    edits += int{differs(copy.symbols[i], head[i])} - int{differs(copy.symbols[i], tail[i])};
  }
}

}  // namespace

Position plainest_phase(Copies copies, const Labels& labels, const Model& model,
                        std::span<const Position> ends) {
  std::vector<int> votes(model.columns());
  for (const Position end : ends) ++votes[end];
  std::set<std::pair<std::size_t, std::size_t>> seen;
  const auto of = [&](std::size_t number) -> const Symbols& { return model.classes[number % model.cycle]; };
  for (std::size_t i = 1; i < copies.size(); ++i) {
    const Label& here = labels[i];
    const Label& before = labels[i - 1];
    const std::size_t from = here.is_hybrid() ? here.head : (before.tail + 1U) % model.cycle;
    if (std::max({before.tail, here.head, here.tail}) >= model.cycle || copies[i - 1].run != copies[i].run ||
        from == here.tail || !seen.emplace(from, here.tail).second)
      continue;
    std::vector<bool> marks(votes.size());
    mark_joints(copies[i], of(from), of(here.tail), here.distance, marks);
    if (!here.is_hybrid())
      mark_joints(copies[i - 1], of(before.tail), of(model.previous[here.head]), before.distance, marks);
    for (std::size_t column = 0; column < votes.size(); ++column) votes[column] += int{marks[column]};
  }
  const auto best = std::ranges::max_element(votes);
  const bool is_clear = *best >= votes[0] + kLeastGain && 2 * *best >= std::ssize(seen) + std::ssize(ends);
  return is_clear ? best - votes.begin() : 0;
}

Position plainest_phase(Copies copies, std::span<const Position> ends) {
  if (copies.empty()) return 0;
  const std::size_t columns = copies.front().symbols.size();
  // A word's hash is a sum over its columns, so moving the start takes one column from the next copy.
  const auto hash = [](std::size_t column, Symbol symbol) {
    const std::uint64_t mixed = (column << 8 | symbol) * 0x9E3779B97F4A7C15;
    return (mixed ^ mixed >> 29) * 0x9E3779B97F4A7C15;
  };
  Members firsts;
  std::vector<std::uint64_t> words;
  for (std::uint32_t i = 0; i + 1 < copies.size() && firsts.size() < kMostWords; ++i) {
    if (copies[i].symbols.data() + columns != copies[i + 1].symbols.data() ||
        copies[i].symbols.front() == kNothing || copies[i + 1].symbols.back() == kNothing)
      continue;
    firsts.push_back(i);
    words.push_back(0);
    for (std::size_t c = 0; c < columns; ++c) words.back() += hash(c, copies[i].symbols[c]);
  }
  std::vector<std::ptrdiff_t> kinds;
  for (std::size_t c = 0; c < columns; ++c) {
    std::vector<std::uint64_t> sorted = words;
    std::ranges::sort(sorted);
    const std::ptrdiff_t partial = std::ssize(ends) - std::ranges::count(ends, c);
    kinds.push_back(std::unique(sorted.begin(), sorted.end()) - sorted.begin() + partial);
    for (std::size_t i = 0; i < words.size(); ++i)
      words[i] += hash(c, copies[firsts[i] + 1].symbols[c]) - hash(c, copies[firsts[i]].symbols[c]);
  }
  const auto best = std::ranges::min_element(kinds);
  return *best + kLeastGain <= kinds[0] && 4 * *best <= 3 * kinds[0] ? best - kinds.begin() : 0;
}

ClassNumber surest_start(Copies copies, const Labels& labels, const Model& model) {
  const std::size_t cycle = model.cycle;
  std::vector<int> sureness(cycle);
  std::vector<int> array_ends(cycle);
  // These count for the link that leads to a class, and for the one that leaves it.
  const auto before = [&](std::vector<int>& sums, ClassNumber number, int amount) {
    if (number < cycle) sums[number] += amount;
  };
  const auto after = [&](std::vector<int>& sums, ClassNumber number, int amount) {
    if (number < cycle) sums[(number + 1) % cycle] += amount;
  };
  for (std::size_t i = 0; i < copies.size(); ++i) {
    const Label& here = labels[i];
    if (here.is_hybrid()) {
      before(sureness, here.head, -1);
      after(sureness, here.tail, -1);
    }
    if (i + 1 == copies.size() || copies[i + 1].run != copies[i].run) after(array_ends, here.tail, 1);
    if (i == 0 || copies[i - 1].run != copies[i].run) {
      before(array_ends, here.head, 1);
      before(sureness, here.head, 1);
    } else if (model.follows(labels[i - 1].tail, here.head) && here.head < cycle) {
      before(sureness, here.head, 1);
    } else {
      before(sureness, here.head, -kException);
      after(sureness, labels[i - 1].tail, -kException);
    }
  }
  std::size_t best = 0;
  for (std::size_t i = 1; i < cycle; ++i) {
    if (std::tie(sureness[i], array_ends[i], model.classes[best]) >
        std::tie(sureness[best], array_ends[best], model.classes[i]))
      best = i;
  }
  return static_cast<ClassNumber>(best);
}

}  // namespace dnaperiod::units
