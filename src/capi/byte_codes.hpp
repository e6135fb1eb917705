#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "sequence/packed_sequence.hpp"

namespace dnaperiod {

/// Packs bytes by a caller's own table of codes: 0 to 3 are the bases, and any other code is a non-base.
class ByteCodes {
 public:
  explicit ByteCodes(std::span<const int, 256> codes);

  /// Fills words_for(bytes.size()) words.
  void pack(std::span<const unsigned char> bytes, std::span<Word> words) const;

 private:
  /// A byte's bit of each plane, 16 bits apart, so that one shift places all three.
  std::array<std::uint64_t, 256> bits_;
};

}  // namespace dnaperiod
