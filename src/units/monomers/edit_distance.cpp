// For each count of edits, the furthest that each diagonal gets. Diagonal d pairs a[i] with b[i + d].
#include "units/monomers/edit_distance.hpp"

#include <algorithm>
#include <cstdlib>
#include <vector>

namespace dnaperiod::units {
namespace {

/// A diagonal that is this far behind the best is given up, which keeps long texts from taking quadratic
/// time.
constexpr std::int64_t kMostBehind = 400;
constexpr std::int64_t kNowhere = INT32_MIN;

}  // namespace

std::int64_t edit_distance(std::string_view a, std::string_view b, std::int64_t limit) {
  const std::int64_t rows = std::ssize(a);
  const std::int64_t columns = std::ssize(b);
  if (std::abs(columns - rows) > limit) return limit + 1;
  const auto slide = [&](std::int64_t row, std::int64_t diagonal) {
    const std::int64_t end = std::min(rows, columns - diagonal);
    row = std::min(row, end);
    while (row < end && a[row] == b[row + diagonal]) ++row;
    return row;
  };
  std::vector<std::int64_t> reach{slide(0, 0)};
  std::vector<std::int64_t> next;
  std::int64_t first = 0;  // the diagonal of reach[0]
  const auto at = [&](std::int64_t diagonal) {
    return diagonal < first || diagonal >= first + std::ssize(reach) ? kNowhere : reach[diagonal - first];
  };
  const auto left = [&](std::int64_t row, std::int64_t diagonal) {
    return rows + columns - 2 * row - diagonal;
  };
  for (std::int64_t edits = 0; edits <= limit; ++edits) {
    if (at(columns - rows) == rows) return edits;
    std::int64_t from = std::max(first - 1, -rows);
    const std::int64_t to = std::min(first + std::ssize(reach), columns);
    std::int64_t least_left = rows + columns;
    next.clear();
    for (std::int64_t d = from; d <= to; ++d) {
      next.push_back(slide(std::max({at(d) + 1, at(d + 1) + 1, at(d - 1)}), d));
      least_left = std::min(least_left, left(next.back(), d));
    }
    while (left(next.back(), from + std::ssize(next) - 1) > least_left + kMostBehind) next.pop_back();
    auto kept = next.begin();
    for (; left(*kept, from) > least_left + kMostBehind; ++from) ++kept;
    reach.assign(kept, next.end());
    first = from;
  }
  return limit + 1;
}

}  // namespace dnaperiod::units
