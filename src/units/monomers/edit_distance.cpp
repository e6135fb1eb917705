// For each count of edits, the furthest that each diagonal gets. Diagonal d pairs a[i] with b[i + d].
#include "units/monomers/edit_distance.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>
#include <cstring>

namespace dnaperiod::units {
namespace {

/// A diagonal that is this far behind the best is given up, which keeps long texts from taking quadratic
/// time.
constexpr std::int64_t kMostBehind = 400;

struct Front {
  std::int64_t first = 0;  ///< the diagonal of rows[0]
  std::vector<std::int64_t> rows;
  std::int64_t furthest = 0;  ///< in both texts together

  std::int64_t end() const { return first + std::ssize(rows); }
  std::int64_t at(std::int64_t diagonal) const {
    return diagonal < first || diagonal >= end() ? INT32_MIN : rows[diagonal - first];
  }
};

struct Texts {
  std::string_view a;
  std::string_view b;

  std::int64_t slide(std::int64_t row, std::int64_t diagonal) const {
    const std::int64_t end = std::min(std::ssize(a), std::ssize(b) - diagonal);
    row = std::min(row, end);
    for (std::array<std::uint64_t, 2> eight{}; row + 8 <= end; row += 8) {
      std::memcpy(eight.data(), &a[row], 8);
      std::memcpy(&eight[1], &b[row + diagonal], 8);
      if (eight[0] != eight[1]) return row + std::countr_zero(eight[0] ^ eight[1]) / 8;
    }
    while (row < end && a[row] == b[row + diagonal]) ++row;
    return row;
  }

  bool is_done(const Front& front) const { return front.at(std::ssize(b) - std::ssize(a)) == std::ssize(a); }

  void advance(const Front& front, Front& next) const {
    next.first = std::max(front.first - 1, -std::ssize(a));
    next.rows.resize(std::min(front.end(), std::ssize(b)) + 1 - next.first);
    std::int64_t furthest = 0;
    std::int64_t below = front.at(next.first - 1);
    std::int64_t here = front.at(next.first);
    for (std::int64_t d = next.first; std::int64_t & row : next.rows) {
      const std::int64_t above = front.at(d + 1);
      row = slide(std::max(std::max(here, above) + 1, below), d);
      furthest = std::max(furthest, 2 * row + d++);
      below = here;
      here = above;
    }
    next.furthest = furthest;
    const auto is_behind = [&](std::int64_t d) { return 2 * next.at(d) + d < furthest - kMostBehind; };
    while (is_behind(next.end() - 1)) next.rows.pop_back();
    std::int64_t kept = next.first;
    while (is_behind(kept)) ++kept;
    next.rows.erase(next.rows.begin(), next.rows.begin() + (kept - next.first));
    next.first = kept;
  }
};

template <typename IsHopeless>
std::int64_t count_edits(std::string_view a, std::string_view b, std::int64_t limit,
                         const IsHopeless& is_hopeless) {
  if (std::abs(std::ssize(a) - std::ssize(b)) > limit) return limit + 1;
  const Texts texts{a, b};
  Front front{0, {texts.slide(0, 0)}};
  Front next;
  std::int64_t edits = 0;
  for (; edits <= limit && !texts.is_done(front); ++edits) {
    texts.advance(front, next);
    std::swap(front, next);
    if (is_hopeless(edits, front.furthest)) return limit + 1;
  }
  return edits;
}

}  // namespace

std::int64_t edit_distance(std::string_view a, std::string_view b, std::int64_t limit) {
  return count_edits(a, b, limit, [](std::int64_t /*edits*/, std::int64_t /*passed*/) { return false; });
}

std::int64_t edit_distance_if_even(std::string_view a, std::string_view b, std::int64_t limit) {
  const std::int64_t grace = 6 + limit / 16;
  const std::int64_t length = std::ssize(a) + std::ssize(b);
  return count_edits(a, b, limit, [&](std::int64_t edits, std::int64_t passed) {
    return (edits - grace) * length > limit * passed;
  });
}

std::vector<std::uint32_t> paired_positions(std::string_view a, std::string_view b) {
  const Texts texts{a, b};
  std::vector<Front> fronts{{0, {texts.slide(0, 0)}}};
  while (!texts.is_done(fronts.back())) {
    fronts.emplace_back();
    texts.advance(fronts[fronts.size() - 2], fronts.back());
  }
  std::vector<std::uint32_t> positions(b.size() + 1);
  std::int64_t row = std::ssize(a);
  std::int64_t column = std::ssize(b);
  positions[column] = static_cast<std::uint32_t>(row);
  for (fronts.pop_back(); column > 0; positions[column] = static_cast<std::uint32_t>(row)) {
    // An edit is taken back as soon as the front before reaches its start.
    const auto reaches = [&](std::int64_t i, std::int64_t j) {
      return !fronts.empty() && i >= 0 && fronts.back().at(j - i) >= i;
    };
    for (; reaches(row - 1, column); --row) fronts.pop_back();
    const bool is_deleted = row == 0 || reaches(row, column - 1);
    if (!fronts.empty() && (is_deleted || reaches(row - 1, column - 1))) fronts.pop_back();
    row -= std::int64_t{!is_deleted};
    --column;
  }
  positions[0] = 0;
  return positions;
}

}  // namespace dnaperiod::units
