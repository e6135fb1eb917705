// Rows must not depend on the strand, on where the input starts, or on a filter.
#include <gtest/gtest.h>

#include <algorithm>
#include <string>
#include <vector>

#include "tests/arrays/found_arrays.hpp"
#include "tests/arrays/landscape.hpp"

namespace dnaperiod::testing {
namespace {

constexpr ArraySettings kAll{.min_length = kShortestArray};

/// What the other strand must have too.
auto mirrored(const TandemArray& row, std::size_t length, bool is_reverse) {
  return std::tuple(is_reverse ? length - row.end : row.start, row.length(), row.period, row.monomer,
                    row.identity, row.score, row.motif);
}

TEST(Steadiness, TheOtherStrandGetsTheMirroredRows) {
  const std::string letters = landscape(3 * piece_length() / 2);
  const std::vector<TandemArray> forward = arrays_of(letters, kAll);
  std::vector<TandemArray> reverse = arrays_of(reverse_complement(letters), kAll);
  std::ranges::reverse(reverse);
  ASSERT_GT(forward.size(), 1000);
  ASSERT_EQ(forward.size(), reverse.size());
  for (std::size_t i = 0; i < forward.size(); ++i) {
    ASSERT_EQ(mirrored(forward[i], letters.size(), false), mirrored(reverse[i], letters.size(), true));
    const std::string twice = forward[i].consensus + forward[i].consensus;
    ASSERT_NE(twice.find(reverse_complement(reverse[i].consensus)), std::string::npos);
  }
}

TEST(Steadiness, NoRowDependsOnABorderOfPieces) {
  const std::string letters = landscape(150'000);
  const std::vector<TandemArray> alone = arrays_of(letters, kAll);
  for (std::size_t before_border = 1; before_border < letters.size(); before_border += 7919) {
    const std::size_t shift = piece_length() - before_border;
    std::vector<TandemArray> rows = arrays_of(std::string(shift, 'N') + letters, kAll);
    for (TandemArray& row : rows) {
      row.start -= shift;
      row.end -= shift;
    }
    ASSERT_EQ(rows, alone) << before_border;
  }
}

TEST(Steadiness, FiltersOnlyLeaveRowsOut) {
  const std::string letters = landscape(200'000);
  const std::vector<TandemArray> all = arrays_of(letters, kAll);
  const auto expect_kept = [&](const ArraySettings& settings, const auto& is_kept) {
    std::vector<TandemArray> kept = all;
    std::erase_if(kept, [&](const TandemArray& row) { return !is_kept(row); });
    EXPECT_GT(kept.size(), 10);
    EXPECT_LT(kept.size(), all.size() - 10);
    EXPECT_EQ(arrays_of(letters, settings), kept);
  };
  expect_kept({}, [](const TandemArray& row) { return row.length() >= 100; });
  expect_kept({.min_period = 7, .min_length = 10}, [](const TandemArray& row) { return row.period >= 7; });
  expect_kept({.min_length = 10, .min_copies = 5}, [](const TandemArray& row) { return row.copies >= 4.95; });
  expect_kept({.min_length = 10, .min_identity = 0.9},
              [](const TandemArray& row) { return row.identity >= 0.89995; });
  expect_kept({.min_length = 10, .min_score = 50}, [](const TandemArray& row) { return row.score >= 49.95; });
}

}  // namespace
}  // namespace dnaperiod::testing
