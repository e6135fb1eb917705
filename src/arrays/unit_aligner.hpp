// Edit-distance alignment of short chunks of an array with its unit, by edlib.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "arrays/letters.hpp"

namespace dnaperiod::arrays {

/// One column of an alignment. An insertion is a letter that only the chunk has.
enum class Step : std::uint8_t { kMatch, kInsertion, kDeletion, kMismatch };

struct Fit {
  Position edits;
  Position position;
};

/// The fewest edits that turn `query` into a part of `target`, and the end of that part. Neither is empty.
Fit fit_within(std::string_view query, std::string_view target);

class UnitAligner {
 public:
  /// Long enough to tell the monomers of a higher-order unit apart, and a whole number of edlib's words.
  static constexpr Position kMaxChunk = 256;

  explicit UnitAligner(std::string_view unit);

  /// The phase at which a chunk that may start anywhere in the unit fits best.
  Fit find_start(std::string_view chunk) const { return *find_start(chunk, std::ssize(chunk)); }

  /// The same if it takes at most `max_edits`; the fewer they are, the quicker the search.
  std::optional<Fit> find_start(std::string_view chunk, Position max_edits) const;

  /// Aligns a chunk from `phase` on, and returns the phase after it. `steps` may be null.
  Fit align(std::string_view chunk, Position phase, std::vector<Step>* steps) const;

  Position period() const { return period_; }

 private:
  Position period_;
  std::string forwards_;  ///< the unit, and enough of its repetition for a chunk at any phase
  std::string backwards_;
};

}  // namespace dnaperiod::arrays
