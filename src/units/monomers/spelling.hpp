#pragma once

#include <cstdint>
#include <vector>

#include "units/monomers/copy.hpp"

namespace dnaperiod::units {

/// A class's bases, and where each column starts in them.
class Spelling {
 public:
  /// The bases of those symbols, with the members' commonest form of each insertion.
  Spelling(Copies copies, const Members& members, const Symbols& symbols);
  explicit Spelling(const Copy& copy);

  const Unit& codes() const { return codes_; }

  /// Up to `limit` + 1. A partial copy is compared with the part that it has.
  std::int64_t edits(const Copy& copy, std::int64_t limit = INT32_MAX) const;
  double identity(const Copy& copy) const;

  /// Lays a copy out anew, by its alignment with this class. The alignment with the consensus of all classes
  /// has many near ties, so that one edit can change a dozen columns.
  void redraw(const Copy& copy) const;

 private:
  /// The columns that a copy has.
  static arrays::Range columns_of(const Copy& copy);
  std::string_view part(arrays::Range columns) const;

  Symbols symbols_;
  Unit codes_;
  std::vector<std::uint32_t> starts_;
};

}  // namespace dnaperiod::units
