#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "arrays/align/band.hpp"

namespace dnaperiod::arrays {

/// The k-mers of a unit, by which an alignment is picked up again after a gap that the band cannot cross.
class UnitIndex {
 public:
  /// The bases by which two anchors are compared.
  static constexpr Position kWindow = Ring::kReach;

  /// The ring must outlive its use. Its k-mers are entered only when they are first needed.
  PORTABLE void assign(const Ring& ring) {
    ring_ = &ring;
    k_ = 0;
  }

  /// The first k-mer of the unit that starts in that range, or a better one just after it.
  PORTABLE std::optional<Anchor> find(const Strand& strand, Range starts);

  /// How many of the kWindow bases from an anchor on match the unit.
  PORTABLE Position matches(const Strand& strand, Anchor anchor) const;

 private:
  struct Find {
    Anchor anchor;
    Position matches;
  };

  /// The filter has 2^this bits for each slot, so that most k-mers of the text need no look at the slots.
  static constexpr int kFilterBits = 5;

  PORTABLE void build();
  PORTABLE void try_kmer(const Strand& strand, Position position, std::uint32_t kmer, Find& best) const;
  PORTABLE std::uint32_t pushed(std::uint32_t kmer, Code code) const {
    return (kmer << 2 | (code & 3U)) & mask_;
  }
  PORTABLE std::size_t slot(std::uint32_t kmer) const { return fine_slot(kmer) >> kFilterBits; }
  PORTABLE std::size_t fine_slot(std::uint32_t kmer) const {
    return kmer * 0x9E3779B1U >> (shift_ - kFilterBits);
  }

  struct Entry {
    std::uint32_t kmer;
    std::int32_t next;
  };

  const Ring* ring_ = nullptr;
  Position k_ = 0;
  std::uint32_t mask_ = 0;
  int shift_ = 0;
  std::vector<std::uint32_t> filter_;
  std::vector<std::int32_t> first_;  ///< a phase for each slot, or -1
  std::vector<Entry> entries_;       ///< by phase
};

}  // namespace dnaperiod::arrays
