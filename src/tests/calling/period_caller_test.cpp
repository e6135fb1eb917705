#include "core/period_caller.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <string>
#include <vector>

#include "tests/support/analyse.hpp"
#include "tests/support/sequences.hpp"
#include "tests/support/simulate.hpp"

namespace dnaperiod::testing {
namespace {

using ::testing::Contains;
using ::testing::ElementsAreArray;

constexpr Errors kAssembly{.substitutions = 0.02};
constexpr Errors kAccurateRead{.substitutions = 0.05, .indels = 0.01};
constexpr Errors kNoisyRead{.substitutions = 0.04, .indels = 0.06};

struct Limits {
  std::uint32_t max_period = kDefaultMaxPeriod;
  std::uint32_t min_period = 1;
};

PeriodCall call_with(PeriodCaller& caller, std::string_view letters, Limits limits = {}) {
  const Counts counts = count(letters, limits.max_period);
  TileVotes votes;
  votes.reset(limits.max_period);
  votes.add(counts.tiles);
  return caller.call(counts.lags, votes, letters.size(), limits.min_period);
}

PeriodCall call(std::string_view letters, Limits limits = {}) {
  PeriodCaller caller;
  return call_with(caller, letters, limits);
}

double strength(const PeriodCall& called) { return called.strength.value_or(-1); }

bool is_near(std::size_t called, std::size_t truth) {
  return 100 * (std::max(called, truth) - std::min(called, truth)) <= 3 * truth;
}

void expect_none(const PeriodCall& called) {
  EXPECT_EQ(called.top_periods, TopPeriods{});
  EXPECT_EQ(called.monomer, 0);
  EXPECT_FALSE(called.strength.has_value());
  EXPECT_FALSE(called.score.has_value());
}

/// A histogram of `length` bases whose match rate at each lag is `rate(lag)`.
template <typename Rate>
LagCounts model_counts(std::uint64_t length, std::uint32_t lags, Rate rate) {
  LagCounts counts;
  for (std::uint32_t lag = 1; lag <= lags; ++lag) {
    counts.pairs.push_back(length - 1 - lag);
    counts.matches.push_back(static_cast<std::uint64_t>(rate(lag) * static_cast<double>(length - 1 - lag)));
  }
  return counts;
}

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
  EXPECT_LE(fractions, 4);
}

TEST(PlainArray, AMicrosatelliteInAShortRead) {
  Simulator simulator(44);
  for (const std::string_view unit : {"A", "CA", "AT", "CAG", "AAAG"}) {
    int right = 0;
    for (int trial = 0; trial < 20; ++trial) {
      const std::string read = simulator.dna(40) + tandem(unit, 60) + simulator.dna(50);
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

TEST(NoPeriod, InRegionsTooShortOrWithoutBases) {
  for (const char* letters : {"", "A", "AA", "ACG", "ACNAC", "AAANCCC", "NNNNNNNNNN"})
    expect_none(call(letters));
}

TEST(NoPeriod, InRandomDna) {
  Simulator simulator(15);
  for (const auto& [length, trials] : {std::pair{40, 300}, {150, 500}, {2000, 30}, {30'000, 3}}) {
    for (int trial = 0; trial < trials; ++trial) {
      expect_none(call(simulator.dna(length, 0.2 + simulator.uniform() / 2)));
    }
  }
}

TEST(NoPeriod, InFavouredWordsOrASlope) {
  const auto words = [](std::uint32_t lag) { return lag == 3 || lag == 6 ? 0.066 : 0.0625; };
  const auto slope = [](std::uint32_t lag) { return 0.0625 + 1.0 / (20 + lag); };
  expect_none(PeriodCaller().call(model_counts(1'000'000'000, 6000, words), {}, 1'000'000'000, 1));
  expect_none(PeriodCaller().call(model_counts(1'000'000'000, 6000, slope), {}, 1'000'000'000, 1));
}

TEST(Scale, AFaintCodonSignalInTheLongestRegionGivesThree) {
  constexpr std::uint64_t kLength = 1ULL << 33;
  const auto rate = [](std::uint32_t lag) { return 0.0625 + (lag % 3 == 0 ? 0.015 * 500 / (500 + lag) : 0); };
  const PeriodCall called = PeriodCaller().call(model_counts(kLength, 6000, rate), {}, kLength, 1);
  EXPECT_EQ(called.top_periods, TopPeriods{3});
  EXPECT_NEAR(strength(called), 0.011, 0.002);
}

TEST(Scale, ACodonSignalWhoseFirstTeethAreHiddenStillGivesThree) {
  const auto rate = [](std::uint32_t lag) {
    return 0.07 + (lag % 3 == 0 && lag > 6 ? 0.01 * 500 / (500 + lag) : 0);
  };
  EXPECT_EQ(PeriodCaller().call(model_counts(2'000'000, 6000, rate), {}, 2'000'000, 1).top_periods,
            TopPeriods{3});
}

TEST(NoPeriod, InAnArrayWhoseUnitLiesBeyondTheReach) {
  Simulator simulator(41);
  for (const Errors errors : {Errors{}, Errors{.substitutions = 0.01, .indels = 0.001}, kAccurateRead}) {
    int calls = 0;
    for (int round = 0; round < 20; ++round) {
      const std::string array = simulator.mutate(tandem(simulator.unit(4000), 32'000), errors);
      calls += static_cast<int>(call(array, {.max_period = 3000}).period() != 0);
    }
    EXPECT_LE(calls, 1) << errors.indels;
  }
}

TEST(Scale, StrengthAndScoreFollowTheirDefinitionsAtTheLongestReach) {
  constexpr std::uint64_t kLength = 1ULL << 33;
  const auto rate = [](std::uint32_t lag) { return lag == kMaxPeriodLimit ? 0.5 : 0.0625; };
  const PeriodCall called = PeriodCaller().call(model_counts(kLength, kMaxPeriodLimit, rate), {}, kLength, 1);
  EXPECT_EQ(called.top_periods, TopPeriods{kMaxPeriodLimit});
  EXPECT_NEAR(strength(called), 0.4375 / 0.9375, 1e-5);
  // Each pair's variance, and its covariance with the pairs on both sides, which share a base with it.
  const double variance = 1.0 / 16 * 15 / 16 + 2 * (1.0 / 64 - 1.0 / 256);
  EXPECT_NEAR(called.score.value_or(0) / (0.4375 * std::sqrt(kLength / variance)), 1, 1e-3);
}

TEST(Limit, APeriodAtTheReachIsFound) {
  Simulator simulator(16);
  for (const std::uint32_t period : {2, 6, 10, 171}) {
    EXPECT_EQ(call(tandem(simulator.unit(period), 4000), {.max_period = period}).period(), period);
  }
  const std::string read = simulator.mutate(tandem(simulator.unit(171), 7000), kNoisyRead);
  for (std::uint32_t reach = 171; reach < 180; ++reach) {
    EXPECT_PRED2(is_near, call(read, {.max_period = reach}).period(), 171);
  }
  EXPECT_EQ(call(tandem("C", 100), {.max_period = 1}).period(), 1);
  expect_none(call(tandem("AT", 100), {.max_period = 1}));
}

TEST(Limit, MinPeriodHidesShortPeriodsAndTheirPlainMultiples) {
  Simulator simulator(17);
  const std::string telomere = simulator.mutate(tandem("TTAGGG", 9000), kAssembly);
  EXPECT_EQ(call(telomere, {.min_period = 6}).period(), 6);
  expect_none(call(telomere, {.min_period = 7}));
  expect_none(call(tandem("A", 500), {.min_period = 2}));
  EXPECT_EQ(call(telomere + tandem(simulator.unit(503), 3000), {.min_period = 7}).top_periods,
            TopPeriods{503});

  const PeriodCall unit =
      call(tandem(simulator.higher_order_unit(50, 6, {0.1, 0}), 5000), {.min_period = 51});
  EXPECT_EQ(unit.top_periods, TopPeriods{300});
  EXPECT_EQ(unit.monomer, 300);
}

TEST(Gaps, NeitherHideAPeriodNorMakeOne) {
  Simulator simulator(18);
  std::string array = tandem(simulator.unit(171), 8000);
  array.replace(2000, 3000, 3000, 'N');
  for (char& letter : array) letter = simulator.uniform() < 0.3 ? 'N' : letter;
  EXPECT_EQ(call(array).top_periods, TopPeriods{171});

  std::string islands;
  while (islands.size() < 8000) islands += simulator.dna(20) + tandem("N", 80);
  expect_none(call(islands));
}

TEST(AnyInput, GivesAConsistentCallWhateverCameBefore) {
  std::mt19937_64 random(19);
  PeriodCaller used;
  for (int trial = 0; trial < 300; ++trial) {
    const std::string letters = patchwork(random, random() % (trial % 2 == 0 ? 200 : 4000));
    const Limits limits{.max_period = static_cast<std::uint32_t>(1 + random() % (trial % 3 == 0 ? 20 : 3000)),
                        .min_period = static_cast<std::uint32_t>(trial % 5 == 0 ? 1 + random() % 30 : 1)};
    const PeriodCall called = call_with(used, letters, limits);
    const PeriodCall fresh = call(letters, limits);
    EXPECT_EQ(called.top_periods, fresh.top_periods);
    EXPECT_EQ(called.score, fresh.score);
    if (called.period() == 0) {
      expect_none(called);
      continue;
    }
    EXPECT_GT(strength(called), 0) << trial;
    EXPECT_LE(strength(called), 1);
    EXPECT_LE(called.monomer, called.period());
    EXPECT_GE(called.monomer, limits.min_period);
    for (const std::uint32_t period : called.top_periods) {
      if (period == 0) continue;
      EXPECT_THAT(called.top_periods, Contains(period).Times(1));
      EXPECT_GE(period, limits.min_period);
      EXPECT_LE(period, limits.max_period);
    }
  }
}

TEST(Excess, IsTheRateLessItsBaselineAndUndefinedWithoutPairs) {
  LagCounts counts = model_counts(1'000'000, 400, [](std::uint32_t lag) { return lag == 100 ? 0.5 : 0.1; });
  counts.matches[390] = counts.pairs[390] = 0;
  PeriodCaller caller;
  const auto excess = caller.excess(counts);
  ASSERT_EQ(excess.size(), 401);
  EXPECT_NEAR(excess[100], 0.4 - 0.4 / 121, 1e-5);
  EXPECT_NEAR(excess[160], -0.4 / 121, 1e-5);
  EXPECT_NEAR(excess[161], 0, 1e-5);
  EXPECT_NEAR(excess[391], 0, 1e-5);
  EXPECT_TRUE(std::isnan(excess[0]));
  EXPECT_TRUE(std::isnan(excess[390]));
}

TEST(Votes, CountCloseMatchesByDistanceOverPiecesInAnyOrder) {
  const std::vector first{make_tile_match(3, 64), make_tile_match(-3, 48), make_tile_match(2, 47)};
  const std::vector second{TileMatch{}, make_tile_match(-5, 60)};
  TileVotes whole;
  whole.reset(5);
  whole.add(first);
  whole.add(second);
  EXPECT_THAT(whole.by_distance(), ElementsAreArray({0U, 0U, 0U, 2U, 0U, 1U}));

  TileVotes merged;
  merged.reset(5);
  for (const auto& tiles : {second, std::vector<TileMatch>{}, first}) {
    TileVotes piece;
    piece.reset(5);
    piece.add(tiles);
    merged.merge(piece);
  }
  EXPECT_TRUE(std::ranges::equal(merged.by_distance(), whole.by_distance()));
  whole.reset(5);
  EXPECT_TRUE(whole.by_distance().empty());
}

}  // namespace
}  // namespace dnaperiod::testing
