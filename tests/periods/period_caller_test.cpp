// The period and the monomer that each kind of array gets.
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <string>

#include "tests/periods/call.hpp"
#include "tests/support/sequences.hpp"

namespace dnaperiod::testing {
namespace {

TEST(PlainArray, PerfectCopiesGiveOnePeriodOfFullStrength) {
  Simulator simulator(1);
  for (const std::uint32_t period : {2, 3, 4, 5, 6, 7, 12, 23, 64, 171, 340, 1000, 2999}) {
    const PeriodCall called = call(tandem(simulator.unit(period), std::max(2000U, 3 * period)));
    EXPECT_EQ(called.top_periods, TopPeriods{period});
    EXPECT_EQ(called.monomer, period);
    EXPECT_DOUBLE_EQ(strength(called), 1) << period;
  }
}

TEST(PlainArray, NoisyCopiesGiveThePeriodOnEitherStrand) {
  Simulator simulator(2);
  for (const Errors errors : {kAccurateRead, kNoisyRead}) {
    for (std::size_t period = 5; period <= 5000; period += 1 + period / 2) {
      const std::string array = tandem(simulator.unit(period), std::max<std::size_t>(2000, 6 * period));
      const std::string read = simulator.mutate(array, errors);
      const PeriodCall called = call(read);
      EXPECT_PRED2(is_near, called.period(), period);
      EXPECT_EQ(called.top_periods, TopPeriods{called.monomer});
      EXPECT_EQ(call(reverse_complement(read)).period(), called.period());
    }
  }
}

TEST(PlainArray, StrengthIsTheShareOfDinucleotidesThatCopiesKeep) {
  Simulator simulator(3);
  const double identity = 0.9 * 0.9 + 0.1 * 0.1 / 3;
  const double expected = (identity * identity - 1.0 / 16) / (1 - 1.0 / 16);
  for (const double indels : {0.0, 0.004}) {
    const std::string array = simulator.mutate(tandem(simulator.unit(1000), 10'000), {0.1, indels});
    EXPECT_NEAR(strength(call(array)), expected, 0.08) << indels;
  }
}

TEST(PlainArray, TwoCopiesSuffice) {
  Simulator simulator(4);
  for (const std::uint32_t period : {15, 40, 500, 5000}) {
    EXPECT_EQ(call(tandem(simulator.unit(period), 2 * period)).top_periods, TopPeriods{period});
  }
  EXPECT_PRED2(is_near, call(simulator.mutate(tandem(simulator.unit(900), 1800), kNoisyRead)).period(), 900);
}

TEST(PlainArray, ShortReadsAndShortRepeatsAreCalled) {
  Simulator simulator(5);
  EXPECT_EQ(call(tandem("AT", 16)).top_periods, TopPeriods{2});
  EXPECT_EQ(call(tandem("TTAGGG", 24)).top_periods, TopPeriods{6});
  for (std::uint32_t period = 2; period <= 40; ++period) {
    EXPECT_EQ(call(simulator.mutate(tandem(simulator.unit(period), 150), kAssembly)).period(), period);
  }
}

TEST(PlainArray, ATenthOfAReadHasATenthOfTheStrength) {
  Simulator simulator(6);
  for (const std::uint32_t period : {2, 6, 37, 171}) {
    std::string read = simulator.dna(10'000);
    read.replace(4000, 1000, tandem(simulator.unit(period), 1000));
    const PeriodCall called = call(read);
    EXPECT_EQ(called.top_periods, TopPeriods{period});
    EXPECT_NEAR(strength(called), 0.08, 0.035) << period;
  }
}

TEST(PlainArray, AShortPeriodInATenthOfAReadWithErrors) {
  Simulator simulator(42);
  for (const std::uint32_t period : {2, 3, 4, 5, 6, 7, 8, 10, 12, 16, 22}) {
    for (int trial = 0; trial < 5; ++trial) {
      const std::string read =
          simulator.dna(4000) + tandem(simulator.unit(period), 1000) + simulator.dna(5000);
      EXPECT_EQ(call(simulator.mutate(read, kAccurateRead)).period(), period);
    }
  }
}

TEST(PlainArray, AShortArrayHardlyEverGetsAFractionOfItsPeriod) {
  Simulator simulator(43);
  int fractions = 0;
  for (const std::uint32_t period : {4, 6, 12, 20}) {
    for (int trial = 0; trial < 100; ++trial) {
      const std::string array = tandem(simulator.unit(period), 100);
      const std::uint32_t called = call(array + simulator.dna(900)).period();
      fractions += static_cast<int>(called != 0 && called < period);
    }
  }
  EXPECT_LE(fractions, 6);
}

TEST(PlainArray, AMicrosatelliteInAShortRead) {
  Simulator simulator(44);
  for (const std::string_view unit : {"A", "CA", "AT", "CAG", "AAAG"}) {
    int right = 0;
    for (int trial = 0; trial < 20; ++trial) {
      const std::string after = simulator.dna(50);  // within one expression, the order of draws is open
      const std::string read = simulator.dna(40) + tandem(unit, 60) + after;
      right += static_cast<int>(call(read).period() == unit.size());
    }
    EXPECT_GE(right, 18) << unit;
  }
}

TEST(PlainArray, AMicrosatelliteInsideTheUnitIsNoMonomer) {
  Simulator simulator(45);
  for (const std::string_view patch : {"CA", "CAG", "GATA", "GGAAT"}) {
    for (std::uint32_t period = 480; period < 486; ++period) {
      const std::string unit = tandem(patch, 180) + simulator.dna(period - 180);
      const PeriodCall called = call(simulator.mutate(tandem(unit, 5000), kAccurateRead));
      EXPECT_TRUE(is_near(called.period(), period)) << called.period();
      EXPECT_EQ(called.monomer, called.period()) << patch;
    }
  }
}

TEST(PlainArray, VariantRepeatsDoNotHideATelomere) {
  constexpr std::array kVariants{"TTAGGG", "TTAGGG", "TTAGGG", "TTAGGG", "TCAGGG", "TTGGGG", "TTAGGGG"};
  Simulator simulator(7);
  for (int trial = 0; trial < 10; ++trial) {
    std::string read = simulator.dna(3000);
    while (read.size() < 6000) {
      const std::string_view variant = kVariants[simulator.below(kVariants.size())];
      read += tandem(variant, variant.size() * (1 + simulator.below(5)));
    }
    EXPECT_EQ(call(simulator.mutate(read, kAccurateRead)).period(), 6);
  }
}

TEST(HigherOrder, GivesUnitAndMonomerAtAnyDivergence) {
  Simulator simulator(8);
  for (const double divergence : {0.02, 0.08, 0.2}) {
    for (const auto& [monomer, monomers] : {std::pair{171U, 12U}, {42U, 9U}, {300U, 2U}}) {
      const std::string unit = simulator.higher_order_unit(monomer, monomers, {divergence, 0});
      const PeriodCall called = call(simulator.mutate(tandem(unit, 20'000), {.substitutions = 0.005}));
      EXPECT_EQ(called.top_periods, (TopPeriods{monomer * monomers, monomer})) << divergence;
      EXPECT_EQ(called.monomer, monomer);
    }
  }
}

TEST(HigherOrder, SurvivesUnequalMonomersAndANoisyRead) {
  Simulator simulator(9);
  const std::string unit = simulator.higher_order_unit(171, 8, {0.15, 0.01});
  const PeriodCall called = call(simulator.mutate(tandem(unit, 20'000), kNoisyRead));
  EXPECT_PRED2(is_near, called.period(), unit.size());
  EXPECT_PRED2(is_near, called.monomer, 171);
}

TEST(HigherOrder, FractionsOfTheUnitAreNotListed) {
  Simulator simulator(20);
  for (int trial = 0; trial < 10; ++trial) {
    const std::string unit = simulator.higher_order_unit(57, 12, {0.03, 0});
    EXPECT_EQ(call(simulator.mutate(tandem(unit, 12'000), kAssembly)).top_periods, (TopPeriods{684, 57}));
  }
}

TEST(HigherOrder, ListsAnIntermediateUnit) {
  Simulator simulator(10);
  const std::string dimer = simulator.higher_order_unit(100, 2, {0.15, 0});
  const std::string unit = simulator.mutate(tandem(dimer, 1000), {0.04, 0});
  const PeriodCall called = call(simulator.mutate(tandem(unit, 20'000), {0.005, 0}));
  EXPECT_EQ(called.top_periods, (TopPeriods{1000, 200, 100}));
}

TEST(HigherOrder, OneChangedBaseMakesAUnitOfAFlawlessArray) {
  std::string unit = tandem(Simulator(11).unit(200), 1000);
  unit[500] = unit[500] == 'A' ? 'C' : 'A';
  EXPECT_EQ(call(tandem(unit, 8000)).top_periods, (TopPeriods{1000, 200}));
}

TEST(HigherOrder, AVariantDoesNotHideItWhateverTheTrim) {
  Simulator simulator(46);
  const std::string unit = simulator.higher_order_unit(171, 11, {0.1, 0});
  std::string array;
  for (int copy = 0; copy < 12; ++copy) array += copy % 3 == 1 ? unit.substr(342) : unit;
  array = simulator.mutate(array, {.substitutions = 0.01});
  for (std::size_t trim = 0; trim < 64; trim += 8) {
    const PeriodCall called = call(array.substr(trim));
    EXPECT_GE(called.period(), 1539) << trim;
    EXPECT_EQ(called.monomer, 171) << trim;
  }
}

TEST(HigherOrder, TheMonomerNeedNotFitAWholeNumberOfTimes) {
  Simulator simulator(47);
  for (const std::uint32_t period : {1637, 1100, 2000}) {
    const std::string unit = simulator.mutate(tandem(simulator.unit(172), period), {0.08, 0});
    const PeriodCall called = call(simulator.mutate(tandem(unit, 30'000), {.substitutions = 0.01}));
    EXPECT_EQ(called.period(), period);
    EXPECT_EQ(called.monomer, 172);
  }
}

TEST(PlainArray, OneLongDeletionMakesNoHigherOrder) {
  const std::string unit = Simulator(49).unit(400);
  EXPECT_EQ(call(tandem(unit, 1300) + unit.substr(300) + tandem(unit, 1200)).period(), 400);
}

TEST(PlainArray, AUnitOfMostlyOneBaseKeepsItsPeriod) {
  Simulator simulator(48);
  int right = 0;
  for (int trial = 0; trial < 40; ++trial) {
    const std::string_view unit = trial % 2 == 0 ? "AAGAAAAAAACAAAAAATAG" : "AAAACAAAAAAAAGTAAAAAAAACAAGAAA";
    const std::string array = simulator.mutate(tandem(unit, 15 * unit.size()), {0.055, 0.015});
    right += static_cast<int>(is_near(call(array).period(), unit.size()));
  }
  EXPECT_GE(right, 36);
}

TEST(TwoArrays, BothAreListedAndNeitherIsTheOthersMonomer) {
  Simulator simulator(12);
  for (const Errors errors : {Errors{}, kAssembly}) {
    // Among them: a common multiple within reach, and a period that lies beside a multiple of the other.
    for (const auto& [larger, smaller] :
         {std::pair{171U, 50U}, {50U, 171U}, {9U, 41U}, {500U, 7U}, {78U, 612U}, {12U, 139U}, {40U, 409U}}) {
      std::string record = tandem(simulator.unit(larger), 9000);
      record += tandem(simulator.unit(smaller), 5000);
      const PeriodCall called = call(simulator.mutate(record, errors));
      EXPECT_EQ(called.top_periods, (TopPeriods{larger, smaller}));
      EXPECT_EQ(called.monomer, larger);
    }
  }
}

TEST(TwoArrays, AMicrosatelliteIsNoMonomerOfAPeriodThatItDivides) {
  Simulator simulator(40);
  const PeriodCall called = call(tandem("AAAG", 3000) + tandem(simulator.unit(148), 6000));
  EXPECT_EQ(called.top_periods, (TopPeriods{148, 4}));
  EXPECT_EQ(called.monomer, 148);
}

TEST(TwoArrays, TheDistanceBetweenTwoMicrosatellitesIsNoPeriod) {
  std::string read = Simulator(13).dna(10'000);
  read.replace(3000, 600, tandem("CA", 600));
  read.replace(5600, 600, tandem("CA", 600));
  EXPECT_EQ(call(read).period(), 2);
}

TEST(Homopolymer, HasPeriodOneAndNoScore) {
  for (const std::string& letters : {tandem("A", 3), tandem("G", 5000), "TTTT" + tandem("N", 90) + "TTT"}) {
    const PeriodCall called = call(letters);
    EXPECT_EQ(called.top_periods, TopPeriods{1});
    EXPECT_EQ(called.monomer, 1);
    EXPECT_EQ(called.strength, 1);
    EXPECT_FALSE(called.score.has_value());
  }
}

TEST(Homopolymer, MayHaveErrorsOrFlanks) {
  Simulator simulator(14);
  EXPECT_EQ(call(simulator.mutate(tandem("A", 3000), kAccurateRead)).top_periods, TopPeriods{1});
  const PeriodCall tenth = call(simulator.dna(9000) + tandem("A", 1000));
  EXPECT_EQ(tenth.period(), 1);
  EXPECT_NEAR(strength(tenth), 0.1, 0.02);
  EXPECT_EQ(call(tandem("AAAAAAAAAAAAAAAAAAAC", 1000)).period(), 20);
}

}  // namespace
}  // namespace dnaperiod::testing
