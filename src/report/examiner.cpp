#include "report/examiner.hpp"

#include <algorithm>
#include <memory>
#include <utility>

#include "arrays/find_arrays.hpp"
#include "periods/period_caller.hpp"

namespace dnaperiod::report {
namespace {

/// Arrays are found a piece at a time, which bounds the memory however long one is. The results can depend on
/// where pieces end, so their length is the same for all back ends.
constexpr std::uint64_t kPieceLength = 1 << 22;

/// About what the histogram and the signals' counts of a short read take.
constexpr std::size_t kBytesPerLag = 32;

/// The page cuts names shorter still, and shows no longer unit.
constexpr std::size_t kMaxName = 256;
constexpr std::size_t kMaxUnit = 60;

/// The search takes in the piece's context, so that both sides of a border see an array that lies across it.
Stretch stretch_of(const PieceView& piece, const ArraySettings& settings) {
  const Segment& segment = piece.segment;
  const Interval& own = piece.own.interval;
  std::vector<Word> words(segment.own_words());
  copy_positions(piece.context, segment.start, segment.length, words, 0);
  Stretch stretch{own.start, PackedSequence(std::move(words), segment.length), {}};
  if (segment.context_length < settings.min_length) return stretch;

  const std::uint64_t origin = own.start - segment.start;
  for (TandemArray& array : find_arrays(piece.context, segment.context_length, settings)) {
    const std::uint64_t start = std::max(own.start, origin + array.start);
    const std::uint64_t end = std::min(own.end, origin + array.end);
    if (start >= end) continue;
    array.copies *= static_cast<double>(end - start) / static_cast<double>(array.end - array.start);
    array.start = start;
    array.end = end;
    if (array.consensus.size() > kMaxUnit) array.consensus = std::string();
    stretch.arrays.push_back(std::move(array));
  }
  return stretch;
}

class Examiner final : public RegionHandler {
 public:
  explicit Examiner(Collector& collector) : collector_(collector) {}

  void add_piece(const PieceView& piece) override {
    PieceFindings found{
        stretch_of(piece, collector_.settings().arrays()), {piece.tiles.begin(), piece.tiles.end()}, {}};
    collector_.analysis().count(piece, scratch_, found.signals);
    findings_->push_back({std::move(found), std::nullopt});
  }

  /// The region is the piece before, or else a long one, which has a handler to itself.
  void add(const Region& region, const RegionCounts& counts) override {
    const Settings& settings = collector_.settings();
    const Summary& summary = counts.summary;
    if (findings_->empty()) findings_->emplace_back();
    findings_->back().region = {
        .row = {.input = region.input,
                .name = std::string(region.name.substr(0, kMaxName)),
                .interval = region.interval,
                .call = caller_.call(counts.lags, counts.votes, region.length(), settings.min_period),
                .valid_bases = summary.valid_bases,
                .gc_bases = summary.gc_bases,
                .scored_tiles = summary.scored_tiles,
                .repeat_tiles = summary.repeat_tiles(settings.min_equal),
                .arrays = {}},
        .histogram = lag_curve(caller_.excess(counts.lags), region.length())};
  }

  Delivery finish() override {
    return [&collector = collector_, findings = std::move(findings_)] {
      for (Findings& found : *findings) collector.add(std::move(found));
    };
  }

 private:
  Collector& collector_;
  PeriodCaller caller_;
  cpu::SignalScratch scratch_;
  std::shared_ptr<std::vector<Findings>> findings_ = std::make_shared<std::vector<Findings>>();
};

}  // namespace

EngineOptions prepared(EngineOptions options, const Collector& collector) {
  const Settings& settings = collector.settings();
  options.kernels = {.max_lag = settings.max_period,
                     .reach = settings.max_period,
                     .min_equal = settings.min_equal,
                     .look_ahead = collector.analysis().search(0).lags.last};
  options.piece_length = kPieceLength;
  options.result_bytes_per_lag = kBytesPerLag;
  return options;
}

HandlerFactory examiners(Collector& collector) {
  return [&collector] { return std::make_unique<Examiner>(collector); };
}

}  // namespace dnaperiod::report
