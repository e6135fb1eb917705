#include "units/monomers/copy.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <string_view>

namespace dnaperiod::units {
namespace {

/// More voters seldom change a majority.
constexpr std::size_t kMostVoters = 250;

template <typename Visit>
void for_each_voter(Copies copies, const Members& members, const Visit& visit) {
  const std::size_t voters = std::min(members.size(), kMostVoters);
  for (std::size_t i = 0; i < voters; ++i) visit(copies[members[i * members.size() / voters]]);
}

}  // namespace

int distance(std::span<const Symbol> copy, std::span<const Symbol> of_class) {
  constexpr std::size_t kStretch = 240;  // whose count fits a byte, so that a vector takes many columns
  int total = 0;
  for (std::size_t start = 0; start < copy.size(); start += kStretch) {
    std::uint8_t count = 0;
    for (std::size_t i = start, end = std::min(copy.size(), start + kStretch); i < end; ++i)
      count += static_cast<std::uint8_t>(int{copy[i] != of_class[i]} & int{copy[i] != kNothing});
    total += count;
  }
  return total;
}

std::pair<std::size_t, int> nearest(std::span<const Symbol> copy, std::span<const Symbols> classes) {
  std::pair<std::size_t, int> best{0, INT32_MAX};
  for (std::size_t i = 0; i < classes.size(); ++i) {
    if (const int edits = distance(copy, classes[i]); edits < best.second) best = {i, edits};
  }
  return best;
}

Symbols vote(Copies copies, const Members& members, const Symbols& otherwise) {
  std::vector<std::array<std::uint8_t, kNothing + 1>> counts(otherwise.size());
  for_each_voter(copies, members, [&](const Copy& copy) {
    for (std::size_t i = 0; i < counts.size(); ++i) ++counts[i][copy.symbols[i]];
  });
  Symbols winners = otherwise;
  for (std::size_t i = 0; i < counts.size(); ++i) {
    for (Symbol symbol = 0; symbol < kNothing; ++symbol) {
      if (counts[i][symbol] > counts[i][winners[i]]) winners[i] = symbol;
    }
  }
  return winners;
}

Unit spell(Copies copies, const Members& members, const Symbols& symbols,
           std::vector<std::uint32_t>& starts) {
  Unit codes;
  starts.clear();
  for (std::size_t i = 0; i < symbols.size(); ++i) {
    starts.push_back(static_cast<std::uint32_t>(codes.size()));
    if (symbols[i] < kGap) codes += static_cast<char>(symbols[i]);
    if (symbols[i] < kInsertionAfter) continue;
    std::map<std::string_view, int> counts;
    for_each_voter(copies, members, [&](const Copy& copy) {
      if (copy.symbols[i] == symbols[i])
        ++counts[std::string_view(*copy.text).substr(copy.starts[i], copy.starts[i + 1] - copy.starts[i])];
    });
    const auto best = std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; });
    if (best != counts.end()) codes += best->first;
  }
  starts.push_back(static_cast<std::uint32_t>(codes.size()));
  return codes;
}

std::vector<Copy> sample(Copies copies, std::size_t most, std::size_t stretch) {
  if (copies.size() <= most) return {copies.begin(), copies.end()};
  std::vector<Copy> chosen;
  const std::size_t stretches = most / stretch;
  for (std::size_t i = 0; i < stretches; ++i) {
    for (Copy copy : copies.subspan(i * copies.size() / stretches, stretch)) {
      copy.run += static_cast<std::uint32_t>(i);
      chosen.push_back(copy);
    }
  }
  return chosen;
}

}  // namespace dnaperiod::units
