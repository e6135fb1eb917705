#include "annotate/annotation_folder.hpp"

#include <fmt/format.h>

#include <utility>

#include "annotate/annotate_page.hpp"
#include "annotate/summary.hpp"
#include "io/write/output_file.hpp"
#include "pipeline/ordered_pool.hpp"

namespace dnaperiod::annotate {
namespace {

/// RepeatMasker calls a repeat of up to this unit simple.
constexpr std::uint32_t kLongestSimple = 6;
/// Most families have a share that four decimals would not show.
constexpr Precision kShare{std::chars_format::fixed, 6};

constexpr std::size_t kArraysInTask = 2048;

struct Belonging {
  std::string_view family;
  std::string_view strand;
};

constexpr std::tuple kBelongingColumns{DNAPERIOD_COLUMN(family), DNAPERIOD_COLUMN(strand)};
constexpr std::tuple kFamilyColumns{
    make_column("name",
                [](const Family& row) { return Name{row.name ? *row.name : std::string_view("NA")}; }),
    DNAPERIOD_COLUMN(monomer),
    DNAPERIOD_COLUMN(arrays),
    DNAPERIOD_COLUMN(bases),
    DNAPERIOD_COLUMN(fraction, kShare),
    DNAPERIOD_COLUMN(gc),
    DNAPERIOD_COLUMN(records)};
constexpr std::tuple kRecordColumns{
    DNAPERIOD_COLUMN(length),        DNAPERIOD_COLUMN(gaps),           DNAPERIOD_COLUMN(tandem_fraction),
    DNAPERIOD_COLUMN(left_telomere), DNAPERIOD_COLUMN(right_telomere), DNAPERIOD_COLUMN(telomere_motif),
    DNAPERIOD_COLUMN(t2t),           DNAPERIOD_COLUMN(main_family),    DNAPERIOD_COLUMN(main_start),
    DNAPERIOD_COLUMN(main_end)};

std::vector<std::string> replaceable(const std::string& folder) {
  const std::string earlier = sample_of_summary(std::filesystem::path(folder) / "summary.json");
  return earlier.empty() ? std::vector<std::string>() : AnnotationFolder::names(earlier);
}

}  // namespace

std::vector<std::string> AnnotationFolder::names(const std::string& sample) {
  return {"arrays.tsv", "arrays.bed",   "families.tsv", "families.fa",        "records.tsv",
          "units.bed",  "variants.tsv", "report.html",  sample + "_mqc.json", "summary.json"};
}

AnnotationFolder::AnnotationFolder(const TableOptions& options, std::string sample)
    : options_(options),
      sample_(std::move(sample)),
      folder_(options.output, replaceable(options.output)),
      units_(in_folder("units.bed"),
             {false, TrackFormat::kBed, std::nullopt, folder_.path_of("variants.tsv")}) {}

TableOptions AnnotationFolder::in_folder(const std::string& name) const {
  return options_.with_output(folder_.path_of(name));
}

void AnnotationFolder::write_families(const Families& families) const {
  TableOptions options = in_folder("families.tsv");
  options.key_column = "family";
  options.with_filename = false;
  Table table(options, headings<Family>(kFamilyColumns));
  Rows rows;
  std::string fasta;
  for (const Family& one : families.list) {
    table.add_row(rows, 0, one.family, one, kFamilyColumns);
    fasta += fmt::format(">{}#{}{}\n{}\n", one.family,
                         one.monomer <= kLongestSimple ? "Simple_repeat" : "Satellite",
                         one.name ? " " + *one.name : "", one.consensus);
  }
  table.write(rows);
  table.file().commit();
  folder_.write("families.fa", fasta);
}

void AnnotationFolder::write_arrays(const Annotation& annotation, unsigned threads) const {
  Table table(in_folder("arrays.tsv"), headings<TandemArray, Belonging>(kArrayColumns, kBelongingColumns));
  OutputFile bed(folder_.path_of("arrays.bed"));
  const auto add = [&](const Array& array, Rows& rows, std::string& bed_lines) {
    const Record& record = annotation.survey.records[array.record];
    const auto [number, is_reverse] = annotation.families.of_monomer[array.monomer];
    const Family& family = annotation.families.list[number];
    const Belonging belonging{family.family, strand_sign(is_reverse != array.is_reverse)};
    table.start_row(rows, record.input, record.name);
    table.add_fields(rows, array.row, kArrayColumns);
    table.add_fields(rows, belonging, kBelongingColumns);
    rows.end_row();
    bed_lines += bed_line({record.name,
                           {array.row.start, array.row.end},
                           family.family,
                           array.row.identity,
                           belonging.strand,
                           number});
  };
  const std::span<const Array> arrays = annotation.survey.arrays;
  const auto format = [&](std::size_t task) {
    std::pair<Rows, std::string> texts;
    const std::span<const Array> rest = arrays.subspan(task * kArraysInTask);
    for (const Array& array : rest.first(std::min(rest.size(), kArraysInTask))) {
      if (array.is_listed) add(array, texts.first, texts.second);
    }
    return texts;
  };
  map_in_order(threads, ceil_div(arrays.size(), kArraysInTask), 1, format, [&](const auto& texts) {
    table.write(texts.first);
    bed.write(texts.second);
  });
  table.file().commit();
  bed.commit();
}

void AnnotationFolder::write_records(const Annotation& annotation) const {
  Table table(in_folder("records.tsv"), headings<RecordRow>(kRecordColumns));
  Rows rows;
  for (std::size_t i = 0; i < annotation.records.size(); ++i) {
    const Record& record = annotation.survey.records[i];
    table.add_row(rows, record.input, record.name, annotation.records[i], kRecordColumns);
  }
  table.write(rows);
  table.file().commit();
}

void AnnotationFolder::commit(const Annotation& annotation, std::string_view version, unsigned threads) {
  write_families(annotation.families);
  if (!annotation.survey.is_reads) {
    write_arrays(annotation, threads);
    write_records(annotation);
    units_.commit();
  }
  folder_.write("report.html", annotate_page(annotation, version, options_.inputs));
  folder_.write(sample_ + "_mqc.json", multiqc_json(annotation, sample_));
  folder_.write("summary.json", summary_json(annotation, sample_));
  folder_.commit();
}

}  // namespace dnaperiod::annotate
