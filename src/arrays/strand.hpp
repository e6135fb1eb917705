// A text as either strand reads it. Each base has two costs. The plain one is its cost outside any array. The
// rival one is its cost in the best description so far, which a new unit has to beat.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "arrays/text.hpp"

namespace dnaperiod::arrays {

/// Turns eight cells into their costs.
PORTABLE inline std::uint64_t plain_costs_of(std::uint64_t cells) {
  return (cells >> kCodeBits & kEachByte * (0xFF >> kCodeBits)) * kCostStep;
}

/// In the order of the forward strand.
class RivalCosts {
 public:
  /// Makes them the plain ones.
  PORTABLE void assign(const Text& text);

  PORTABLE Bits at(Position base) const { return costs_[base]; }
  PORTABLE const std::uint8_t* data() const { return costs_.data(); }
  PORTABLE Bits sum(Range range) const { return sums_.sum(costs_.data(), range); }

  /// After writing to these, call update() for a range that holds all changes.
  PORTABLE std::span<std::uint8_t> part(Range range) {
    return {costs_.data() + range.start, static_cast<std::size_t>(range.length())};
  }
  PORTABLE void update(Range range) { sums_.update(costs_.data(), std::ssize(costs_) - kSpare, range); }

 private:
  static constexpr Position kSpare = 16;

  std::vector<std::uint8_t> costs_;
  BlockSums<0> sums_;
};

/// The reverse strand has negative positions: see Range::flipped().
class Strand {
 public:
  /// Without `rivals`, the rival costs are the plain ones.
  PORTABLE explicit Strand(const Text& text, const RivalCosts* rivals = nullptr)
      : text_(&text), cells_(text.cells()), rivals_(rivals), bounds_{0, text.length()} {}

  PORTABLE Strand flipped() const {
    Strand other = *this;
    other.flip_ = ~flip_;
    other.bounds_ = bounds_.flipped();
    return other;
  }

  /// The same, ending where that range does.
  PORTABLE Strand within(Range range) const {
    Strand part = *this;
    part.bounds_ = bounds_.within(range);
    return part;
  }

  PORTABLE Strand without_rivals() const {
    Strand plain = *this;
    plain.rivals_ = nullptr;
    return plain;
  }

  PORTABLE bool is_reverse() const { return flip_ != 0; }
  PORTABLE Range bounds() const { return bounds_; }
  /// The same bases on the forward strand.
  PORTABLE Range place(Range range) const { return is_reverse() ? range.flipped() : range; }

  PORTABLE Code code(Position i) const {
    return static_cast<Code>((cells_[i ^ flip_] & kCodeMask) ^ (flip_ & 3));
  }
  /// The eight codes from there on, the first in the lowest byte.
  PORTABLE std::uint64_t eight_codes(Position i) const {
    const std::uint64_t cells = eight_bytes(cells_ + ((i ^ flip_) + 7 * flip_));
    return (bytes_in_order(cells, flip_) & kEachByte * kCodeMask) ^ (flip_ & kEachByte * 3);
  }
  /// The same, with each non-base read as A on both strands.
  PORTABLE std::uint64_t eight_bases(Position i) const {
    const std::uint64_t codes = eight_codes(i);
    return codes & ~((codes & kEachByte * kNonBase) / kNonBase * kCodeMask);
  }
  PORTABLE Unit unit(Range range) const;

  PORTABLE Bits plain_cost(Position i) const { return cost_in(cells_[i ^ flip_]); }
  PORTABLE_ONCE Bits plain_cost(Range range) const { return text_->cost(place(range)); }
  PORTABLE Bits rival_cost(Position i) const {
    return rivals_ == nullptr ? plain_cost(i) : rivals_->at(i ^ flip_);
  }
  PORTABLE_ONCE Bits rival_cost(Range range) const {
    return rivals_ == nullptr ? plain_cost(range) : rivals_->sum(place(range));
  }

  /// The same for one to eight bases, and sooner.
  PORTABLE Bits rival_cost_of_few(Range range) const {
    const Position first = place(range).start;
    const std::uint64_t bytes = eight_bytes((rivals_ == nullptr ? cells_ : rivals_->data()) + first);
    const std::uint64_t costs = rivals_ == nullptr ? plain_costs_of(bytes) : bytes;
    return sum_of_eight(costs << 8 * (8 - range.length()));
  }

  PORTABLE_ONCE bool has_rival(Range range) const {
    const Range inside = range.within(bounds_);
    return rivals_ != nullptr && inside.length() > 0 && rival_cost(inside) != plain_cost(inside);
  }

 private:
  const Text* text_;
  const Cell* cells_;
  const RivalCosts* rivals_;
  Position flip_ = 0;  ///< all ones on the reverse strand, whose position i is the text's ~i
  Range bounds_;
};

}  // namespace dnaperiod::arrays
