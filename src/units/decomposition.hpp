// The monomers and higher-order units of one region's arrays. docs/unit-method.md states the method.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "arrays/row.hpp"
#include "sequence/interval.hpp"
#include "sequence/packed_sequence.hpp"
#include "units/library.hpp"

namespace dnaperiod::units {

inline constexpr std::uint32_t kDefaultMinMonomer = 10;

struct ArrayText {
  TandemArray array;
  PackedSequence sequence;  ///< from the array's start; it may be cut short
};

struct MonomerClass {
  std::string name;
  std::string consensus;
  std::uint64_t count = 0;
  bool is_known = false;    ///< it is a monomer of the library
  bool is_reverse = false;  ///< its consensus reads against the set's direction
};

struct Variant {
  std::string name;
  std::uint32_t monomers = 0;
  std::uint64_t count = 0;
  std::uint64_t bases = 0;
};

/// What arrays with the same monomers share.
struct ClassSet {
  std::vector<MonomerClass> classes;
  std::vector<Variant> variants;  ///< the commonest first
  bool has_order = false;
};

struct Monomer {
  Interval place;
  std::uint32_t of_class;
  double identity;
};

struct HigherUnit {
  Interval place;
  std::uint32_t variant;
};

/// Each window against each other.
struct IdentityMap {
  std::vector<std::uint64_t> edges;         ///< of the windows, on the record
  std::vector<std::uint64_t> column_edges;  ///< those of another sequence, if the columns are that one's
  /// In ten thousandths; 0 where nothing is alike. Within one sequence, row i holds only windows 0 to i.
  std::vector<std::vector<std::uint16_t>> identities;
};

/// Its rows are from left to right.
struct DecomposedArray {
  std::size_t set = 0;
  bool is_reverse = false;
  std::vector<Monomer> monomers;
  std::vector<HigherUnit> units;
  IdentityMap map;
};

struct Decomposition {
  std::vector<ClassSet> sets;
  std::vector<DecomposedArray> arrays;  ///< one for each that was given
};

struct Settings {
  const Library* library = nullptr;
  bool wants_identities = true;
  std::uint64_t least_mapped = kOpenEnd;  ///< an array of this length gets a map
  /// Leaves out the arrays that get no map, have no higher order, and are not like one that has.
  bool skips_plain = false;
};

Decomposition decompose(std::span<const ArrayText> arrays, const Settings& settings);

}  // namespace dnaperiod::units
