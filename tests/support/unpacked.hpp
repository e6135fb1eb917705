#pragma once

#include <cstddef>
#include <string>

#include "sequence/packed_sequence.hpp"

namespace dnaperiod::testing {

/// The sequence in A, C, G, T and N.
inline std::string unpacked(const PackedSequence& sequence) {
  std::string letters(sequence.size(), 'N');
  for (std::size_t i = 0; i < letters.size(); ++i) {
    const Word& word = sequence.words()[i / kWordLength];
    const std::size_t bit = i % kWordLength;
    if ((word.valid >> bit & 1) != 0) letters[i] = "ACGT"[2 * (word.high >> bit & 1) + (word.low >> bit & 1)];
  }
  return letters;
}

}  // namespace dnaperiod::testing
