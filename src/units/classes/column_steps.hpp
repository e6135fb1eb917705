// The labeller's steps through the columns of one copy, for all classes at once.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "units/classes/model.hpp"

namespace dnaperiod::units {

/// A cost above the best of the step before, and under it the number of its class. So one minimum finds the
/// best cost and its class.
using Score = std::int16_t;
inline constexpr int kEdit = static_cast<int>(kMostClasses);

/// The states are a multiple of this, the lanes of a vector. Most units have no use for more.
inline constexpr std::size_t kStatesAtOnce = 16;

struct ColumnSteps {
  const Score* table;       ///< the classes' symbols, by column and then by state
  std::span<Score> scores;  ///< by state
  int jump;                 ///< the edits that a change of class costs
};

/// `bests` starts with the best score so far, and gets the best after each column.
void take_columns(const ColumnSteps& steps, std::span<const Symbol> symbols, Score* bests);

}  // namespace dnaperiod::units
