#pragma once

#include <cstdint>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "io/read/regions.hpp"
#include "sequence/error.hpp"
#include "sequence/interval.hpp"

namespace dnaperiod {

/// The regions of --region and --regions-file, and which of their names the input has had.
class RegionSelection {
 public:
  /// Reads the BED files. Throws Error.
  RegionSelection(std::span<const RegionRequest> requests, std::span<const std::string> bed_files,
                  const WarningHandler& warn);

  /// Whether no region was asked for, so that all records are wanted whole.
  bool selects_all() const { return selects_all_; }

  /// Every interval that may be meant.
  const IntervalsByName& wanted() const { return wanted_; }

  bool has_overlaps() const;

  /// Makes one interval of those that share a position.
  void join_overlaps();

  /// The sum of their lengths, or kOpenEnd if that is less.
  std::uint64_t positions() const;

  /// The intervals on a record that the input has come to. Throws Error if a request turns out to be
  /// ambiguous.
  std::vector<Interval> visit(const std::string& name);

  /// Those that no input has had.
  std::vector<std::string> unknown_names() const;
  /// Throws Error if there is one. `advice` ends its message.
  void check_all_found(std::span<const std::string> inputs, std::string_view advice = "") const;

 private:
  bool selects_all_;
  std::vector<RegionRequest> requests_;
  std::vector<std::string> bed_names_;
  IntervalsByName wanted_;
  std::set<std::string, std::less<>> found_;
};

}  // namespace dnaperiod
