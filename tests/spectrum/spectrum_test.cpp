#include <gtest/gtest.h>

#include <cmath>
#include <numbers>
#include <random>
#include <string>

#include "simd/instruction_sets.hpp"
#include "spectrum/periodogram.hpp"
#include "spectrum/signal_counter.hpp"
#include "tests/support/sequences.hpp"

namespace dnaperiod::spectrum {
namespace {

constexpr int kNoSite = -1;

/// For each position, a bit for each track that marks it.
std::vector<int> marks_of(const std::string& letters, const Signal& signal) {
  const auto code = [&](std::size_t i) {
    return i < letters.size() ? static_cast<int>(std::string_view("ACGT").find(letters[i])) : kNoSite;
  };
  std::vector<int> marks(letters.size(), kNoSite);
  for (std::size_t i = 0; i < letters.size(); ++i) {
    if (code(i) == kNoSite) continue;
    if (signal.is_codon()) {
      marks[i] = std::array{0b000, 0b110, 0b101, 0b011}[code(i)];
    } else if (code(i + 1) != kNoSite) {
      marks[i] = signal.dinucleotides >> (4 * code(i) + code(i + 1)) & 1;
    }
  }
  return marks;
}

SignalCounts plain_counts(const std::string& letters, const Signal& signal, const LagRange& lags) {
  const std::vector<int> marks = marks_of(letters, signal);
  const auto each_pair = [&](std::size_t lag, const auto& visit) {
    for (std::size_t i = 0; i + lag < marks.size(); ++i) {
      if (marks[i] != kNoSite && marks[i + lag] != kNoSite) visit(marks[i], marks[i + lag]);
    }
  };
  SignalCounts counts;
  for (std::size_t lag = 0; lag <= kNearLags; ++lag) {
    each_pair(lag, [&near = counts.near[lag]](int first, int second) {
      ++near.pairs;
      for (int cell = 0; cell < 9; ++cell)
        near.both[cell / 3][cell % 3] += first >> cell / 3 & second >> cell % 3 & 1;
    });
  }
  for (std::size_t lag = lags.first; lag <= lags.last; ++lag) {
    each_pair(lag, [&far = counts.far.emplace_back()](int first, int second) {
      ++far.pairs;
      for (std::size_t track = 0; track < kMaxTracks; ++track) {
        far.both[track] += (first & second) >> track & 1;
        far.ends[track] += (first >> track & 1) + (second >> track & 1);
      }
    });
  }
  while (!counts.far.empty() && counts.far.back().pairs == 0) counts.far.pop_back();
  return counts;
}

SignalCounts count(const std::string& letters, const Signal& signal, const LagRange& lags,
                   std::size_t piece) {
  const PackedSequence sequence(letters);
  cpu::SignalScratch scratch;
  SignalCounts total;
  for (std::size_t start = 0; start < letters.size(); start += piece) {
    SignalCounts counts;
    cpu::count_signal(sequence.words().subspan(start / kWordLength), std::min(piece, letters.size() - start),
                      signal, lags, scratch, counts);
    total.add(counts);
  }
  return total;
}

TEST(SignalCounter, EqualsAPlainCountOnEveryInstructionSetAndInAnyPieces) {
  std::mt19937_64 random(1);
  for (const std::size_t length : {0, 1, 31, 32, 33, 64, 65, 101, 128, 150, 513, 1500, 4096, 16385, 20000}) {
    for (const std::string& letters :
         {testing::draw_letters(random, length), testing::patchwork(random, length)}) {
      for (const Signal& signal : {codon_signal(), Signal{"any", static_cast<std::uint16_t>(random() | 1)}}) {
        const LagRange lags = length == 1500 ? LagRange{2, 1400} : LagRange{};
        const SignalCounts expected = plain_counts(letters, signal, lags);
        for (const std::string& set : cpu::instruction_sets()) {
          cpu::use_instruction_set(set);
          EXPECT_TRUE(count(letters, signal, lags, 1 << 20) == expected) << set << ' ' << length;
          EXPECT_TRUE(count(letters, signal, lags, 192) == expected) << set << ' ' << length;
        }
      }
    }
  }
}

TEST(PortableMath, AgreesWithLibm) {
  for (const double period : {2.0, 2.01, 3.0, 10.4, 171.0, 10000.0}) {
    EXPECT_NEAR(phase_step(period).cos, std::cos(2 * std::numbers::pi / period), 1e-14);
    EXPECT_NEAR(phase_step(period).sin, std::sin(2 * std::numbers::pi / period), 1e-14);
  }
  for (const double x : {1e-200, 1e-9, 0.5, 1.0, 7.3, 690.0}) {
    EXPECT_NEAR(decay(x) / std::exp(-x), 1, 1e-12);
    EXPECT_NEAR(rise(x) / -std::expm1(-x), 1, 1e-12);
  }
  EXPECT_EQ(decay(1e12), 0);
}

TEST(WaveFit, ExplainsAWaveOfAnyPhaseAndNothingOfTheTrendOrTheCodonWave) {
  const auto explained = [](double amplitude, double period) {
    std::vector<Observation> observations;
    for (int lag = 0; lag < 600; ++lag) {
      const double turn = 2 * std::numbers::pi * lag;
      const double rest = 5 - 0.1 * lag + 1e-3 * lag * lag + 9 * std::sin(turn / 3 + 2);
      observations.push_back({rest + amplitude * std::cos(turn / 10.4 + 1), 2});
    }
    WaveFit fit;
    fit.assign(observations, true);
    return fit.explained(phase_step(period));
  };
  EXPECT_NEAR(explained(1, 10.4), 600, 3);  // weight x lags x amplitude^2 / 2
  EXPECT_NEAR(explained(0, 10.4), 0, 1e-12);
  EXPECT_NEAR(explained(0, 2), 0, 1e-12);
  EXPECT_EQ(explained(1, 3), 0);
}

TEST(Periodogram, FindsTheHighestPointOfTheWholeCurve) {
  std::mt19937_64 random(2);
  Periodogram periodogram;
  for (int trial = 0; trial < 60; ++trial) {
    const PeriodBand band = trial % 4 == 0 ? PeriodBand{400, 3000} : PeriodBand{};
    const std::string letters = testing::draw_letters(random, 100 + random() % 3000);
    ASSERT_TRUE(periodogram.assign(count(letters, helical_signal(), {}, 1 << 20), helical_signal()));
    double highest = 0;
    for (Hundredths period = band.shortest; period <= band.longest; ++period) {
      highest = std::max(highest, periodogram.power(period));
    }
    EXPECT_EQ(periodogram.strongest(band).power, highest) << trial;
  }
}

}  // namespace
}  // namespace dnaperiod::spectrum
