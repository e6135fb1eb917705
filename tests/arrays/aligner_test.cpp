#include "arrays/align/aligner.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <string>
#include <vector>

#include "tests/arrays/codes.hpp"
#include "tests/support/sequences.hpp"
#include "tests/support/simulate.hpp"

namespace dnaperiod::testing {
namespace {

using arrays::Fit;
using arrays::Position;
using arrays::Step;

/// Whether the path spells out the range, and each of its matches is one.
bool is_true(const Fit& fit) {
  bool all_match = !fit.path.front().has_edit();
  Position end = fit.range.start;
  fit.walk([&](Step step, Position at, Position phase) {
    for (Position i = 0; i < step.matches; ++i) {
      const auto base = static_cast<arrays::Code>(fit.unit[(phase + step.deleted + i) % fit.period()]);
      all_match &= fit.strand.code(at + step.inserted + i) == base;
    }
    end = at + step.text_length();
  });
  return all_match && end == fit.range.end;
}

Position penalty(const Fit& fit) {
  Position sum = 0;
  for (const Step step : fit.path)
    sum += step.is_substitution() ? 2 : 3 * (Position{step.inserted} + step.deleted);
  return sum;
}

/// The least penalty of the letters against the endless unit, from any phase to any other.
Position least_penalty(const std::string& letters, const std::string& unit) {
  const std::size_t period = unit.size();
  std::vector<Position> row(period);
  for (const char letter : letters) {
    std::vector<Position> next(period);
    for (std::size_t i = 0; i < period; ++i)
      next[(i + 1) % period] = std::min(row[i] + (unit[i] == letter ? 0 : 2), row[(i + 1) % period] + 3);
    for (std::size_t i = 0; i < 2 * period; ++i)
      next[(i + 1) % period] = std::min(next[(i + 1) % period], next[i % period] + 3);
    row = next;
  }
  return std::ranges::min(row);
}

TEST(Aligner, FindsNearlyTheBestAlignment) {
  Simulator simulator(1);
  arrays::Aligner aligner;
  for (const std::size_t period : {1, 2, 3, 7, 15, 16, 17, 40, 171}) {
    for (const double errors : {0.0, 0.02, 0.1}) {
      const std::string unit = simulator.unit(period);
      const std::string letters = unit + simulator.mutate(tandem(unit, 5000), {errors, errors / 3});
      const TextOf text(letters);
      const Fit fit = aligner.align(arrays::Strand(text), {codes_of(unit), 0}, arrays::kUnitGrades);
      SCOPED_TRACE(unit);
      ASSERT_TRUE(is_true(fit));
      ASSERT_GT(fit.range.length(), text.length() - 40);
      const Position least = least_penalty(letters.substr(fit.range.start, fit.range.length()), unit);
      EXPECT_GE(penalty(fit), least);
      EXPECT_LE(penalty(fit), least + least / 50);
    }
  }
}

TEST(Aligner, PathsAreTrueInAnyPatchworkOnBothStrands) {
  std::mt19937_64 random(2);
  arrays::Aligner aligner;
  for (int trial = 0; trial < 1500; ++trial) {
    const TextOf text(patchwork(random, 300 + random() % 3000));
    const arrays::Strand strand = trial % 2 == 0 ? arrays::Strand(text) : arrays::Strand(text).flipped();
    const auto period = static_cast<Position>(1 + random() % (trial % 3 == 0 ? 10 : 200));
    const Position at = strand.bounds().start + static_cast<Position>(random() % (text.length() - period));
    Fit fit = aligner.align(strand, {strand.unit({at, at + period}), at}, arrays::kDraftGrades);
    ASSERT_TRUE(is_true(fit)) << trial;
    ASSERT_EQ(fit.range.within(strand.bounds()), fit.range);
    ASSERT_TRUE(is_true(fit.part({fit.range.start + fit.range.length() / 3, fit.range.end}))) << trial;
    fit.flip();
    ASSERT_TRUE(is_true(fit)) << trial;
  }
}

TEST(Aligner, CrossesALongGapInOneStep) {
  Simulator simulator(3);
  const std::string unit = simulator.unit(500);
  const TextOf text(unit + unit.substr(0, 100) + unit.substr(300) + unit + simulator.dna(400) + unit);
  const Fit fit = arrays::Aligner().align(arrays::Strand(text), {codes_of(unit), 0}, arrays::kUnitGrades);
  EXPECT_EQ(fit.range, (arrays::Range{0, text.length()}));
  ASSERT_EQ(fit.path.size(), 3);
  EXPECT_EQ(Position{fit.path[1].deleted} - fit.path[1].inserted, 200);
  EXPECT_EQ(Position{fit.path[2].inserted} - fit.path[2].deleted, 400);
}

}  // namespace
}  // namespace dnaperiod::testing
