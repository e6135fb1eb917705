#include "report/report_builder.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <iterator>
#include <numeric>
#include <tuple>
#include <utility>

namespace dnaperiod::report {
namespace {

/// A browser sorts and lays out this many at once.
constexpr std::size_t kMaxRows = 1000;
/// More arrays than a figure can show apart.
constexpr std::size_t kMaxArrays = 200;
/// What the figures of an array show at most: enough for a human centromere, in 3 MB.
constexpr std::size_t kMaxSequence = 8'000'000;
/// What the map of a region shows at most: twice a human chromosome.
constexpr std::size_t kMaxMapped = std::size_t{1} << 29;
/// Up to this length, a sequence is smaller than its sketch.
constexpr std::size_t kMaxUnsketched = std::size_t{1} << 23;
/// The arrays that get figures: of one region, and about so many of all.
constexpr std::size_t kLargeArrays = 3;
constexpr std::size_t kAllLargeArrays = 40;
/// The page cuts names shorter still, and shows no longer unit.
constexpr std::size_t kMaxName = 256;
constexpr std::size_t kMaxUnit = 60;

/// About what the histogram and the signals' counts of a short read take.
constexpr std::size_t kBytesPerLag = 32;

constexpr std::size_t kCodon = 0;
constexpr std::size_t kHelical = 1;

}  // namespace

class ReportBuilder::PieceJob final : public RegionJob {
 public:
  PieceJob(ReportBuilder& builder, const PieceBatch& batch)
      : RegionJob(builder, batch), builder_(builder), arrays_(builder.arrays_) {}

  void compute(const PieceBatch& batch) override {
    RegionJob::compute(batch);
    arrays_.compute(batch);
    spectrum::CountingScratch scratch;
    for (std::size_t i = 0; i < pieces_.size(); ++i) {
      builder_.analysis_.count(batch, i, scratch, pieces_[i].signals);
      const Piece& piece = batch.pieces()[i];
      if (builder_.report_.settings.portraits == 0 || piece.own.start - piece.region_start >= kMaxMapped)
        continue;
      pieces_[i].words.resize(words_for(piece.own.length()));
      batch.copy(i, piece.own, pieces_[i].words);
    }
  }

  std::size_t join(const PieceBatch& batch) override {
    region_bytes_ = RegionJob::join(batch);
    const std::size_t bytes = region_bytes_ + arrays_.join(batch);
    if (bytes == 0) return 0;
    return std::transform_reduce(pieces_.begin(), pieces_.end(), bytes, std::plus(),
                                 [](const Results& piece) { return std::span(piece.words).size_bytes(); });
  }

  bool hands_off() const override { return arrays_.hands_off(); }
  void hand_off() override { arrays_.hand_off(); }

  void complete(const PieceBatch& batch) override {
    if (region_bytes_ != 0) RegionJob::complete(batch);
    arrays_.complete(batch);
  }

  void deliver(const PieceBatch& batch) override {
    arrays_.deliver(batch);
    std::span<const FoundArray> arrays = arrays_.found();
    for (std::size_t i = 0; i < pieces_.size(); ++i) {
      Results& piece = pieces_[i];
      const bool is_last = batch.pieces()[i].is_last;
      for (; !arrays.empty() && arrays.front().piece == i; arrays = arrays.subspan(1))
        builder_.add_array(arrays.front(), batch);
      builder_.pooled_.add(piece.signals);
      if (!is_last || builder_.complete_row(piece.row))
        builder_.add_to_draft(piece.tiles, piece.signals, std::move(piece.words));
      if (is_last) builder_.end_region(std::move(piece.row), std::move(piece.histogram));
    }
  }

  Sequel sequel() override { return builder_.sketch_long_regions(); }

 private:
  /// The last piece of a region has its row and its histogram.
  struct Results {
    std::vector<TileMatch> tiles;
    spectrum::Counts signals;
    std::vector<Word> words;
    Row row;
    LagCurve histogram;
  };

