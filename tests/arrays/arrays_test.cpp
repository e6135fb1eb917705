#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <string>
#include <utility>
#include <vector>

#include "tests/arrays/found_arrays.hpp"
#include "tests/support/sequences.hpp"
#include "tests/support/simulate.hpp"

namespace dnaperiod::testing {
namespace {

using ::testing::IsEmpty;
using ::testing::SizeIs;

constexpr Errors kAssembly{.substitutions = 0.03, .indels = 0.003};
constexpr Errors kNoisyRead{.substitutions = 0.05, .indels = 0.07};

/// The fewest edits that turn `wanted` into any part of `text`.
int edits_within(const std::string& wanted, const std::string& text) {
  std::vector<int> row(text.size() + 1);
  for (const char letter : wanted) {
    int diagonal = row[0]++;
    for (std::size_t i = 1; i < row.size(); ++i)
      diagonal = std::exchange(
          row[i], std::min({diagonal + (letter == text[i - 1] ? 0 : 1), row[i] + 1, row[i - 1] + 1}));
  }
  return std::ranges::min(row);
}

/// A sequence that is put together from arrays and what lies between them.
class Planted : public ::testing::Test {
 protected:
  struct Truth {
    std::size_t start;
    std::size_t end;
    std::string unit;
  };

  void spacer(std::size_t length) { letters += simulator.dna(length); }

  void plant(const std::string& unit, const std::string& copies) {
    truths.push_back({letters.size(), letters.size() + copies.size(), unit});
    letters += copies;
  }

  void plant(const std::string& unit, std::size_t length, Errors errors = kAssembly) {
    plant(unit, simulator.mutate(tandem(unit, length), errors));
  }

  /// Expects one row for each array, and returns the rows.
  std::vector<TandemArray> check(std::int64_t end_tolerance = 20, double consensus_errors = 0.01) {
    std::vector<TandemArray> found = arrays_of(letters);
    EXPECT_THAT(found, SizeIs(truths.size()));
    for (std::size_t i = 0; i < truths.size() && !found.empty(); ++i) {
      const auto& [start, end, unit] = truths[i];
      const auto after = std::ranges::upper_bound(found, (start + end) / 2, {}, &TandemArray::end);
      const TandemArray& array = after == found.end() ? found.back() : *after;
      const auto period = static_cast<double>(unit.size());
      SCOPED_TRACE("period " + std::to_string(unit.size()) + " at " + std::to_string(start) + ": " +
                   ::testing::PrintToString(array));
      EXPECT_LE(std::abs(static_cast<std::int64_t>(array.start - start)), end_tolerance);
      EXPECT_LE(std::abs(static_cast<std::int64_t>(array.end - end)), end_tolerance);
      EXPECT_NEAR(array.period, period, 0.02 * period);
      EXPECT_EQ(array.consensus.size(), array.period);
      if (array.copies < 9.9 || array.period > 7000) continue;
      EXPECT_LE(edits_within(unit, array.consensus + array.consensus), consensus_errors * period);
    }
    return found;
  }

