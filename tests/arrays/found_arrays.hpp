// Runs the whole finder on letters.
#pragma once

#include <memory>
#include <ostream>
#include <string>
#include <vector>

#include "arrays/array_finder.hpp"
#include "tests/support/records.hpp"

namespace dnaperiod {

inline void PrintTo(const TandemArray& row, std::ostream* out) {  // NOLINT(readability-identifier-naming)
  *out << row.start << "-" << row.end << " period " << row.period << "/" << row.monomer << " identity "
       << row.identity;
}

}  // namespace dnaperiod

namespace dnaperiod::testing {

class Collector final : public ArrayFinder {
 public:
  using ArrayFinder::ArrayFinder;

  std::unique_ptr<Job> make_job(const PieceBatch& /*batch*/) override {
    return std::make_unique<KeepingJob>(*this);
  }

  std::vector<TandemArray> arrays;

 private:
  class KeepingJob final : public ArrayJob {
   public:
    explicit KeepingJob(Collector& owner) : ArrayJob(owner), all_(owner.arrays) {}

    void deliver(const PieceBatch& batch) override {
      ArrayJob::deliver(batch);
      for (const FoundArray& one : found()) all_.push_back(one.array);
    }

   private:
    std::vector<TandemArray>& all_;
  };
};

inline std::vector<TandemArray> arrays_of(const std::string& letters, const ArraySettings& settings = {}) {
  GpuPolicy gpu(BackendChoice::kCpu, 1);
  Collector collector(gpu, settings);
  run_records({letters}, gpu, collector);
  return collector.arrays;
}

inline std::size_t piece_length() {
  GpuPolicy gpu(BackendChoice::kCpu, 1);
  return ArrayFinder(gpu, {}).piece_length("", 0);
}

}  // namespace dnaperiod::testing
