#include "sequence/packed_sequence.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <string>
#include <vector>

#include "tests/support/sequences.hpp"

namespace dnaperiod {
namespace {

TEST(CopyPositions, JoinsAnyTwoStretches) {
  std::mt19937_64 random(1);
  for (int round = 0; round < 2000; ++round) {
    const std::string source = testing::draw_letters(random, 1 + random() % 300, "ACGTN");
    const std::string kept = testing::draw_letters(random, random() % 130, "ACGTN");
    const std::size_t from = random() % source.size();
    const std::size_t count = 1 + random() % (source.size() - from);
    const PackedSequence before(kept + std::string(count, 'T'));
    std::vector<Word> words(before.words().begin(), before.words().end());
    copy_positions(PackedSequence(source).words(), from, count, words, kept.size());
    ASSERT_TRUE(std::ranges::equal(words, PackedSequence(kept + source.substr(from, count)).words()));
  }
}

}  // namespace
}  // namespace dnaperiod
