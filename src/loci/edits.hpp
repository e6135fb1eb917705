// Edit distances by Myers's bit vectors.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "arrays/range.hpp"

namespace dnaperiod::loci {

using arrays::Position;

struct Match {
  Position end;  ///< the letters of the text up to there
  Position edits;
};

/// The first best match of a pattern of 1 to 64 letters.
Match best_match(std::string_view pattern, std::string_view text);

/// Endless repeats of a motif.
class Ring {
 public:
  explicit Ring(std::string_view motif);

  /// The edits that turn a text into some of it, in a band of 64 diagonals that follows the best one. Any
  /// number over `most` if there are more.
  Position edits(std::string_view text, Position most) const;

 private:
  Position size_;
  std::string turns_;
  std::vector<std::array<std::uint64_t, 5>>
      places_;  ///< by phase and base: where it is in the next 64 letters
};

}  // namespace dnaperiod::loci
