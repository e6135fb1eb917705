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

  struct Slot {
    std::uint32_t endings;  ///< a bit for the lowest five bits of each k-mer, which rules out most others
    std::int32_t latest;    ///< its entry, or 0
  };
  struct Entry {
    std::uint32_t kmer;
    std::int32_t earlier;  ///< in its slot, or 0
  };
  struct Hash {
    std::uint32_t mask = 0;
    int shift = 0;

    PORTABLE std::uint32_t kmer(std::uint64_t bases) const {
      return static_cast<std::uint32_t>(bases) & mask;
    }
    PORTABLE std::uint32_t slot(std::uint32_t kmer) const { return kmer * 0x9E3779B1U >> shift; }
  };

  PORTABLE void build();
  PORTABLE void try_kmer(const Strand& strand, Position position, std::uint32_t kmer, Find& best) const;

  const Ring* ring_ = nullptr;
  Position k_ = 0;
  Hash hash_;
  std::vector<Slot> slots_;
  std::vector<Entry> entries_;  ///< by phase, counted from 1
};

}  // namespace dnaperiod::arrays
