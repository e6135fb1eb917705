#include "sequence/packed_sequence.hpp"

#include <algorithm>
#include <array>

namespace dnaperiod {
namespace {

/// A base's code and 4 more; 0 for any other byte.
constexpr auto kLetterBits = [] {
  std::array<std::uint8_t, 256> bits{};
  for (std::uint8_t code = 0; const std::string_view letters : {"Aa", "Cc", "Gg", "TtUu"}) {
    for (const char letter : letters) bits[letter] = 4 + code;
    ++code;
  }
  return bits;
}();

/// 64 positions that start `shift` (0 to 63) into `first` and go on in `second`.
Word splice(const Word& first, const Word& second, std::size_t shift) {
  const auto plane = [shift](std::uint64_t a, std::uint64_t b) {
    return (a >> shift) | ((b << 1) << (kWordLength - 1 - shift));
  };
  return {plane(first.high, second.high), plane(first.low, second.low), plane(first.valid, second.valid)};
}

Word keep_first(const Word& word, std::size_t count) {
  const std::uint64_t mask = low_bits(count);
  return {word.high & mask, word.low & mask, word.valid & mask};
}

/// The `count` (1 to 64) positions at `from`. It reads no word that holds none of them.
Word read_few(std::span<const Word> source, std::size_t from, std::size_t count) {
  return keep_first(
      splice(source[from / kWordLength], source[(from + count - 1) / kWordLength], from % kWordLength),
      count);
}

}  // namespace

PackedSequence::PackedSequence(std::string_view letters)
    : words_(words_for(letters.size()), Word{}), size_(letters.size()) {
  for (Word& word : words_) {
    Word planes{};
    for (std::size_t bit = 0; const char letter : letters.substr(0, kWordLength)) {
      const std::uint64_t bits = kLetterBits[static_cast<unsigned char>(letter)];
      planes = {planes.high | (bits >> 1 & 1) << bit, planes.low | (bits & 1) << bit,
                planes.valid | (bits >> 2) << bit};
      ++bit;
    }
    word = planes;
    letters.remove_prefix(std::min(letters.size(), kWordLength));
  }
}

void copy_positions(std::span<const Word> source, std::size_t from, std::size_t count, std::span<Word> target,
                    std::size_t to) {
  if (count == 0) return;
  std::size_t out = to / kWordLength;
  if (const std::size_t used = to % kWordLength; used != 0) {
    const std::size_t head = std::min(count, kWordLength - used);
    const Word kept = keep_first(target[out], used);
    const Word added = read_few(source, from, head);
    target[out++] = {kept.high | added.high << used, kept.low | added.low << used,
                     kept.valid | added.valid << used};
    from += head;
    count -= head;
  }
  const std::size_t shift = from % kWordLength;
  for (std::size_t in = from / kWordLength; count > kWordLength; ++in) {
    target[out++] = splice(source[in], source[in + 1], shift);
    from += kWordLength;
    count -= kWordLength;
  }
  if (count != 0) target[out] = read_few(source, from, count);
}

}  // namespace dnaperiod
