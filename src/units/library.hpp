// Known monomers, with their names.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sequence/sequence_source.hpp"
#include "units/monomers/monomer_index.hpp"

namespace dnaperiod::units {

class Library {
 public:
  /// A monomer of a satellite may be this many percent from the consensus of all.
  static constexpr Position kMostPercent = 30;

  /// Takes each record as one monomer. Throws Error, whose message starts with `label`.
  Library(SequenceSource& records, const std::string& label);

  std::size_t size() const { return names_.size(); }
  const std::string& name(std::size_t number) const { return names_[number]; }
  const Unit& codes(std::size_t number) const { return index_[number]; }

  /// The one that is most like a ring, if any aligns with it.
  std::optional<MonomerMatch> closest(const Unit& ring) const;

 private:
  std::vector<std::string> names_;
  MonomerIndex index_{kMostPercent};
};

}  // namespace dnaperiod::units
