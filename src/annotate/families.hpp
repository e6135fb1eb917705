#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "annotate/survey.hpp"
#include "units/library.hpp"

namespace dnaperiod::annotate {

/// One row of families.tsv, as docs/annotate.md defines it.
struct Family {
  std::string family;
  std::optional<std::string> name;
  std::uint32_t monomer = 0;
  std::uint64_t arrays = 0;
  std::uint64_t bases = 0;
  double fraction = 0;
  double gc = 0;
  std::uint64_t records = 0;
  std::string consensus;
};

struct Families {
  struct Membership {
    std::uint32_t family;
    bool is_reverse;  ///< against the family's consensus
  };

  std::vector<Family> list;            ///< the largest first
  std::vector<Membership> of_monomer;  ///< for each of the survey's
};

/// `library` may be null.
Families find_families(const Survey& survey, const units::Library* library, unsigned threads);

}  // namespace dnaperiod::annotate
