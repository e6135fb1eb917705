#include "sequence/packed_sequence.hpp"

#include <algorithm>

namespace dnaperiod {
namespace {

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
  constexpr std::string_view kBases = "ACGTacgtUu";
  for (std::size_t i = 0; i < letters.size(); ++i) {
    const std::size_t found = kBases.find(letters[i]);
    if (found == std::string_view::npos) continue;
    const std::uint64_t code = found < 8 ? found % 4 : 3;
    Word& word = words_[i / kWordLength];
    word.high |= (code >> 1) << (i % kWordLength);
    word.low |= (code & 1) << (i % kWordLength);
    word.valid |= std::uint64_t{1} << (i % kWordLength);
  }
}

std::string PackedSequence::letters() const {
  std::string text(size_, 'N');
  for (std::size_t i = 0; i < size_; ++i) {
    const Word base = read_few(words_, i, 1);
    if (base.valid != 0) text[i] = "ACGT"[2 * base.high + base.low];
  }
  return text;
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
