// Seeded sequences that stress the kernels: ties, runs of N and repeats of every scale.
#pragma once

#include <cstddef>
#include <random>
#include <string>
#include <string_view>

namespace dnaperiod::testing {

inline std::string draw_letters(std::mt19937_64& random, std::size_t length,
                                std::string_view alphabet = "ACGT") {
  std::string letters(length, 'A');
  for (char& letter : letters) letter = alphabet[random() % alphabet.size()];
  return letters;
}

/// Stretches of random DNA, of N, of one letter, of scattered N and of imperfect repeats, in any order.
inline std::string patchwork(std::mt19937_64& random, std::size_t length) {
  std::string letters;
  while (letters.size() < length) {
    const std::size_t size = 1 + random() % (1 + length / 3);
    const std::size_t kind = random() % 8;
    if (kind == 0) {
      letters.append(1 + size / 4, 'N');
    } else if (kind == 1) {
      letters.append(size, "ACGT"[random() % 4]);
    } else if (kind == 2) {
      letters += draw_letters(random, size, "ACGTACGTN");
    } else if (kind < 6) {
      const std::string unit = draw_letters(random, 1 + random() % (1 + size / 2));
      for (std::size_t i = 0; i < size; ++i) letters += random() % 40 == 0 ? 'C' : unit[i % unit.size()];
    } else {
      letters += draw_letters(random, size);
    }
  }
  return letters.substr(0, length);
}

}  // namespace dnaperiod::testing
