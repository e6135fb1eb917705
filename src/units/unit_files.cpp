#include "units/unit_files.hpp"

#include <fmt/format.h>

#include <utility>

namespace dnaperiod::units {
namespace {

constexpr std::size_t kRowBytesHeld = 1 << 16;

}  // namespace

UnitFiles::UnitFiles(const TableOptions& options, const UnitOutputs& outputs)
    : outputs_(outputs),
      classes_(outputs.consensus ? options.open(*outputs.consensus) : nullptr),
      variants_(outputs.variants ? std::make_optional<Table>(options.with_output(*outputs.variants),
                                                             headings<VariantRow>(kVariantColumns))
                                 : std::nullopt),
      table_(
          options,
          outputs.lists_monomers ? headings<MonomerRow>(kMonomerColumns) : headings<UnitRow>(kUnitRowColumns),
          outputs.format) {}

template <typename Row, typename Columns>
void UnitFiles::write_row(const RegionArrays& region, const Row& row, const Columns& columns,
                          TrackItem item) {
  item.record = region.name;
  item.place = {row.start, row.end};
  item.strand = row.strand;
  if (outputs_.format == TrackFormat::kTable) {
    table_.add_row(rows_, region.input, region.name, row, columns);
  } else if (outputs_.format == TrackFormat::kBed) {
    rows_.text += bed_line(item);
  } else {
    const std::string id = fmt::format("{}{}", outputs_.lists_monomers ? "monomer" : "unit", ++written_);
    rows_.text += gff3_line(item, "repeat_unit", id, fmt::format(";array={}", row.array));
  }
  if (rows_.bytes() >= kRowBytesHeld) table_.write(std::exchange(rows_, {}));
}

void UnitFiles::write(const RegionArrays& region, const NumberedArray& array) {
  if (outputs_.lists_monomers) {
    for (const Monomer& monomer : array.array.monomers) {
      const MonomerRow row = array.row(monomer);
      write_row(region, row, kMonomerColumns,
                {.label = row.of_class.text, .score = row.identity, .colour = monomer.of_class});
    }
  } else {
    for (const HigherUnit& unit : array.array.units) {
      const UnitRow row = array.row(unit);
      write_row(region, row, kUnitRowColumns, {.label = row.variant.text, .colour = unit.variant});
    }
  }
  table_.write(std::exchange(rows_, {}));
  if (!array.opens_set) return;
  write_classes(region, array);
  if (variants_) write_variants(*variants_, region, array);
}

void UnitFiles::write_classes(const RegionArrays& region, const NumberedArray& first) {
  if (!classes_) return;
  for (const MonomerClass& one : first.set.classes) {
    classes_->write(fmt::format(">array{0}.{1} name={2} array={0} class={1} copies={3}\n{4}\n", first.number,
                                one.name, region.name, one.count, one.consensus));
  }
}

void UnitFiles::write_variants(Table& table, const RegionArrays& region, const NumberedArray& first) {
  std::uint64_t units = 0;
  for (const Variant& variant : first.set.variants) units += variant.count;
  for (const Variant& variant : first.set.variants) {
    const VariantRow row{first.number,
                         {variant.name},
                         variant.monomers,
                         variant.count,
                         fraction(variant.count, units),
                         (variant.bases + variant.count / 2) / variant.count};
    table.add_row(rows_, region.input, region.name, row, kVariantColumns);
  }
  table.write(std::exchange(rows_, {}));
}

void UnitFiles::commit() {
  std::vector<Output*> files{&table_.file()};
  if (classes_) files.push_back(&*classes_);
  if (variants_) files.push_back(&variants_->file());
  for (Output* file : files) file->finish();
  for (Output* file : files) file->commit();
}

}  // namespace dnaperiod::units
