// The caller where there is no period, and at the limits of length, reach and signal.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <random>
#include <string>

#include "tests/periods/call.hpp"
#include "tests/support/sequences.hpp"

namespace dnaperiod::testing {
namespace {

using ::testing::Contains;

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

}  // namespace
}  // namespace dnaperiod::testing
