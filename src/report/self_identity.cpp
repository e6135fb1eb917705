// A window's copy seldom starts where a window does. So the sequence is cut into half windows, and a window's
// k-mers are looked for in the other window and the half on either side of it.
#include "report/self_identity.hpp"

#include <algorithm>
#include <cstddef>
#include <limits>
#include <utility>

namespace dnaperiod::report {
namespace {

constexpr std::size_t kMaxWindows = 128;
constexpr std::size_t kMinWindows = 8;
constexpr std::size_t kMinHalf = 12;

/// The distinct k-mers of a half window are thinned out to this many, which measure a share to 1% or so.
constexpr std::size_t kSketchSize = 1000;

/// Long k-mers tell near copies apart, and short windows of noisy copies would share none of them.
constexpr std::size_t kLongWindow = 500;
constexpr std::uint32_t kLongK = 21;
constexpr std::uint32_t kShortK = 11;

/// A one-to-one scramble, so that the smallest results are a fair sample.
std::uint64_t scrambled(std::uint64_t kmer) {
  constexpr std::uint64_t kGoldenRatio = 0x9e3779b97f4a7c15;
  kmer = (kmer + 1) * kGoldenRatio;
  return (kmer ^ (kmer >> 32)) * kGoldenRatio;
}

/// The distinct k-mers that start from `start` to before `end`, scrambled and in order.
std::vector<std::uint64_t> kmers_of(const PackedSequence& sequence, std::size_t start, std::size_t end,
                                    std::uint32_t k) {
  std::vector<std::uint64_t> kmers;
  std::uint64_t kmer = 0;
  std::uint32_t bases = 0;
  for (std::size_t i = start; i < std::min(sequence.size(), end + k - 1); ++i) {
    const Word& word = sequence.words()[i / kWordLength];
    const std::size_t bit = i % kWordLength;
    kmer = kmer << 2 | (word.high >> bit & 1) << 1 | (word.low >> bit & 1);
    bases = (word.valid >> bit & 1) != 0 ? bases + 1 : 0;
    if (bases >= k) kmers.push_back(scrambled(kmer & low_bits(2 * std::size_t{k})));
  }
  std::ranges::sort(kmers);
  kmers.erase(std::unique(kmers.begin(), kmers.end()), kmers.end());
  return kmers;
}

struct Occurrence {
  std::uint64_t kmer;
  std::size_t half;
};

/// One sample of k-mers, with all the half windows that have them, by k-mer and then by place.
std::vector<Occurrence> sample(const PackedSequence& sequence, std::size_t half_length, std::uint32_t k) {
  std::vector<Occurrence> occurrences;
  std::uint64_t limit = std::numeric_limits<std::uint64_t>::max();
  for (std::size_t half = 0; half * half_length < sequence.size(); ++half) {
    const auto kmers = kmers_of(sequence, half * half_length, (half + 1) * half_length, k);
    if (kmers.size() > kSketchSize) limit = std::min(limit, kmers[kSketchSize - 1]);
    for (std::size_t i = 0; i < kmers.size() && kmers[i] <= limit; ++i)
      occurrences.push_back({kmers[i], half});
  }
  std::erase_if(occurrences, [limit](const Occurrence& occurrence) { return occurrence.kmer > limit; });
  std::ranges::stable_sort(occurrences, {}, &Occurrence::kmer);
  return occurrences;
}

/// Adds a window to a rising list, unless it is there or past the last.
void note(std::vector<std::size_t>& list, std::size_t window, std::size_t windows) {
  if (window < windows && (list.empty() || list.back() < window)) list.push_back(window);
}

}  // namespace

SelfIdentity self_identity(const PackedSequence& sequence) {
  const std::size_t half_length = std::max(kMinHalf, ceil_div(sequence.size(), 2 * kMaxWindows));
  const std::size_t windows = sequence.size() / (2 * half_length);
  SelfIdentity map{2 * half_length, 2 * half_length >= kLongWindow ? kLongK : kShortK, {}};
  if (windows < kMinWindows) return map;

  std::vector<std::vector<std::uint32_t>> found(windows, std::vector<std::uint32_t>(windows));
  const std::vector<Occurrence> occurrences = sample(sequence, half_length, map.k);
  std::vector<std::size_t> inside;
  std::vector<std::size_t> around;
  for (std::size_t i = 0; i < occurrences.size(); ++i) {
    const auto [kmer, half] = occurrences[i];
    note(inside, half / 2, windows);
    note(around, half == 0 ? 0 : (half - 1) / 2, windows);
    note(around, (half + 1) / 2, windows);
    if (i + 1 < occurrences.size() && occurrences[i + 1].kmer == kmer) continue;
    for (const std::size_t first : inside) {
      for (const std::size_t second : around) ++found[first][second];
    }
    inside.clear();
    around.clear();
  }

  const auto share = [&](std::size_t a, std::size_t b) {
    return static_cast<std::uint16_t>(1000 * found[a][b] / std::max(1U, found[a][a]));
  };
  for (std::size_t a = 0; a < windows; ++a) {
    std::vector<std::uint16_t>& row = map.shared.emplace_back();
    for (std::size_t b = 0; b <= a; ++b) row.push_back(std::max(share(a, b), share(b, a)));
  }
  return map;
}

}  // namespace dnaperiod::report
