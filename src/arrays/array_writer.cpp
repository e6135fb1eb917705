#include "arrays/array_writer.hpp"

#include <fmt/format.h>

#include <utility>

#include "io/write/tracks.hpp"

namespace dnaperiod {
namespace {

/// Up to this length, a unit is a better label in a browser than its period.
constexpr std::size_t kLongestLabelUnit = 12;

/// The unit's columns as key=value, each after a separator.
std::string attributes(const TandemArray& array, char separator) {
  std::string text;
  for_each_column(kUnitColumns, [&](const auto& column) {
    text += fmt::format("{}{}=", separator, column.name);
    append_value(text, column.field(array), column.precision);
  });
  return text;
}

std::string browser_label(const TandemArray& array) {
  if (array.consensus.size() <= kLongestLabelUnit)
    return fmt::format("({})x{:.1f}", array.consensus, array.copies);
  return fmt::format("{}bp_x{:.1f}", array.period, array.copies);
}

}  // namespace

class ArrayWriter::WritingJob final : public ArrayJob {
 public:
  explicit WritingJob(ArrayWriter& writer) : ArrayJob(writer), writer_(writer) {}

  /// The table is the usual output, and is too slow to make on the pipeline's own thread.
  void complete(const PieceBatch& batch) override {
    ArrayJob::complete(batch);
    if (writer_.format_ != TrackFormat::kTable) return;
    for (const FoundArray& one : found()) {
      const Piece& piece = batch.pieces()[one.piece];
      writer_.table_.add_row(rows_, piece.input, piece.name, writer_.as_shown(one.array), kArrayColumns);
    }
  }

  void deliver(const PieceBatch& batch) override {
    ArrayJob::deliver(batch);
    writer_.table_.write(rows_);
    for (const FoundArray& one : found()) writer_.write(batch.pieces()[one.piece], one.array);
    if (writer_.masked_) writer_.masked_->write_until(settled());
  }

 private:
  ArrayWriter& writer_;
  Rows rows_;
};

ArrayWriter::ArrayWriter(GpuPolicy& gpu, const ArraySettings& settings, const TableOptions& options,
                         const ArrayOutputs& outputs)
    : ArrayFinder(gpu, settings),
      format_(outputs.format),
      no_consensus_(outputs.no_consensus),
      units_(outputs.consensus ? options.open(*outputs.consensus) : nullptr),
      masked_(outputs.mask ? std::make_optional<MaskedCopy>(options.open(*outputs.mask), outputs.is_mask_hard)
                           : std::nullopt),
      table_(options, headings<TandemArray>(kArrayColumns), format_) {}

std::unique_ptr<Job> ArrayWriter::make_job(const PieceBatch& /*batch*/) {
  return std::make_unique<WritingJob>(*this);
}

bool ArrayWriter::keep(const std::shared_ptr<const SequenceBlock>& block) {
  if (masked_) masked_->add(block);
  return masked_.has_value();
}

TandemArray ArrayWriter::as_shown(TandemArray array) const {
  if (no_consensus_) array.consensus = "NA";
  return array;
}

/// All but its row of the table.
void ArrayWriter::write(const Piece& piece, const TandemArray& array) {
  ++written_;
  // A unit is named as a region for --region or samtools.
  if (units_) {
    units_->write(fmt::format(">{}:{}-{}{}\n{}\n", piece.name, array.start + 1, array.end,
                              attributes(array, ' '), array.consensus));
  }
  if (format_ != TrackFormat::kTable) {
    const std::string label = browser_label(array);
    const TrackItem item{piece.name, {array.start, array.end}, label, array.identity};
    table_.file().write(format_ == TrackFormat::kBed
                            ? bed_line(item)
                            : gff3_line(item, "tandem_repeat", fmt::format("array{}", written_),
                                        attributes(array, ';') + ";consensus=" + as_shown(array).consensus));
  }
  if (masked_) masked_->mask({piece.record, array.start}, array.end);
}

void ArrayWriter::commit() {
  table_.file().finish();
  if (units_) units_->finish();
  if (masked_) masked_->commit();
  if (units_) units_->commit();
  table_.file().commit();
}

}  // namespace dnaperiod
