#include "units/monomers/copy.hpp"

#include <algorithm>
#include <array>

namespace dnaperiod::units {

Members voters_among(const Members& members) {
  constexpr std::size_t kMostVoters = 250;  // their count fits a byte
  Members voters(std::min(members.size(), kMostVoters));
  for (std::size_t i = 0; i < voters.size(); ++i) voters[i] = members[i * members.size() / voters.size()];
  return voters;
}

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
  for (const std::uint32_t voter : voters_among(members)) {
    for (std::size_t i = 0; i < counts.size(); ++i) ++counts[i][copies[voter].symbols[i]];
  }
  Symbols winners = otherwise;
  for (std::size_t i = 0; i < counts.size(); ++i) {
    for (Symbol symbol = 0; symbol < kNothing; ++symbol) {
      if (counts[i][symbol] > counts[i][winners[i]]) winners[i] = symbol;
    }
  }
  return winners;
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
