// The feature behind `monomers` and `units`. A region's arrays are gathered until it ends, and then a worker
// takes them apart.
#pragma once

#include <cstdint>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "arrays/array_finder.hpp"
#include "units/row.hpp"

namespace dnaperiod::units {

struct RegionArrays {
  std::size_t input = 0;
  std::uint64_t record = 0;
  std::string name;
  std::vector<ArrayText> arrays;
  Settings settings;
};

/// Its users derive from it, and say what becomes of the rows.
class UnitFinder : public ArrayFinder {
 public:
  /// Only an array that is among the `most_mapped` longest so far gets a map.
  UnitFinder(GpuPolicy& gpu, const ArraySettings& arrays, std::uint32_t min_monomer, const Settings& settings,
             std::size_t most_mapped = 0)
      : ArrayFinder(gpu, arrays), min_monomer_(min_monomer), settings_(settings), most_mapped_(most_mapped) {}

  std::unique_ptr<Job> make_job(const PieceBatch& batch) override;

  std::uint64_t arrays_taken() const { return arrays_taken_; }
  /// The arrays so far that were left out for their short monomer.
  std::uint64_t too_fine() const { return too_fine_; }

 protected:
  class GatheringJob : public ArrayJob {
   public:
    explicit GatheringJob(UnitFinder& finder) : ArrayJob(finder), finder_(finder) {}

    void deliver(const PieceBatch& batch) override;
    Sequel sequel() override;

   private:
    UnitFinder& finder_;
    std::vector<RegionArrays> ended_;
  };

  virtual bool is_wanted(const TandemArray& /*array*/) const { return true; }
  /// In input order, on the pipeline's own thread.
  virtual void take(const RegionArrays& region, const TandemArray& whole, const NumberedArray& array) = 0;

 private:
  void gather(ArrayText text);
  void take_region(const RegionArrays& region, const Decomposition& decomposition);

  std::uint32_t min_monomer_;
  Settings settings_;
  std::size_t most_mapped_;
  std::multiset<std::uint64_t> mapped_lengths_;
  std::vector<ArrayText> gathered_;  ///< of the region in hand
  std::uint64_t arrays_taken_ = 0;
  std::uint64_t too_fine_ = 0;
};

}  // namespace dnaperiod::units