  Simulator simulator{1};
  std::string letters;
  std::vector<Truth> truths;
};

TEST(Arrays, PerfectArrayHasExactColumns) {
  const std::string letters = "CCATCGACTCACACCTACCC" + tandem("TTAGGG", 603) + "CCACCTCACCATCACTCCAC";
  const auto found = arrays_of(letters);
  ASSERT_THAT(found, SizeIs(1));
  EXPECT_EQ(found[0], (TandemArray{20, 623, 6, 6, 100.5, 1, "AGGGTT", found[0].score, "AACCCT"}));
  // Its bases cost 1.4 to 2.4 bits each outside an array.
  EXPECT_NEAR(found[0].score, 1.7 * 603, 60);
}

TEST(Arrays, IdentityCountsEachEdit) {
  std::string letters = tandem(Simulator(3).unit(100), 2000);
  letters[500] = 'N';
  letters.erase(900, 1);
  letters.insert(1400, "A");
  const auto found = arrays_of(letters);
  ASSERT_THAT(found, SizeIs(1));
  EXPECT_DOUBLE_EQ(found[0].identity, 1 - 3.0 / 2000);
}

TEST(Arrays, NoneInRandomDnaOfAnyComposition) {
  Simulator simulator(4);
  for (const double gc : {0.2, 0.5, 0.7}) EXPECT_THAT(arrays_of(simulator.dna(200'000, gc)), IsEmpty());
  // With little but A and T, short chance repeats are common.
  EXPECT_THAT(arrays_of(simulator.dna(200'000, 0.05), {.min_length = 500}), IsEmpty());
  EXPECT_THAT(arrays_of(std::string(5000, 'N')), IsEmpty());
  EXPECT_THAT(arrays_of(""), IsEmpty());
}

TEST(Arrays, DispersedCopiesAreNone) {
  Simulator simulator(5);
  const std::string element = simulator.dna(1000);
  std::string letters;
  for (int copy = 0; copy < 10; ++copy) letters += element + simulator.dna(1000);
  EXPECT_THAT(arrays_of(letters), IsEmpty());
}

TEST(Arrays, SettingsBoundPeriodAndLength) {
  Simulator simulator(6);
  const std::string letters = tandem("AC", 400) + simulator.dna(300) + tandem(simulator.unit(300), 1500) +
                              simulator.dna(300) + tandem("AAGTC", 40);
  const auto periods = [&](const ArraySettings& settings) {
    std::vector<std::uint32_t> found;
    for (const TandemArray& array : arrays_of(letters, settings)) found.push_back(array.period);
    return found;
  };
  EXPECT_EQ(periods({}), (std::vector{2U, 300U}));
  EXPECT_EQ(periods({.min_period = 3}), std::vector{300U});
  EXPECT_EQ(periods({.max_period = 300}), (std::vector{2U, 300U}));
  EXPECT_EQ(periods({.max_period = 299}), std::vector{2U});
  EXPECT_EQ(periods({.min_length = 1000}), std::vector{300U});
  EXPECT_EQ(periods({.min_length = 30}), (std::vector{2U, 300U, 5U}));
}

TEST(Arrays, RowsOfAnyPatchworkAreSound) {
  std::mt19937_64 random(7);
  for (int trial = 0; trial < 150; ++trial) {
    const std::string letters = patchwork(random, random() % 3000);
    const ArraySettings settings{.max_period = trial % 3 == 0 ? 1U + trial : 50'000,
                                 .min_length = 10U + trial};
    std::uint64_t previous_end = 0;
    for (const TandemArray& array : arrays_of(letters, settings)) {
      ASSERT_GE(array.start, std::exchange(previous_end, array.end));
      ASSERT_LE(array.end, letters.size());
      ASSERT_GE(array.end - array.start, settings.min_length);
      ASSERT_GT(array.score, 0);
      ASSERT_EQ(array.consensus.size(), array.period);
      ASSERT_GT(array.copies, 1.799);
      ASSERT_LE(array.monomer, array.period);
      ASSERT_LE(array.period, settings.max_period);
    }
  }
}

TEST_F(Planted, EveryScaleOfPeriodAndCopies) {
  for (const std::size_t period : {1, 2, 3, 5, 6, 11, 24, 60, 171, 500, 2057, 7000, 20'000}) {
    for (const std::size_t copies : {2, 3, 10}) {
      spacer(2000);
      plant(simulator.unit(period), std::max(period * copies, 75 * copies));
    }
  }
  for (const TandemArray& array : check()) EXPECT_EQ(array.monomer, array.period);
}

TEST_F(Planted, NoisyReads) {
  for (const std::size_t period : {2, 6, 50, 900, 3000}) {
    plant(simulator.unit(period), std::max<std::size_t>(2000, 12 * period), kNoisyRead);
    spacer(2000);
  }
  check(60, 0.02);
}

TEST_F(Planted, NeighboursWithDifferentUnits) {
  for (const char* unit : {"AC", "AGT", "AAAG", "AAGG"}) plant(unit, 1200);
  for (const std::size_t period : {171, 171, 40, 1000}) plant(simulator.unit(period), 10 * period);
  check();
}

TEST_F(Planted, HigherOrderNeighboursOfOneFamily) {
  const std::string ancestor = simulator.unit(171);
  for (const std::size_t monomers : {6, 11}) {
    const std::string unit = simulator.mutate(tandem(ancestor, 171 * monomers), {.substitutions = 0.15});
    plant(unit, 20 * unit.size(), {.substitutions = 0.01});
  }
  for (const TandemArray& array : check(50)) EXPECT_EQ(array.monomer, 171);
}

TEST_F(Planted, InsertionsAndVariantUnitsMakeNoMoreRows) {
  for (const std::size_t period : {4, 37, 800}) {
    const std::string unit = simulator.unit(period);
    plant(unit, simulator.mutate(tandem(unit, 9000), kAssembly).insert(4321, simulator.dna(300)));
    spacer(2000);
  }
  const std::string unit = simulator.higher_order_unit(171, 12, {.substitutions = 0.15});
  const std::string variant = std::string(unit).erase(342, 513);
  std::string copies;
  for (int copy = 0; copy < 30; ++copy) copies += copy % 7 == 3 ? variant : unit;
  plant(unit, simulator.mutate(copies, {.substitutions = 0.01}));
  // The four variants lack 3.4% of the length, and each is one edit.
  EXPECT_NEAR(check().back().identity, 0.99, 0.002);
}

TEST_F(Planted, AnInsertionSplitsOnlyIfItIsOverAThousandBases) {
  for (const std::size_t period : {1, 5, 23, 135, 700, 3000}) {
    for (const std::size_t inserted : {9, 20, 60, 300, 980}) {
      const std::string unit = simulator.unit(period);
      const std::size_t side = std::max(inserted + 60, 2 * period);
      plant(unit, simulator.mutate(tandem(unit, 2 * side), kAssembly).insert(side, simulator.dna(inserted)));
      spacer(1500);
    }
    const std::string unit = simulator.unit(period);
    for (int side = 0; side < 2; ++side) {
      plant(unit, 12'000);
      spacer(1100);
    }
  }
  check(25, 0.05);
}

TEST_F(Planted, ATractOfAnotherMotifIsNoInsertion) {
  for (const std::size_t side : {120, 1000, 20'000}) {
    spacer(2000);
    plant("GATA", side, {});
    plant("CCG", 90 + side / 100 + 12, {});
    plant("GATA", side, {});
  }
  check();
}

TEST_F(Planted, ASwitchOfStrandEndsARow) {
  for (const std::size_t period : {5, 60, 178}) {
    const std::string unit = simulator.unit(period);
    plant(unit, 5000);
    plant(reverse_complement(unit), 3000);
    plant(unit, 4000);
    spacer(1500);
  }
  check();
}

TEST_F(Planted, OuterUnitsWinWhateverTheirInnerRepeatsTake) {
  for (const std::size_t inner : {2, 7, 30, 360}) {
    for (const std::size_t unique : {150, 600, 1500}) {
      const std::string unit = tandem(simulator.unit(inner), inner * (1500 / inner)) + simulator.dna(unique);
      spacer(1500);
      plant(unit, 4 * unit.size(), {.substitutions = 0.01});
    }
  }
  check(50);
}

TEST_F(Planted, HigherOrderUnitsOfAnySize) {
  for (const std::size_t monomers : {2, 4, 7, 12, 34}) {
    for (const std::size_t copies : {6, 40}) {
      const std::string unit = simulator.higher_order_unit(171, monomers, {.substitutions = 0.12});
      spacer(1500);
      plant(unit, copies * unit.size(), {.substitutions = 0.01, .indels = 0.001});
    }
  }
  for (const TandemArray& array : check()) EXPECT_EQ(array.monomer, 171);
}

TEST_F(Planted, APartThatDiffersInEachCopyStaysInTheUnit) {
  for (int trial = 0; trial < 10; ++trial) {
    const std::string shared = simulator.dna(700);
    std::string copies = shared;
    for (int copy = 0; copy < 4; ++copy) copies += simulator.dna(120) + shared;
    spacer(1500);
    plant(shared + simulator.dna(120), simulator.mutate(copies, kAssembly));
  }
  check();
}

TEST_F(Planted, ShortHigherOrderNeighbours) {
  for (int trial = 0; trial < 6; ++trial) {
    const std::string ancestor = simulator.unit(171);
    spacer(1500);
    for (const std::size_t monomers : {4, 7, 5}) {
      const std::string unit = simulator.mutate(tandem(ancestor, 171 * monomers), {.substitutions = 0.09});
      plant(unit, 6 * unit.size(), {.substitutions = 0.01});
    }
  }
  check(342);
}

TEST_F(Planted, RepeatInsideAUnitIsNoRow) {
  const std::string unit = simulator.dna(2000) + tandem("CA", 300) + simulator.dna(2000);
  spacer(500);
  plant(unit, 4 * unit.size());
  check();
}

TEST_F(Planted, RepeatInsideAPartialDuplicationIsARow) {
  const std::string block = simulator.dna(4000);
  letters = block.substr(0, 2000);
  plant("AC", tandem("AC", 300));
  letters += block.substr(2000) + block.substr(0, 2000);
  plant("AC", tandem("AC", 300));
  letters += block.substr(2000, 400);
  check();
}

TEST_F(Planted, OnlyALongRunOfNEndsAnArray) {
  const std::string unit = simulator.unit(171);
  plant(unit, 3000);
  letters.append(100, 'N');
  plant(unit, simulator.mutate(tandem(unit, 4000), kAssembly).replace(2000, 50, 50, 'N'));
  letters.append(5000, 'N');
  check();
}

TEST_F(Planted, ExactArraysThatFillWholePieces) {
  for (const std::size_t period : {1, 171}) {
    spacer(3000);
    plant(simulator.unit(period), 3 * piece_length(), {});
  }
  check();
}

TEST_F(Planted, ArraysAcrossTheBordersOfPieces) {
  const auto piece = piece_length();
  spacer(piece - 70'000);
  plant(simulator.unit(48'000), 96'000);
  spacer(2 * piece - 60 - letters.size());
  plant(simulator.unit(7), 140);
  spacer(piece - 5000);
  plant(simulator.higher_order_unit(171, 8, {.substitutions = 0.15}), 2 * piece + 10'000);
  check();
}

}  // namespace
}  // namespace dnaperiod::testing
