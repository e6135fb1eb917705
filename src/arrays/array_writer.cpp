#include "arrays/array_writer.hpp"

#include <fmt/format.h>

#include <cmath>
#include <string_view>
#include <utility>

namespace dnaperiod {
namespace {

/// BED scores run from 0 to this.
constexpr double kTopBedScore = 1000;

/// Up to this length, a unit is a better label in a browser than its period.
constexpr std::size_t kLongestLabelUnit = 12;

std::string label(const TandemArray& array) {
  if (array.consensus.size() <= kLongestLabelUnit)
    return fmt::format("({})x{:.1f}", array.consensus, array.copies);
  return fmt::format("{}bp_x{:.1f}", array.period, array.copies);
}

/// GFF3 wants every byte of a sequence's name in percent encoding, except for these, letters and digits.
std::string gff3_seqid(std::string_view name) {
  constexpr std::string_view kPlain = ".:^*$@!+_?-|";
  std::string escaped;
  for (const char c : name) {
    const bool is_alphanumeric = (c >= '0' && c <= '9') || (c >= 'A' && c <= 'Z') || (c >= 'a' && c <= 'z');
    if (is_alphanumeric || kPlain.find(c) != std::string_view::npos) {
      escaped += c;
    } else {
      escaped += fmt::format("%{:02X}", static_cast<unsigned char>(c));
    }
  }
  return escaped;
}

/// The unit's columns as key=value, each after a separator.
std::string attributes(const TandemArray& array, char separator) {
  std::string text;
  for_each_column(kUnitColumns, [&](const auto& column) {
    text += fmt::format("{}{}=", separator, column.name);
    append_value(text, column.field(array), column.precision);
  });
  return text;
}

TableOptions with_header_for(ArrayFormat format, TableOptions options) {
  if (format != ArrayFormat::kTable) options.no_header = true;
  return options;
}

}  // namespace

class ArrayWriter::WritingJob final : public ArrayJob {
 public:
  explicit WritingJob(ArrayWriter& writer) : ArrayJob(writer), writer_(writer) {}

  /// The table is the usual output, and is too slow to make on the pipeline's own thread.
  void complete(const PieceBatch& batch) override {
    ArrayJob::complete(batch);
    if (writer_.format_ != ArrayFormat::kTable) return;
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
      units_(outputs.consensus),
      masked_(outputs.mask ? std::make_optional<MaskedCopy>(*outputs.mask, outputs.is_mask_hard)
                           : std::nullopt),
      table_(with_header_for(format_, options), column_names(kArrayColumns)) {
  if (format_ == ArrayFormat::kGff3 && !options.no_header) table_.file().write("##gff-version 3\n");
}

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
  if (format_ == ArrayFormat::kBed) {
    table_.file().write(fmt::format("{}\t{}\t{}\t{}\t{}\t+\n", piece.name, array.start, array.end,
                                    label(array), std::lround(kTopBedScore * array.identity)));
  } else if (format_ == ArrayFormat::kGff3) {
    table_.file().write(
        fmt::format("{}\tdnaperiod\ttandem_repeat\t{}\t{}\t{:.4f}\t+\t.\tID=array{};Name={}{};consensus={}\n",
                    gff3_seqid(piece.name), array.start + 1, array.end, array.identity, written_,
                    label(array), attributes(array, ';'), as_shown(array).consensus));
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
