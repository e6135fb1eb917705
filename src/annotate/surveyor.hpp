// The feature behind `annotate`: it runs `arrays` and `units`, and notes each record's gaps and ends.
#pragma once

#include <memory>
#include <optional>

#include "annotate/annotation.hpp"
#include "report/best_few.hpp"
#include "units/unit_files.hpp"

namespace dnaperiod::annotate {

class Surveyor final : public units::UnitFinder {
 public:
  /// Unless `is_reads` says, the format of the first input does. Arrays with a higher order go to `units`.
  Surveyor(GpuPolicy& gpu, const ArraySettings& settings, std::optional<bool> is_reads, Settings annotating,
           units::UnitFiles& units);

  Needs needs() const override;
  std::unique_ptr<Job> make_job(const PieceBatch& batch) override;
  bool keep(const std::shared_ptr<const SequenceBlock>& block) override;
  void conclude() override { families_ = find_families(survey_, annotating_.library, annotating_.threads); }

  /// Called once, last.
  Annotation finish();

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
  Settings annotating_;
  units::UnitFiles& units_;
  Survey survey_;
  Families families_;
  report::BestFew<LargeArray, IsLonger> large_arrays_;
};

}  // namespace dnaperiod::annotate
