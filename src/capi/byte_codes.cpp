#include "capi/byte_codes.hpp"

#include <algorithm>
#include <cstddef>

namespace dnaperiod {
namespace {

constexpr std::size_t kRun = 16;

}  // namespace

ByteCodes::ByteCodes(std::span<const int, 256> codes) {
  std::ranges::transform(codes, bits_.begin(), [](int code) {
    const auto value = static_cast<std::uint64_t>(code);
    return value > 3 ? 0 : (value >> 1) | (value & 1) << kRun | std::uint64_t{1} << (2 * kRun);
  });
}

void ByteCodes::pack(std::span<const unsigned char> bytes, std::span<Word> words) const {
  const auto add_run = [&](std::size_t start, std::size_t count, Word& word) {
    std::uint64_t run = 0;
    for (std::size_t i = count; i-- > 0;) run = 2 * run + bits_[bytes[start + i]];
    word.high |= (run & low_bits(kRun)) << (start % kWordLength);
    word.low |= (run >> kRun & low_bits(kRun)) << (start % kWordLength);
    word.valid |= (run >> (2 * kRun)) << (start % kWordLength);
  };
  const std::size_t whole_words = bytes.size() / kWordLength;
  for (std::size_t i = 0; i < whole_words; ++i) {
    Word word{};
    for (std::size_t run = 0; run < kWordLength; run += kRun) add_run(i * kWordLength + run, kRun, word);
    words[i] = word;
  }
  Word last{};
  for (std::size_t start = whole_words * kWordLength; start < bytes.size(); start += kRun) {
    add_run(start, std::min(kRun, bytes.size() - start), last);
    words[whole_words] = last;
  }
}

}  // namespace dnaperiod
