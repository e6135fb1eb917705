// The classes of a set of monomers, and the order in which they follow each other.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "units/monomers/copy.hpp"

namespace dnaperiod::units {

using ClassNumber = std::uint16_t;
/// The labeller has nine bits for a class.
inline constexpr std::size_t kMostClasses = 512;
inline constexpr ClassNumber kNoClass = UINT16_MAX;

struct Model {
  std::vector<Symbols> classes;
  /// The class that each usually follows. Empty where there is no order.
  std::vector<ClassNumber> previous;
  /// So many classes, from the first, make up the higher-order unit. 0 where there is none.
  std::size_t cycle = 0;
  /// The median distance of the copies from their classes.
  int noise = 0;

  int columns() const { return static_cast<int>(classes.front().size()); }
  /// Variants of one class are closer than this.
  int subtype() const { return std::max(2, columns() / 20); }
  /// A copy that is so far from a class is not of it.
  int far() const { return 2 * noise + subtype(); }
  /// Whether `b` after `a` is what the order expects.
  bool follows(ClassNumber a, ClassNumber b) const { return previous[b] == a; }

  /// Makes these the unit, and the only classes.
  void set_cycle(std::vector<Symbols> in_order) {
    classes = std::move(in_order);
    cycle = classes.size();
    previous.resize(cycle);
    for (std::size_t i = 0; i < cycle; ++i) previous[i] = static_cast<ClassNumber>((i + cycle - 1) % cycle);
  }
};

/// What a copy is. A hybrid begins as one class and ends as another.
struct Label {
  ClassNumber head = 0;
  ClassNumber tail = 0;
  ClassNumber main = 0;  ///< that of most of its columns
  int distance = 0;

  bool is_hybrid() const { return head != tail; }
};

using Labels = std::vector<Label>;

inline int median_distance(const Labels& labels) {
  std::vector<int> distances;
  for (const Label& label : labels) distances.push_back(label.distance);
  if (distances.empty()) return 0;
  std::ranges::nth_element(distances, distances.begin() + std::ssize(distances) / 2);
  return distances[distances.size() / 2];
}

}  // namespace dnaperiod::units
