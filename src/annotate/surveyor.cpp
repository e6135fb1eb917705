#include "annotate/surveyor.hpp"

#include <algorithm>
#include <bit>
#include <tuple>
#include <utility>

#include "arrays/filters.hpp"
#include "report/sketch.hpp"

namespace dnaperiod::annotate {
namespace {

/// Each takes up to 60 KB of the page.
constexpr std::size_t kMostLargeArrays = 40;

/// The filters are left for later, since a telomere's length must not depend on them.
ArraySettings unfiltered(const ArraySettings& settings) {
  ArraySettings all{.max_period = settings.max_period};
  all.min_length = std::min(all.min_length, settings.min_length);
  return all;
}

/// Joins a run to the one before if they touch, and drops that one if it has ended too short for a gap.
void add_run(std::vector<Interval>& runs, Interval run) {
  if (!runs.empty() && runs.back().end == run.start) {
    runs.back().end = run.end;
    return;
  }
  if (runs.size() > 1 && runs.back().length() < kShortestGap) runs.pop_back();
  runs.push_back(run);
}

/// What one piece adds to its record. Its first and last runs of non-bases are there however short.
Record outline(const PieceBatch& batch, std::size_t number, std::vector<Word>& buffer) {
  const Piece& piece = batch.pieces()[number];
  Record part{piece.input, std::string(piece.name), piece.own.end, {}, piece.own, {}};
  const std::span<const Word> words = batch.read(number, piece.own, buffer);
  for (std::size_t i = 0; i < words_for(piece.own.length()); ++i) {
    const std::uint64_t origin = piece.own.start + i * kWordLength;
    for (std::uint64_t absent = ~words[i].valid & low_bits(piece.own.end - origin); absent != 0;) {
      const int start = std::countr_zero(absent);
      const int end = start + std::countr_one(absent >> start);
      add_run(part.gaps, {origin + start, origin + end});
      absent &= ~low_bits(end);
    }
  }
  if (!part.gaps.empty() && part.gaps.front().start == piece.own.start)
    part.bases.start = part.gaps.front().end;
  if (part.bases.length() == 0) return part;
  if (!part.gaps.empty() && part.gaps.back().end == piece.own.end) part.bases.end = part.gaps.back().start;
  const std::array ends{
      Interval{part.bases.start, std::min(piece.context.end, part.bases.start + kEndLength)},
      Interval{part.bases.end - std::min(part.bases.end, kEndLength), part.bases.end}};
  for (std::size_t side = 0; side < ends.size(); ++side) {
    std::vector<Word> own(words_for(ends[side].length()));
    batch.copy(number, ends[side], own);
    part.ends[side] = {std::move(own), ends[side].length()};
  }
  return part;
}

void append(Record& record, Record part, bool is_last) {
  record.length = part.length;
  for (const Interval run : part.gaps) add_run(record.gaps, run);
  if (is_last) std::erase_if(record.gaps, [](Interval run) { return run.length() < kShortestGap; });
  if (part.bases.length() == 0) return;
  if (record.bases.length() == 0) {
    record.bases.start = part.bases.start;
    record.ends[0] = std::move(part.ends[0]);
  }
  record.bases.end = part.bases.end;
  record.ends[1] = std::move(part.ends[1]);
}

}  // namespace

class Surveyor::SurveyJob final : public GatheringJob {
 public:
  explicit SurveyJob(Surveyor& surveyor)
      : GatheringJob(surveyor), surveyor_(surveyor), survey_(surveyor.survey_) {}

  void compute(const PieceBatch& batch) override {
    GatheringJob::compute(batch);
    std::vector<Word> buffer;
    for (std::size_t i = 0; i < batch.pieces().size() && !survey_.is_reads; ++i)
      outlines_.push_back(outline(batch, i, buffer));
  }

  void complete(const PieceBatch& batch) override {
    GatheringJob::complete(batch);
    for (const FoundArray& one : found()) {
      Sighting& seen = sightings_.emplace_back(Sighting{units::monomer_of(one.array)});
      const PackedSequence sequence = one.sequence(batch, kOpenEnd);
      for (const Word& word : sequence.words()) {
        seen.valid_bases += std::popcount(word.valid);
        seen.gc_bases += std::popcount(word.high ^ word.low);
      }
      if (is_large_and_fine(one.array)) seen.map = report::Sketch(sequence, one.array.start).self_map();
    }
  }

