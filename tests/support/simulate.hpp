// Seeded models of arrays and reads. They use the generator's raw bits, which are the same in every library.
#pragma once

#include <cstddef>
#include <cstdint>
#include <random>
#include <string>
#include <string_view>

namespace dnaperiod::testing {

/// Errors per base. Half of the indels are insertions, and each is one base long.
struct Errors {
  double substitutions = 0;
  double indels = 0;
};

/// `unit` over and over, cut to `length`.
inline std::string tandem(std::string_view unit, std::size_t length) {
  std::string letters(length, 'A');
  for (std::size_t i = 0; i < length; ++i) letters[i] = unit[i % unit.size()];
  return letters;
}

inline std::string reverse_complement(std::string_view letters) {
  std::string reversed(letters.rbegin(), letters.rend());
  for (char& letter : reversed) {
    const std::size_t code = std::string_view("ACGT").find(letter);
    if (code != std::string_view::npos) letter = "TGCA"[code];
  }
  return reversed;
}

class Simulator {
 public:
  explicit Simulator(std::uint64_t seed) : random_(seed) {}

  /// A number from 0 up to 1.
  double uniform() { return static_cast<double>(random_() >> 11) * 0x1p-53; }

  std::size_t below(std::size_t bound) { return random_() % bound; }

  std::string dna(std::size_t length, double gc = 0.5) {
    std::string letters(length, 'A');
    for (char& letter : letters) {
      const char* pair = uniform() < gc ? "GC" : "AT";
      letter = pair[below(2)];
    }
    return letters;
  }

  /// Random DNA that is not itself made of exact copies of something shorter.
  std::string unit(std::size_t length) {
    std::string letters = dna(length);
    while ((letters + letters).find(letters, 1) != length) letters = dna(length);
    return letters;
  }

  /// `monomers` copies of one random monomer, each with errors of its own.
  std::string higher_order_unit(std::size_t monomer, std::size_t monomers, Errors divergence) {
    const std::string ancestor = unit(monomer);
    return mutate(tandem(ancestor, monomer * monomers), divergence);
  }

  std::string mutate(std::string_view letters, Errors errors) {
    std::string copy;
    for (const char letter : letters) {
      const double indel = uniform();
      if (indel < errors.indels / 2) continue;
      copy += uniform() < errors.substitutions ? other_base(letter) : letter;
      if (indel < errors.indels) copy += "ACGT"[below(4)];
    }
    return copy;
  }

 private:
  char other_base(char letter) {
    char other = letter;
    while (other == letter) other = "ACGT"[below(4)];
    return other;
  }

  std::mt19937_64 random_;
};

}  // namespace dnaperiod::testing
