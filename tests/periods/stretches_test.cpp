// How much of a region has its period, where, and how sure the call is.
#include <gtest/gtest.h>

#include <string>

#include "tests/periods/call.hpp"

namespace dnaperiod::testing {
namespace {

void expect_stretch(const PeriodCall& called, Interval expected, double slack) {
  EXPECT_NEAR(static_cast<double>(called.stretches.longest.start), static_cast<double>(expected.start),
              slack);
  EXPECT_NEAR(static_cast<double>(called.stretches.longest.end), static_cast<double>(expected.end), slack);
}

TEST(Stretches, AllArraysOfThePeriodAreCountedAndTheLongestIsPlaced) {
  Simulator simulator(50);
  for (const std::uint32_t period : {2, 6, 21, 171, 1200}) {
    const std::string unit = simulator.unit(period);
    std::string record = simulator.dna(60'000);
    record.replace(5000, 4000, tandem(unit, 4000));
    record.replace(30'000, 9000, tandem(unit, 9000));
    record.replace(39'000, 3000, tandem(simulator.unit(53), 3000));
    const PeriodCall called = call(simulator.mutate(record, kAssembly));
    ASSERT_EQ(called.period(), period);
    EXPECT_NEAR(static_cast<double>(called.stretches.bases), 13'000, 500) << period;
    expect_stretch(called, {30'000, 39'000}, 300);
  }
}

TEST(Stretches, ANoisyReadHasThemToo) {
  Simulator simulator(51);
  for (const std::uint32_t period : {6, 171, 1500}) {
    const std::string read = simulator.dna(6000) + tandem(simulator.unit(period), 9000) + simulator.dna(5000);
    expect_stretch(call(simulator.mutate(read, kNoisyRead)), {6000, 15'000}, 1000);
  }
}

TEST(Stretches, AnArrayThatFillsTheRegionReachesBothEnds) {
  for (const std::uint64_t length : {40, 150, 5003}) {
    const PeriodCall called = call(tandem("TTAGGG", length));
    EXPECT_EQ(called.stretches.bases, length);
    EXPECT_EQ(called.stretches.longest, (Interval{0, length}));
  }
}

TEST(Stretches, CodonsAndDispersedCopiesAreNone) {
  Simulator simulator(52);
  std::string genes = simulator.dna(90'000);
  for (std::size_t i = 0; i < genes.size(); i += 3) genes[i] = simulator.uniform() < 0.3 ? 'G' : genes[i];
  std::string copies = simulator.dna(10'000);
  copies.replace(6000, 600, copies.substr(2000, 600));
  for (const auto& [letters, period] : {std::pair{genes, 3U}, {copies, 4000U}}) {
    const PeriodCall called = call(letters);
    EXPECT_EQ(called.period(), period);
    EXPECT_EQ(called.stretches.bases, 0);
    EXPECT_EQ(called.stretches.longest.length(), 0);
  }
}

TEST(Confidence, IsHighForCleanArrays) {
  Simulator simulator(53);
  int sure = 0;
  for (std::size_t period = 10; period < 1010; period += 50) {
    const std::string array = simulator.mutate(tandem(simulator.unit(period), 8000), kAssembly);
    sure += static_cast<int>(call(array).confidence.value_or(0) >= 0.9);
  }
  EXPECT_GE(sure, 17);
  EXPECT_FALSE(call(simulator.dna(5000)).confidence.has_value());
}

TEST(Confidence, IsLowWhereTwoAnswersAreAsGood) {
  Simulator simulator(54);
  const std::string record = tandem(simulator.unit(171), 8000) + tandem(simulator.unit(250), 8000);
  EXPECT_LT(call(simulator.mutate(record, kAssembly)).confidence.value_or(1), 0.7);
}

}  // namespace
}  // namespace dnaperiod::testing