  void deliver(const PieceBatch& batch) override {
    GatheringJob::deliver(batch);
    for (std::size_t i = 0; i < batch.pieces().size(); ++i) {
      const Piece& piece = batch.pieces()[i];
      survey_.record_count += std::uint64_t{piece.is_last};
      survey_.bases += piece.own.length();
      if (survey_.is_reads) continue;
      if (piece.is_first()) survey_.records.push_back({piece.input, outlines_[i].name, 0, {}, {0, 0}, {}});
      append(survey_.records.back(), std::move(outlines_[i]), piece.is_last);
    }
    for (std::size_t i = 0; i < sightings_.size(); ++i)
      add(batch.pieces()[found()[i].piece].record - 1, found()[i].array, std::move(sightings_[i]));
  }

 private:
  struct Sighting {
    units::Oriented monomer;
    std::uint64_t valid_bases = 0;
    std::uint64_t gc_bases = 0;
    units::IdentityMap map{};
  };

  bool is_large(const TandemArray& array) const {
    return array.length() >= report::kLargeArray && surveyor_.is_wanted(array);
  }
  /// Whether it gets figures, but is not taken apart.
  bool is_large_and_fine(const TandemArray& array) const {
    return array.monomer < units::kDefaultMinMonomer && is_large(array);
  }

  void add(std::uint64_t record, const TandemArray& row, Sighting seen) {
    Array array{static_cast<std::uint32_t>(record), 0, seen.monomer.is_reverse, surveyor_.is_listed(row),
                row};
    if (array.is_listed) {
      const auto [entry, is_new] = survey_.monomer_numbers.try_emplace(
          std::move(seen.monomer.codes), static_cast<std::uint32_t>(survey_.monomers.size()));
      if (is_new) survey_.monomers.push_back({&entry->first});
      array.monomer = entry->second;
      MonomerTally& tally = survey_.monomers[array.monomer];
      ++tally.arrays;
      tally.bases += row.length();
      tally.valid_bases += seen.valid_bases;
      tally.gc_bases += seen.gc_bases;
      if (tally.records.empty() || tally.records.back() != record) tally.records.push_back(record);
    }
    survey_.large_array_count += std::uint64_t{is_large(row)};
    if (is_large_and_fine(row))
      surveyor_.large_arrays_.add({array.record, {row, false, {}, {}, std::move(seen.map)}});
    if (!survey_.is_reads) survey_.arrays.push_back(std::move(array));
  }

  Surveyor& surveyor_;
  Survey& survey_;
  std::vector<Record> outlines_;
  std::vector<Sighting> sightings_;
};

Surveyor::Surveyor(GpuPolicy& gpu, const ArraySettings& settings, std::optional<bool> is_reads,
                   Settings annotating, units::UnitFiles& units)
    : UnitFinder(gpu, unfiltered(settings), units::kDefaultMinMonomer,
                 {.wants_identities = false, .least_mapped = report::kLargeArray, .skips_plain = true},
                 kMostLargeArrays),
      filters_(settings),
      knows_kind_(is_reads.has_value()),
      annotating_(std::move(annotating)),
      units_(units),
      large_arrays_(kMostLargeArrays) {
  survey_.is_reads = is_reads.value_or(false);
}

Needs Surveyor::needs() const {
  Needs all = UnitFinder::needs();
  all.context = {std::max(all.context.before, kEndLength), std::max(all.context.after, kEndLength)};
  return all;
}

std::unique_ptr<Job> Surveyor::make_job(const PieceBatch& /*batch*/) {
  return std::make_unique<SurveyJob>(*this);
}

bool Surveyor::keep(const std::shared_ptr<const SequenceBlock>& block) {
  if (!std::exchange(knows_kind_, true)) survey_.is_reads = block->has_reads;
  return false;
}

bool Surveyor::is_listed(const TandemArray& array) const {
  return array.length() >= filters_.min_length &&
         arrays::keeps(filters_, array.period, array.copies, array.score) &&
         arrays::keeps_identity(filters_, array.identity);
}

bool Surveyor::IsLonger::operator()(const LargeArray& a, const LargeArray& b) const {
  return std::tuple(a.figure.array.length(), b.record, b.figure.array.start) >
         std::tuple(b.figure.array.length(), a.record, a.figure.array.start);
}

void Surveyor::take(const units::RegionArrays& region, const TandemArray& whole,
                    const units::NumberedArray& array) {
  if (array.set.has_order) units_.write(region, array);
  if (whole.length() < region.settings.least_mapped) return;
  large_arrays_.add(
      {static_cast<std::uint32_t>(region.record - 1), report::array_figure(whole, array.array, array.set)});
}

Annotation Surveyor::finish() {
  survey_.large_arrays = large_arrays_.take();
  return annotate(std::move(survey_), std::move(families_), annotating_);
}

}  // namespace dnaperiod::annotate
