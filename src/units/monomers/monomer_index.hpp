// Finds the monomers that align with another, in any rotation and on either strand.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "units/monomers/monomer.hpp"

namespace dnaperiod::units {

struct MonomerMatch {
  std::size_t number;  ///< in the order of adding
  bool is_reverse;
  Position edits;
};

/// A search takes a time that does not grow with the number of monomers: where very many have one k-mer, it
/// leads only to those that were added first.
class MonomerIndex {
 public:
  /// Short monomers must be closer than `most_percent` edits, since any two are that close by chance.
  explicit MonomerIndex(Position most_percent) : most_percent_(most_percent) {}

  void add(Unit monomer);
  const Unit& operator[](std::size_t number) const { return monomers_[number]; }

  /// Aligns the `tries` monomers that share most k-mers with it. The closest comes first.
  std::vector<MonomerMatch> find(const Unit& monomer, std::size_t tries) const;

 private:
  struct Place {
    std::uint32_t key = 0;  ///< the class of size, and the k-mer; 0 in an empty slot
    std::uint32_t number = 0;
    std::uint32_t phase = 0;
  };
  using Key = std::pair<std::uint32_t, std::uint32_t>;  ///< with its phase
  /// A k-mer that the monomer in hand shares with one of the index.
  struct Hit {
    std::uint32_t candidate;  ///< twice that one's number, and 1 for the other strand
    std::uint32_t own_phase;
    std::uint32_t other_phase;
  };

  Position most_edits(Position length) const;
  std::size_t first_slot(std::uint32_t key) const {
    return key * 0x9E3779B97F4A7C15 >> 32 & (slots_.size() - 1);
  }
  std::vector<Key> keys_of(const Unit& ring, Position size) const;
  void put(Place place);
  void gather(const Unit& ring, bool is_reverse, Position size, std::vector<Hit>& hits) const;
  static void drop_stray_hits(std::vector<Hit>& hits, std::size_t tries);
  Position edits_from(const Unit& ring, std::span<const Hit> hits, Position limit) const;

  Position most_percent_;
  std::vector<Unit> monomers_;
  std::vector<Place> slots_;  ///< a hash table, in which the places of one key lie close together
  std::size_t places_ = 0;
};

}  // namespace dnaperiod::units
