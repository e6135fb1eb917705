// The feature behind `annotate`: it runs `arrays` and `units`, and notes each record's gaps and ends.
#pragma once

#include <memory>
#include <optional>

#include "annotate/survey.hpp"
#include "report/best_few.hpp"
#include "units/unit_files.hpp"

namespace dnaperiod::annotate {

class Surveyor final : public units::UnitFinder {
 public:
  /// Unless `is_reads` says, the format of the first input does. Arrays with a higher order go to `units`.
  Surveyor(GpuPolicy& gpu, const ArraySettings& settings, std::optional<bool> is_reads,
           units::UnitFiles& units);

  Needs needs() const override;
  std::unique_ptr<Job> make_job(const PieceBatch& batch) override;
  bool keep(const std::shared_ptr<const SequenceBlock>& block) override;

  /// Called once, last.
  Survey finish();

 private:
  class SurveyJob;
  struct IsLonger {
    bool operator()(const LargeArray& a, const LargeArray& b) const;
  };

  bool is_wanted(const TandemArray& array) const override { return !survey_.is_reads && is_listed(array); }
  bool is_listed(const TandemArray& array) const;
  void take(const units::RegionArrays& region, const TandemArray& whole,
            const units::NumberedArray& array) override;

  ArraySettings filters_;
  bool knows_kind_;
  units::UnitFiles& units_;
  Survey survey_;
  report::BestFew<LargeArray, IsLonger> large_arrays_;
};

}  // namespace dnaperiod::annotate
