// 64 positions of a record at a time, from any position.
#pragma once

#include <span>

#include "arrays/range.hpp"
#include "sequence/packed_sequence.hpp"

namespace dnaperiod::trf {

inline constexpr arrays::Position kWord = kWordLength;

/// What starts `shift` positions into the first.
inline Word joined(const Word& first, const Word& second, unsigned shift) {
  const auto plane = [shift](std::uint64_t low, std::uint64_t high) {
    return low >> shift | high << 1 << (kWord - 1 - shift);
  };
  return {plane(first.high, second.high), plane(first.low, second.low), plane(first.valid, second.valid)};
}

inline Word word_at(std::span<const Word> words, arrays::Position at) {
  const std::size_t index = static_cast<std::size_t>(at) / kWord;
  return joined(index < words.size() ? words[index] : Word{},
                index + 1 < words.size() ? words[index + 1] : Word{}, static_cast<unsigned>(at) % kWord);
}

inline std::uint64_t equal(const Word& a, const Word& b) {
  return ~((a.high ^ b.high) | (a.low ^ b.low)) & a.valid & b.valid;
}

}  // namespace dnaperiod::trf
