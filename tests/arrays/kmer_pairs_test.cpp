#include "arrays/seeds/kmer_pairs.hpp"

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

using arrays::Position;
using Pair = std::pair<std::size_t, std::size_t>;

/// The end and the lag of each pair that is to be followed up, straight from the definition.
std::vector<Pair> plain_pairs(const std::string& letters, const arrays::Scale& scale) {
  const auto k = static_cast<std::size_t>(scale.k);
  std::vector<std::size_t> latest(scale.slots());
  std::vector<Pair> pairs;
  for (std::size_t end = k, lag = 0; end <= letters.size(); ++end) {
    const std::size_t lag_before = std::exchange(lag, 0);
    const std::string kmer = letters.substr(end - k, k);
    if (kmer.find('N') != std::string::npos) continue;
    std::uint32_t forward = 0;
    std::uint32_t reverse = 0;
    for (const char code : codes_of(kmer)) {
      forward = forward << 2 | code;
      reverse = reverse >> 2 | static_cast<std::uint32_t>(3 - code) << 30;
    }
    if (scale.slot(forward, reverse) >= scale.slots()) continue;
    const std::size_t last = std::exchange(latest[scale.slot(forward, reverse)], end);
    if (last == 0 || end - last > scale.max_lag || letters.substr(last - k, k) != kmer) continue;
    lag = end - last;
    if (lag != lag_before || (end - 1) % arrays::kStride == 0) pairs.emplace_back(end, lag);
  }
  return pairs;
}

TEST(KmerPairs, AreThoseOfTheDefinition) {
  std::mt19937_64 random(1);
  const std::string letters = patchwork(random, 20'000);
  const TextOf text(letters);
  for (const arrays::Scale& scale : arrays::kScales) {
    const auto k = static_cast<std::size_t>(scale.k);
    arrays::KmerPairs search(1'000'000);
    std::vector<Pair> found;
    for (Position start = 0; start < text.length(); start += arrays::kStride) {
      for (const arrays::Hit hit :
           search.next(text.cells(), {start, std::min(start + arrays::kStride, text.length())})) {
        if (hit.k == scale.k && hit.lag + k <= hit.end &&
            letters.compare(hit.end - k, k, letters, hit.end - hit.lag - k, k) == 0)
          found.emplace_back(hit.end, hit.lag);
      }
    }
    EXPECT_GT(found.size(), 20);
    EXPECT_EQ(found, plain_pairs(letters, scale)) << k;
  }
}

}  // namespace
}  // namespace dnaperiod::testing
