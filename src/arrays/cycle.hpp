#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "arrays/letters.hpp"

namespace dnaperiod::arrays {

/// The best alignment of the start of a text. Each letter of either sequence scores 1, less a cost per edit.
struct Extension {
  Position length = 0;  ///< in the text
  Position score = 0;
};

/// A unit that repeats without end, against which text is aligned.
class Cycle {
 public:
  explicit Cycle(std::string_view unit);

  /// Aligns the start of `text` with the cycle from `phase` on, until the score has fallen far below its
  /// best. An edit costs `edit_cost`, or the least that keeps unrelated text from aligning if that is more.
  Extension extend(std::string_view text, Position phase, Position edit_cost = 0) const;

  /// Looks for the cycle again, at any phase, within the first `max_gap` letters of `text`. What it finds is
  /// at least as long as the gap before it.
  std::optional<Range> resume(std::string_view text, Position max_gap);

  /// How often two of the unit's letters are equal by chance.
  double chance() const { return chance_; }

 private:
  /// How far `text` from `from` on equals the cycle from `phase` on.
  Position slide(std::string_view text, Position from, Position phase) const;

  std::uint32_t& slot(const Kmer& kmer) { return phases_[std::uint64_t{kmer.hash()} * phases_.size() >> 32]; }

  std::uint32_t period_;
  double chance_;
  std::string letters_;                ///< the unit, and enough of the next copy for one k-mer
  std::vector<std::uint32_t> phases_;  ///< by the hash of the k-mer there; filled on first use
};

}  // namespace dnaperiod::arrays
