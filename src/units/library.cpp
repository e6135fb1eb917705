#include "units/library.hpp"

#include <set>
#include <utility>

#include "sequence/error.hpp"

namespace dnaperiod::units {
namespace {

/// A genome that was given in its place is refused at once.
constexpr std::size_t kLongestMonomer = 1'000'000;
constexpr std::size_t kMostBases = 50'000'000;
constexpr std::size_t kTries = 32;

}  // namespace

Library::Library(SequenceSource& records, const std::string& label) {
  std::set<std::string> seen;
  Unit monomer;
  std::size_t bases = 0;
  const auto refuse = [&](const std::string& cause) {
    throw Error(label + ": record '" + names_.back() + "': " + cause);
  };
  while (const auto block = records.next()) {
    for (const Fragment& fragment : block->fragments) {
      if (fragment.opens) names_.push_back(fragment.name);
      monomer += codes_of(block->sequence, {fragment.offset, fragment.offset + fragment.length});
      bases += fragment.length;
      if (monomer.size() > kLongestMonomer) refuse("it is over 1,000,000 bases, and so no monomer");
      if (bases > kMostBases) refuse("a library may have 50,000,000 bases at most");
      if (!fragment.closes) continue;
      if (monomer.empty()) refuse("it has no sequence");
      if (!seen.insert(names_.back()).second) refuse("two monomers have this name");
      index_.add(std::exchange(monomer, {}));
    }
  }
  if (names_.empty()) throw Error(label + ": the library has no monomers");
}

std::optional<MonomerMatch> Library::closest(const Unit& ring) const {
  const std::vector<MonomerMatch> matches = index_.find(ring, kTries);
  return matches.empty() ? std::nullopt : std::optional(matches.front());
}

}  // namespace dnaperiod::units
