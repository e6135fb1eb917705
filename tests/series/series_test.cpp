// The numeric profile, on every instruction set and on CUDA, against the definition.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>
#include <string>
#include <vector>

#include "series/series_profiler.hpp"
#include "simd/instruction_sets.hpp"
#include "tests/support/gpu.hpp"

namespace dnaperiod::series {
namespace {

using Values = std::vector<double>;

/// Each window z-normalised: all zeros if it is constant, and empty if it lacks a value.
std::vector<Values> normalised(const Values& values, std::size_t window) {
  std::vector<Values> all(values.size() - window + 1);
  for (std::size_t i = 0; i < all.size(); ++i) {
    std::vector<long double> own(&values[i], &values[i] + window);
    if (!std::ranges::all_of(own, [](long double x) { return std::isfinite(x); })) continue;
    for (long double& x : own) x -= values[i];
    const long double mean = std::accumulate(own.begin(), own.end(), 0.0L) / window;
    for (long double& x : own) x -= mean;
    const long double spread =
        std::sqrt(std::inner_product(own.begin(), own.end(), own.begin(), 0.0L) / window);
    for (const long double x : own) all[i].push_back(spread == 0 ? 0 : static_cast<double>(x / spread));
  }
  return all;
}

/// Infinite for a pair that does not count.
double distance(const std::vector<Values>& windows, std::size_t i, std::size_t j) {
  const Values& a = windows[i];
  const Values& b = windows.at(j);
  if (a.empty() || b.empty() || std::max(i, j) - std::min(i, j) <= (a.size() + 3) / 4) return INFINITY;
  double sum = 0;
  for (std::size_t k = 0; k < a.size(); ++k) sum += (a[k] - b[k]) * (a[k] - b[k]);
  return std::sqrt(sum);
}

class Series : public ::testing::TestWithParam<std::string> {
 protected:
  void SetUp() override {
    if (GetParam() != "cuda") return cpu::use_instruction_set(GetParam());
    if (!testing::find_gpu()) GTEST_SKIP() << "no GPU";
  }

  static Profile run(const Values& values, std::uint32_t window, unsigned threads) {
    GpuPolicy gpu(GetParam() == "cuda" ? BackendChoice::kCuda : BackendChoice::kCpu, threads);
    return SeriesProfiler(gpu).compute(values, window, [](double) {});
  }

  /// Compares one window in every `sample` with the definition.
  static void check(const Values& values, std::uint32_t window, std::size_t sample = 1) {
    const Profile profile = run(values, window, 2);
    const std::vector<Values> windows = normalised(values, window);
    ASSERT_EQ(profile.distances.size(), windows.size());
    for (std::size_t i = 0; i < windows.size(); i += sample) {
      SCOPED_TRACE("window of " + std::to_string(window) + " at " + std::to_string(i));
      double least = INFINITY;
      for (std::size_t j = 0; j < windows.size(); ++j) least = std::min(least, distance(windows, i, j));
      ASSERT_EQ(std::isnan(profile.distances[i]), std::isinf(least));
      if (std::isinf(least)) continue;
      ASSERT_NEAR(profile.distances[i], least, 1e-6);
      ASSERT_NEAR(profile.distances[i], distance(windows, i, profile.neighbours[i]), 1e-7);
    }
  }

  Values noise(std::size_t count) {
    Values values(count);
    for (double& value : values) value = std::normal_distribution<>()(random_);
    return values;
  }

  Values walk(std::size_t count) {
    Values values = noise(count);
    std::partial_sum(values.begin(), values.end(), values.begin());
    return values;
  }

  std::mt19937_64 random_{3};
};

TEST_P(Series, EqualsTheDefinitionAtEverySize) {
  for (const std::uint32_t window : {3, 4, 5, 8, 17, 64}) {
    for (const std::uint32_t more : {0, 1, 2, 3, 17, 40, 300}) check(walk(window + more), window);
  }
  check(walk(3000), 700, 97);
}

TEST_P(Series, SpansSeveralTiles) {
  check(noise(9000), 12, 61);
  check(walk(GetParam() == "cuda" ? 40'000 : 5000), 30, 89);
}

TEST_P(Series, TakesOffsetsAndScales) {
  for (const auto& [scale, offset] : {std::pair{1.0, 1e6}, {1.0, 1e12}, {1e200, 0.0}, {1e-200, 0.0}}) {
    Values values = walk(400);
    for (double& value : values) value = value * scale + offset;
    values[200] = NAN;
    check(values, 20);
  }
}

TEST_P(Series, TakesFlatStretchesAndGaps) {
  for (const int flat : {20, 23, 26, 27, 100}) {
    Values values = noise(300);
    std::fill_n(values.begin() + 50, flat, 0.1);
    values.front() = values[220] = NAN;
    values[260] = INFINITY;
    check(values, 20);
  }
  check(Values(50, 2.5), 10);
  check(Values(50, 0), 10);
  check(Values(50, NAN), 10);
}

TEST_P(Series, StaysExactAfterHugeValues) {
  Values values = noise(1500);
  values[100] = 1e30;
  values[400] = -1e12;
  for (std::size_t i = 600; i < 700; ++i) values[i] *= 1e8;
  for (std::size_t i = 900; i < 1000; ++i) values[i] = values[i] > 0 ? 0.1 + 0.2 : 0.3;
  check(values, 16, 3);
}

TEST_P(Series, ExactRepeatsAreAtZeroWhateverTheThreads) {
  Values values(3200);
  for (std::size_t i = 0; i < values.size(); ++i) values[i] = 1e6 + static_cast<double>(i * i % 101) / 7;
  const Profile profile = run(values, 25, 3);
  EXPECT_EQ(profile.distances, Values(profile.distances.size(), 0));
  EXPECT_EQ(profile.neighbours, run(values, 25, 1).neighbours);
}

std::vector<std::string> backends() {
  std::vector<std::string> names = cpu::instruction_sets();
  names.emplace_back("cuda");
  return names;
}

INSTANTIATE_TEST_SUITE_P(All, Series, ::testing::ValuesIn(backends()),
                         [](const auto& test) { return test.param; });

}  // namespace
}  // namespace dnaperiod::series
