#pragma once

#include <array>
#include <cstddef>

#include "arrays/model.hpp"

namespace dnaperiod::arrays {

/// A number for each of two grades. Doubles hold sums of costs exactly, and any processor compares a pair of
/// them without a branch.
using Pair [[gnu::vector_size(2 * sizeof(double))]] = double;

static_assert(kGrades.size() % 2 == 0);
inline constexpr std::size_t kPairs = kGrades.size() / 2;

inline Pair both(Bits value) { return Pair{static_cast<double>(value), static_cast<double>(value)}; }
inline Pair greater(Pair a, Pair b) { return a > b ? a : b; }
inline Pair lesser(Pair a, Pair b) { return a < b ? a : b; }

/// What `of` gives for the grades of that pair.
template <typename Of>
Pair pair_of(std::size_t pair, const Of& of) {
  return Pair{static_cast<double>(of(kGrades[2 * pair])), static_cast<double>(of(kGrades[2 * pair + 1]))};
}

struct ByGrade {
  Pair pairs[kPairs]{};

  Bits at(std::size_t grade) const { return static_cast<Bits>(pairs[grade / 2][grade % 2]); }
};

}  // namespace dnaperiod::arrays