  void take_tiles(std::span<const TileMatch> tiles) override {
    pieces_.emplace_back().tiles.assign(tiles.begin(), tiles.end());
  }

  void take_region(const Piece& last, const RegionCounts& counts, PeriodCaller& caller) override {
    Row& row = pieces_.back().row;
    row.input = last.input;
    row.name = last.name.substr(0, kMaxName);
    row.periods = periods_row(last.region(), counts, builder_.report_.settings.periods, caller);
    pieces_.back().histogram = lag_curve(caller.excess(counts.lags), row.length());
  }

  ReportBuilder& builder_;
  ArrayJob arrays_;
  std::vector<Results> pieces_;
  std::size_t region_bytes_ = 0;
};

bool ReportBuilder::RanksHigher::operator()(const Row& a, const Row& b) const {
  return std::tuple(a.arrays.bases, a.periods.period.has_value(), a.length(), b.number) >
         std::tuple(b.arrays.bases, b.periods.period.has_value(), b.length(), a.number);
}

bool ReportBuilder::IsLonger::operator()(const TandemArray& a, const TandemArray& b) const {
  return std::tuple(a.length(), b.start) > std::tuple(b.length(), a.start);
}

ReportBuilder::ReportBuilder(GpuPolicy& gpu, const Settings& settings)
    : RegionCounter(gpu, settings.periods.kernels(true), kBytesPerLag, GpuBackends::urgent()),
      arrays_(gpu, settings.arrays()),
      analysis_(std::array{spectrum::helical_signal()}, {}, {}),
      edges_(band_edges(settings.periods.max_period)),
      rows_(kMaxRows),
      drafts_(settings.portraits),
      large_arrays_(std::min(kLargeArrays, kAllLargeArrays / std::max<std::size_t>(settings.portraits, 1))),
      longest_arrays_(kMaxArrays) {
  report_.settings = settings;
}

Needs ReportBuilder::needs() const {
  Needs all = arrays_.needs();
  for (const Context& other : {RegionCounter::needs().context, analysis_.context()})
    all.context = {std::max(all.context.before, other.before), std::max(all.context.after, other.after)};
  return all;
}

Cost ReportBuilder::cost(const Piece& piece) const {
  const Cost periods = RegionCounter::cost(piece);
  const Cost arrays = arrays_.cost(piece);
  return {std::max(periods.load, arrays.load), periods.bytes + arrays.bytes,
          periods.seconds + arrays.seconds};
}

std::unique_ptr<Job> ReportBuilder::make_job(const PieceBatch& batch) {
  return std::make_unique<PieceJob>(*this, batch);
}

void ReportBuilder::add_array(const FoundArray& found, const PieceBatch& batch) {
  TandemArray array = found.array;
  array_total_ += {1, array.length()};
  report_.arrays.add_call(array.length(), array.period, array.monomer);
  if (large_arrays_.would_keep(array)) large_arrays_.add({array, found.sequence(batch, kMaxSequence)});
  if (array.consensus.size() > kMaxUnit) array.consensus = std::string();
  longest_arrays_.add(std::move(array));
}

void ReportBuilder::add_to_draft(std::span<const TileMatch> tiles, const spectrum::Counts& signals,
                                 std::vector<Word> words) {
  pieces_.push_back(std::move(words));
  draft_.portrait.positions.add(tiles, edges_, report_.settings.periods.min_equal);
  draft_.signals.add(signals);
}

bool ReportBuilder::complete_row(Row& row) {
  report_.regions.add_call(row.length(), row.periods.period.value_or(0), row.periods.monomer.value_or(0));
  row.number = report_.regions.all.regions;
  row.arrays = array_total_;
  return drafts_.would_keep(row);
}

void ReportBuilder::end_region(Row row, LagCurve histogram) {
  draft_.portrait.arrays = longest_arrays_.take();
  draft_.large_arrays = large_arrays_.take();
  if (drafts_.would_keep(row)) {
    const Interval place{row.periods.start,
                         row.periods.start + std::min<std::uint64_t>(row.length(), kMaxMapped)};
    draft_.likeness = std::make_shared<Likeness>(Likeness{std::move(pieces_), place, {}});
    if (place.length() > kMaxUnsketched) unsketched_.push_back(draft_.likeness);
    draft_.portrait.row = row;
    draft_.portrait.histogram = std::move(histogram);
    drafts_.add(std::move(draft_));
  }
  rows_.add(std::move(row));
  draft_ = {};
  array_total_ = {};
  pieces_.clear();
}

void ReportBuilder::Likeness::make_sketch() {
  if (pieces.empty()) return;
  std::vector<Word> words;
  words.reserve(words_for(place.length()));
  for (std::vector<Word>& piece : std::exchange(pieces, {})) {
    piece.resize(std::min(piece.size(), words_for(place.length()) - words.size()));
    std::ranges::copy(std::exchange(piece, {}), std::back_inserter(words));
  }
  sketch = Sketch({std::move(words), place.length()}, place.start);
}

Sequel ReportBuilder::sketch_long_regions() {
  if (unsketched_.empty()) return {};
  std::size_t bytes = 0;
  for (const auto& one : unsketched_) bytes += 2 * words_for(one->place.length()) * sizeof(Word);
  const auto work = [all = std::exchange(unsketched_, {})]() -> Delivery {
    for (const auto& one : all) one->make_sketch();
    return [] {};
  };
  return {work, bytes};
}

Spectrum ReportBuilder::spectrum_of(const spectrum::Counts& signals) const {
  spectrum::Periodogram scratch;
  return {.codon = analysis_.strongest(kCodon, signals, scratch),
          .helical = analysis_.strongest(kHelical, signals, scratch),
          .curve = analysis_.curve(kHelical, signals, scratch),
          .significant_power = analysis_.power_for(0.05, kHelical, signals, scratch)};
}

void ReportBuilder::draw(Draft& draft) const {
  Portrait& portrait = draft.portrait;
  portrait.spectrum = spectrum_of(draft.signals);
  draft.likeness->make_sketch();
  portrait.map = draft.likeness->sketch.self_map();
  std::vector<units::ArrayText>& arrays = draft.large_arrays;
  while (arrays.size() > 1 && arrays.back().array.length() < kLargeArray) arrays.pop_back();
  const auto has_monomers = [](const units::ArrayText& one) {
    return one.array.monomer >= units::kDefaultMinMonomer;
  };
  std::vector<units::ArrayText> taken_apart;
  std::ranges::copy_if(arrays, std::back_inserter(taken_apart), has_monomers);
  const units::Decomposition parts =
      units::decompose(taken_apart, {.wants_identities = false, .least_mapped = 0});
  auto next = parts.arrays.begin();
  for (const units::ArrayText& one : arrays) {
    if (has_monomers(one)) {
      portrait.large_arrays.push_back(array_figure(one.array, *next, parts.sets[next->set]));
      ++next;
    } else {
      portrait.large_arrays.push_back(
          {one.array, false, {}, {}, Sketch(one.sequence, one.array.start).self_map()});
    }
  }
}

Report ReportBuilder::finish(unsigned threads) {
  report_.pooled = spectrum_of(pooled_);
  report_.rows = rows_.take();
  std::vector<Draft> drafts = drafts_.take();
  const auto portrait_of = [&](std::size_t i) {
    draw(drafts[i]);
    return std::move(drafts[i].portrait);
  };
  map_in_order(threads, drafts.size(), 1, portrait_of,
               [this](Portrait one) { report_.portraits.push_back(std::move(one)); });
  if (drafts.size() > 1)
    report_.pair_map = drafts[0].likeness->sketch.map_against(drafts[1].likeness->sketch);
  return std::move(report_);
}

}  // namespace dnaperiod::report
