#include "capi/memory_source.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "capi/byte_codes.hpp"
#include "capi/status_error.hpp"

namespace dnaperiod::api {
namespace {

/// A block is small enough that the workers get their first within a millisecond.
constexpr std::size_t kBlockWords = 1 << 13;
constexpr std::size_t kBlockFragments = 1 << 11;

constexpr int kNonBase = 4;
constexpr int kNoLetter = 5;

constexpr std::array<int, 256> kCodes = [] {
  std::array<int, 256> codes{};
  codes.fill(kNoLetter);
  const auto set = [&](std::string_view letters, int code) {
    for (const char letter : letters) codes[static_cast<unsigned char>(letter)] = code;
  };
  set("Aa", 0);
  set("Cc", 1);
  set("Gg", 2);
  set("TtUu", 3);
  set("NnXxRrYySsWwKkMmBbDdHhVv-.*", kNonBase);
  return codes;
}();

[[noreturn]] void refuse_byte(std::size_t sequence, std::size_t position, unsigned byte) {
  const std::string what =
      byte > ' ' && byte <= '~' ? fmt::format("'{:c}'", byte) : fmt::format("byte 0x{:02x}", byte);
  throw StatusError(
      DNAPERIOD_BAD_SEQUENCE,
      fmt::format("sequence {}, position {}: {} is not a nucleotide code", sequence, position, what));
}

}  // namespace

MemorySource::MemorySource(std::span<const char* const> sequences, std::span<const std::size_t> lengths,
                           std::span<const std::string> names)
    : sequences_(sequences), lengths_(lengths), names_(names) {
  for (std::size_t i = 0; i < sequences.size(); ++i) {
    if (sequences[i] == nullptr && lengths[i] != 0)
      throw StatusError(DNAPERIOD_BAD_ARGUMENT, "sequence " + std::to_string(i) + " is null");
    positions_ += lengths[i];
  }
}

std::shared_ptr<const SequenceBlock> MemorySource::next() {
  if (sequence_ == sequences_.size()) return nullptr;
  auto block = std::make_shared<SequenceBlock>();
  std::vector<Word> words;
  // Each fragment starts a word, so no bits need shifting.
  while (sequence_ < sequences_.size() && words.size() < kBlockWords &&
         block->fragments.size() < kBlockFragments) {
    const std::size_t used = words.size();
    const std::size_t left = lengths_[sequence_] - position_;
    const std::size_t count = std::min(left, (kBlockWords - used) * kWordLength);
    words.resize(used + words_for(count));
    if (count != 0) pack(count, std::span(words).subspan(used));
    block->fragments.push_back({used * kWordLength, count, position_, position_ == 0, count == left,
                                names_.empty() ? "" : names_[sequence_]});
    position_ += count;
    if (count == left) {
      ++sequence_;
      position_ = 0;
    }
  }
  const std::size_t size = words.size() * kWordLength;
  block->sequence = PackedSequence(std::move(words), size);
  return block;
}

void MemorySource::pack(std::size_t count, std::span<Word> words) const {
  static const ByteCodes codes(kCodes);
  const std::span bytes(reinterpret_cast<const unsigned char*>(sequences_[sequence_]) + position_, count);
  codes.pack(bytes, words);
  // A line end that passed for an N would shift every period, so the non-bases are checked.
  for (std::size_t start = 0; start < count; start += kWordLength) {
    for (std::uint64_t others = ~words[start / kWordLength].valid & low_bits(count - start); others != 0;
         others &= others - 1) {
      const std::size_t at = start + std::countr_zero(others);
      if (kCodes[bytes[at]] == kNoLetter) refuse_byte(sequence_, position_ + at, bytes[at]);
    }
  }
}

}  // namespace dnaperiod::api
