#include "report/collector.hpp"

#include <array>
#include <tuple>
#include <utility>

namespace dnaperiod::report {
namespace {

/// A browser sorts and lays out this many at once.
constexpr std::size_t kMaxRows = 1000;

constexpr std::size_t kCodon = 0;
constexpr std::size_t kHelical = 1;

}  // namespace

bool Collector::RanksHigher::operator()(const Row& a, const Row& b) const {
  return std::tuple(a.arrays.bases, a.call.period() != 0, a.length(), b.number) >
         std::tuple(b.arrays.bases, b.call.period() != 0, b.length(), a.number);
}

Collector::Collector(const Settings& settings)
    : analysis_(std::array{spectrum::helical_signal()}, {}, {}),
      edges_(band_edges(settings.max_period)),
      rows_(kMaxRows),
      drafts_(settings.portraits) {
  report_.settings = settings;
}

void Collector::add(Findings findings) {
  if (findings.piece) {
    arrays_.add(findings.piece->stretch);
    pooled_.add(findings.piece->signals);
    if (!findings.region) add_to_draft(*findings.piece);
  }
  if (!findings.region) return;

  Row& row = findings.region->row;
  RegionArrays arrays = arrays_.end_region();
  report_.regions.add_call(row.length(), row.call.period(), row.call.monomer);
  row.number = report_.regions.all.regions;
  row.arrays = arrays.total;
  if (drafts_.would_keep(row)) {
    if (findings.piece) add_to_draft(*findings.piece);
    draft_.portrait.row = row;
    draft_.portrait.histogram = std::move(findings.region->histogram);
    draft_.portrait.arrays = std::move(arrays.longest);
    draft_.array_sequence = std::move(arrays.sequence);
    drafts_.add(std::move(draft_));
  }
  draft_ = {};
  rows_.add(std::move(row));
}

void Collector::add_to_draft(const PieceFindings& piece) {
  draft_.portrait.positions.add(piece.tiles, edges_, settings().min_equal);
  draft_.signals.add(piece.signals);
}

Spectrum Collector::spectrum_of(const spectrum::Tally& signals) const {
  spectrum::Periodogram scratch;
  return {.codon = analysis_.strongest(kCodon, signals, scratch),
          .helical = analysis_.strongest(kHelical, signals, scratch),
          .curve = analysis_.curve(kHelical, signals, scratch),
          .significant_power = analysis_.power_for(0.05, kHelical, signals, scratch)};
}

Report Collector::finish() {
  report_.arrays = arrays_.tally();
  report_.pooled = spectrum_of(pooled_);
  report_.rows = rows_.take();
  for (Draft& draft : drafts_.take()) {
    draft.portrait.self_identity = self_identity(draft.array_sequence);
    draft.portrait.spectrum = spectrum_of(draft.signals);
    report_.portraits.push_back(std::move(draft.portrait));
  }
  return std::move(report_);
}

}  // namespace dnaperiod::report
