// What is concluded from a survey: families, telomeres, and each record's main satellite.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "annotate/families.hpp"

namespace dnaperiod::annotate {

/// One row of records.tsv, as docs/annotate.md defines it.
struct RecordRow {
  std::uint64_t length = 0;
  std::uint64_t gaps = 0;
  double tandem_fraction = 0;
  std::uint64_t left_telomere = 0;
  std::uint64_t right_telomere = 0;
  std::optional<std::string> telomere_motif;
  std::uint32_t t2t = 0;
  std::optional<std::string> main_family;
  std::optional<std::uint64_t> main_start;
  std::optional<std::uint64_t> main_end;
};

struct Totals {
  std::uint64_t arrays = 0;
  std::uint64_t array_bases = 0;
  std::uint64_t gaps = 0;
  std::uint64_t telomeres = 0;
  std::uint64_t t2t_records = 0;
};

struct Annotation {
  Survey survey;
  Families families;
  std::optional<std::string> telomere_motif;
  std::vector<RecordRow> records;
  Totals totals;
  std::vector<std::string> warnings;  ///< of likely misjoins; a few at most

  std::span<const Array> arrays_of(std::uint32_t record) const;
  std::uint32_t family_of(const Array& array) const { return families.of_monomer[array.monomer].family; }
};

struct Settings {
  const units::Library* library = nullptr;
  std::string telomere;  ///< upper case, on either strand; empty to find it
  unsigned threads = 1;
};

Annotation annotate(Survey survey, Families families, const Settings& settings);

}  // namespace dnaperiod::annotate
