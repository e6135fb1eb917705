// All that `monomers` and `units` write: the rows as a table, BED or GFF3; the classes; the variants.
#pragma once

#include <optional>
#include <string>

#include "io/write/table.hpp"
#include "io/write/tracks.hpp"
#include "units/unit_finder.hpp"

namespace dnaperiod::units {

struct UnitOutputs {
  bool lists_monomers = false;  ///< or else units
  TrackFormat format = TrackFormat::kTable;
  std::optional<std::string> consensus;
  std::optional<std::string> variants;
};

class UnitFiles {
 public:
  /// Throws Error if an output cannot be opened.
  UnitFiles(const TableOptions& options, const UnitOutputs& outputs);

  void write(const RegionArrays& region, const NumberedArray& array);
  /// No output gets its name until all are written.
  void commit();

 private:
  template <typename Row, typename Columns>
  void write_row(const RegionArrays& region, const Row& row, const Columns& columns, TrackItem item);
  void write_classes(const RegionArrays& region, const NumberedArray& first);
  void write_variants(Table& table, const RegionArrays& region, const NumberedArray& first);

  UnitOutputs outputs_;
  std::unique_ptr<Output> classes_;
  std::optional<Table> variants_;
  Table table_;  ///< the other formats use only its file
  Rows rows_;
  std::uint64_t written_ = 0;
};

class UnitWriter final : public UnitFinder {
 public:
  UnitWriter(GpuPolicy& gpu, const ArraySettings& arrays, std::uint32_t min_monomer, const Settings& settings,
             UnitFiles& files)
      : UnitFinder(gpu, arrays, min_monomer, settings), files_(files) {}

 private:
  void take(const RegionArrays& region, const TandemArray& /*whole*/, const NumberedArray& array) override {
    files_.write(region, array);
  }

  UnitFiles& files_;
};

}  // namespace dnaperiod::units
