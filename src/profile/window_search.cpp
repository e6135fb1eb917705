#include "profile/window_search.hpp"

#include <array>

namespace dnaperiod::profile {
namespace {

std::uint64_t reversed(std::uint64_t bits) {
  std::uint64_t mask = low_bits(kWordLength);
  for (std::size_t width = kWordLength / 2; width > 0; width /= 2) {
    mask ^= mask << width;
    bits = (bits >> width & mask) | (bits & mask) << width;
  }
  return bits;
}

}  // namespace

void Target::append(std::span<const Word> source, std::size_t from, std::size_t count) {
  words.resize(words_for(size + count) + kPaddingWords, Word{});
  starts.resize(words.size());
  copy_positions(source, from, count, words, size);
  size += count;
}

void Target::allow(Range range) {
  for (std::int64_t start = range.first; start < range.end;) {
    const std::size_t bit = start % kWordLength;
    const std::size_t count = std::min<std::size_t>(kWordLength - bit, range.end - start);
    starts[start / kWordLength] |= low_bits(count) << bit;
    start += static_cast<std::int64_t>(count);
  }
}

void reverse_complement(std::span<const Word> bases, std::size_t length, std::span<Word> result) {
  std::array<Word, words_for(kMaxWindow)> turned;
  for (std::size_t i = 0; i < bases.size(); ++i) {
    const Word& word = bases[bases.size() - 1 - i];
    turned[i] = {reversed(word.valid & ~word.high), reversed(word.valid & ~word.low), reversed(word.valid)};
  }
  copy_positions(turned, bases.size() * kWordLength - length, length, result, 0);
}

}  // namespace dnaperiod::profile
