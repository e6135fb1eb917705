#include "arrays/array_writer.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>
#include <string_view>
#include <utility>

namespace dnaperiod {
namespace {

constexpr auto kColumns = std::to_array<std::string_view>(
    {"name", "start", "end", "period", "monomer", "copies", "identity", "consensus"});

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

}  // namespace

ArrayWriter::ArrayWriter(ArrayFormat format, const TableOptions& options, std::span<const std::string> inputs,
                         WarningHandler warn)
    : format_(format) {
  if (format == ArrayFormat::kTable) {
    table_.emplace(options, kColumns, inputs, std::move(warn));
  } else {
    file_.emplace(options.output);
  }
  if (format == ArrayFormat::kGff3 && !options.no_header) file().write("##gff-version 3\n");
}

void ArrayWriter::write(const FoundArray& found) {
  const TandemArray& array = found.array;
  ++written_;
  if (table_) {
    Rows row;
    table_->start_row(row, found.input, found.name).number(array.start).number(array.end);
    row.number(array.period).number(array.monomer).fixed(array.copies, 1).fixed(array.identity, 4);
    row.text(array.consensus).end_row();
    table_->write(row);
  } else if (format_ == ArrayFormat::kBed) {
    file().write(fmt::format("{}\t{}\t{}\t{}\t{}\t+\n", found.name, array.start, array.end, label(array),
                             std::lround(kTopBedScore * array.identity)));
  } else {
    file().write(fmt::format(
        "{}\tdnaperiod\ttandem_repeat\t{}\t{}\t{:.4f}\t+\t.\t"
        "ID=array{};Name={};period={};monomer={};copies={:.1f};identity={:.4f};consensus={}\n",
        gff3_seqid(found.name), array.start + 1, array.end, array.identity, written_, label(array),
        array.period, array.monomer, array.copies, array.identity, array.consensus));
  }
}

std::string consensus_record(const FoundArray& found) {
  const TandemArray& array = found.array;
  return fmt::format(">{}:{}-{} period={} monomer={} copies={:.1f} identity={:.4f}\n{}\n", found.name,
                     array.start + 1, array.end, array.period, array.monomer, array.copies, array.identity,
                     array.consensus);
}

}  // namespace dnaperiod
