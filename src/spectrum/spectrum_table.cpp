#include "spectrum/spectrum_table.hpp"

#include <algorithm>
#include <utility>

namespace dnaperiod::spectrum {
namespace {

/// A batch is full at this many positions, which stay in a core's cache, or this many regions.
constexpr std::uint64_t kBatchPositions = 1 << 18;
constexpr std::uint64_t kBatchPieces = 256;

struct SignalName {
  std::string_view signal;
};

constexpr std::tuple kSignalColumn{DNAPERIOD_COLUMN(signal)};

}  // namespace

/// Makes the rows of whole regions. Curves are left to the delivery, as their text would take far more memory
/// than their counts.
class SpectrumTable::CountingJob final : public Job {
 public:
  explicit CountingJob(SpectrumTable& owner) : owner_(owner) {}

  void compute(const PieceBatch& batch) override {
    const bool pools = !owner_.pools_.empty();
    const bool makes_rows = !pools && !owner_.full_ && !batch.is_part();
    CountingScratch scratch;
    Periodogram periodogram;
    for (std::size_t i = 0; i < batch.pieces().size(); ++i) {
      const Piece& piece = batch.pieces()[i];
      const bool shares_counts =
          i != 0 && (makes_rows || (pools && piece.input == batch.pieces()[i - 1].input));
      if (!shares_counts) parts_.push_back({i, 0, {}});
      Part& part = parts_.back();
      part.length += piece.own.length();
      owner_.analysis_.count(batch, i, scratch, part.counts);
      if (!makes_rows) continue;
      owner_.add_rows(rows_, piece, part.counts, periodogram);
      part.counts.clear();
    }
    if (makes_rows) parts_.clear();
  }

  void deliver(const PieceBatch& batch) override {
    owner_.table_.write(rows_);
    for (const Part& part : parts_) {
      const Piece& piece = batch.pieces()[part.piece];
      if (!owner_.pools_.empty()) {
        Pool& pool = owner_.pools_[std::min(piece.input, owner_.pools_.size() - 1)];
        pool.length += part.length;
        pool.counts.add(part.counts);
        continue;
      }
      owner_.region_.add(part.counts);
      if (!piece.is_last) continue;
      owner_.write_rows(piece.input, piece.name, piece.region(), owner_.region_);
      owner_.region_.clear();
    }
  }

 private:
  /// The counts of a piece, or in a pool of those from it to the end of its file.
  struct Part {
    std::size_t piece;
    std::uint64_t length;
    Counts counts;
  };

  SpectrumTable& owner_;
  Rows rows_;
  std::vector<Part> parts_;
};

SpectrumTable::SpectrumTable(const Settings& settings, const TableOptions& options)
    : full_(settings.full),
      analysis_(settings.signals, settings.band, settings.lags),
      table_(options, headings<Interval, SignalName, Row>(kPlaceColumns, kSignalColumn, kColumns)) {
  if (settings.pool) pools_.resize(options.with_filename ? options.inputs.size() : 1);
}

std::uint64_t SpectrumTable::piece_length(std::string_view /*name*/, std::uint64_t /*region_length*/) const {
  return kBatchPositions;
}

Cost SpectrumTable::cost(const Piece& piece) const {
  return {.load = std::max(share(piece.own.length(), kBatchPositions), share(1, kBatchPieces)),
          .bytes = analysis_.size() * piece.name.size(),
          .seconds = {}};
}

std::unique_ptr<Job> SpectrumTable::make_job(const PieceBatch& /*batch*/) {
  return std::make_unique<CountingJob>(*this);
}

void SpectrumTable::write_pools() {
  for (std::size_t input = 0; input < pools_.size(); ++input)
    write_rows(input, "pooled", {0, pools_[input].length}, pools_[input].counts);
}

void SpectrumTable::commit() {
  write_pools();
  table_.file().commit();
}

void SpectrumTable::add_rows(Rows& rows, const Piece& region, const Counts& counts,
                             Periodogram& scratch) const {
  for (std::size_t signal = 0; signal < analysis_.size(); ++signal) {
    start_row(rows, region.input, region.name, region.own, signal);
    table_.add_fields(rows, analysis_.strongest(signal, counts, scratch), kColumns);
    rows.end_row();
  }
}

void SpectrumTable::write_rows(std::size_t input, std::string_view name, Interval place,
                               const Counts& counts) {
  for (std::size_t signal = 0; signal < analysis_.size(); ++signal) {
    Rows start;
    start_row(start, input, name, place, signal);
    Rows ends;
    for (const Row& row : full_ ? analysis_.curve(signal, counts, periodogram_)
                                : std::vector{analysis_.strongest(signal, counts, periodogram_)}) {
      table_.add_fields(ends, row, kColumns);
      ends.end_row();
    }
    table_.write_each(start, ends);
  }
}

void SpectrumTable::start_row(Rows& rows, std::size_t input, std::string_view name, Interval place,
                              std::size_t signal) const {
  table_.start_row(rows, input, name);
  table_.add_fields(rows, place, kPlaceColumns);
  table_.add_fields(rows, SignalName{analysis_.search(signal).signal.name}, kSignalColumn);
}

}  // namespace dnaperiod::spectrum
