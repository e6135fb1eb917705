// All that `loci` does with one file after another. It reads by index, so it uses the pool, not the pipeline.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "io/write/table.hpp"
#include "loci/locus_list.hpp"

namespace dnaperiod::loci {

inline constexpr std::uint32_t kDefaultMaxMotif = 1000;

struct Settings {
  const ReferenceFile* reference = nullptr;
  std::uint32_t max_period = kDefaultMaxMotif;
  unsigned threads = 1;
  /// Gets the share of one file's loci that is done.
  std::function<void(double)> report = [](double /*share*/) {};
};

class LociTable {
 public:
  /// Throws Error if an output cannot be opened.
  LociTable(const TableOptions& options, const std::optional<std::string>& alleles);

  /// Of all inputs of the options. Throws Error.
  void write(const RegionSelection& selection, const Settings& settings);
  /// No output gets its name until all are written.
  void commit();

  std::uint64_t loci() const { return loci_; }
  std::uint64_t rows() const { return rows_; }

 private:
  class Worker;

  void write_file(std::size_t input, const RegionSelection& selection, const Settings& settings);

  std::vector<std::string> inputs_;
  std::optional<Table> alleles_;
  Table reads_;
  std::uint64_t loci_ = 0;
  std::uint64_t rows_ = 0;
};

}  // namespace dnaperiod::loci
