#include "loci/loci_table.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <memory>
#include <utility>

#include "loci/alleles.hpp"
#include "loci/motifs.hpp"
#include "pipeline/lending_pool.hpp"
#include "pipeline/ordered_pool.hpp"

namespace dnaperiod::loci {
namespace {

/// The loci of one task are read in one pass, since a block of the file often serves several.
constexpr std::size_t kLociInTask = 128;

struct Results {
  Rows reads;
  Rows alleles;
  std::uint64_t rows = 0;
};

Interval widened(Interval place, std::uint64_t by, std::uint64_t end) {
  return {place.start - std::min(place.start, by), std::min(end, place.end + by)};
}

}  // namespace

class LociTable::Worker {
 public:
  Worker(const LociTable& table, std::size_t input, const Settings& settings, const IndexedAlignments& twin)
      : table_(table),
        input_(input),
        reference_(settings.reference),
        file_(table.inputs_[input], reference_, &twin),
        motifs_(settings.max_period) {}

  Results run(const Contig& contig, std::span<const Interval> loci) {
    std::vector<Interval> places(loci.size());
    std::ranges::transform(loci, places.begin(),
                           [&](Interval locus) { return widened(locus, kReach, contig.length); });
    std::vector<std::vector<Sighting>> sightings(loci.size());
    file_.visit(contig.number, places, [&](const bam1_t& record) {
      if ((record.core.flag & (BAM_FSECONDARY | BAM_FUNMAP)) != 0) return;
      course_.assign(record);
      const auto end = static_cast<std::uint64_t>(course_.on_reference.end);
      for (std::size_t i = 0; i < loci.size() && places[i].start < end; ++i) {
        if (places[i].end <= static_cast<std::uint64_t>(record.core.pos)) continue;
        if (auto seen = sight(record, course_, loci[i], static_cast<Position>(contig.length)))
          sightings[i].push_back(std::move(*seen));
      }
    });
    Results results;
    for (std::size_t i = 0; i < loci.size(); ++i) add_rows(contig, loci[i], std::move(sightings[i]), results);
    return results;
  }

 private:
  void add_rows(const Contig& contig, Interval locus, std::vector<Sighting> sightings, Results& results) {
    const Interval around = widened(locus, kFlankLength, contig.length);
    const std::string letters = reference_ != nullptr ? reference_->letters(contig.name, around) : "";
    const auto part = [&](std::uint64_t start, std::uint64_t end) {
      return letters.size() == around.length() ? letters.substr(start - around.start, end - start) : "";
    };
    const Flanks flanks{part(around.start, locus.start), part(locus.end, around.end)};
    const std::vector<ReadRow> rows = motifs_.rows_of(
        tracts_of(std::move(sightings), flanks, [this](const Sighting& seen) { return fetch_primary(seen); }),
        part(locus.start, locus.end));
    const auto add = [&](const Table& table, Rows& text, const auto& row, const auto& columns) {
      table.start_row(text, input_, contig.name);
      table.add_fields(text, locus, kPlaceColumns);
      table.add_fields(text, row, columns);
      text.end_row();
    };
    for (const ReadRow& row : rows) add(table_.reads_, results.reads, row, kReadColumns);
    results.rows += rows.size();
    if (!table_.alleles_) return;
    for (const AlleleRow& row : alleles_of(rows)) add(*table_.alleles_, results.alleles, row, kAlleleColumns);
  }

  /// By the SAM specification, the first entry of a supplementary record's SA tag is the primary record.
  Bases fetch_primary(const Sighting& seen) {
    const std::size_t comma = seen.primary.find(',');
    const std::optional<int> contig = file_.find_contig(seen.primary.substr(0, comma));
    std::uint64_t position = 0;
    if (!contig || comma == std::string::npos) return {};
    std::from_chars(&seen.primary[comma + 1], seen.primary.data() + seen.primary.size(), position);
    if (position == 0 || position > file_.length_of(*contig)) return {};
    Bases bases;
    file_.visit(*contig, std::array{Interval{position - 1, position}}, [&](const bam1_t& record) {
      if ((record.core.flag & (BAM_FSECONDARY | BAM_FSUPPLEMENTARY | BAM_FREAD1 | BAM_FREAD2)) != seen.mate ||
          record.core.l_qseq != seen.read_length || seen.read != bam_get_qname(&record))
        return;
      bases.letters.clear();
      append_bases(record, 0, record.core.l_qseq, bam_is_rev(&record) != seen.is_reverse, bases.letters);
    });
    return bases;
  }

  const LociTable& table_;
  std::size_t input_;
  const ReferenceFile* reference_;
  IndexedAlignments file_;
  Course course_;
  MotifFinder motifs_;
};

LociTable::LociTable(const TableOptions& options, const std::optional<std::string>& alleles)
    : inputs_(options.inputs),
      alleles_(alleles
                   ? std::make_optional<Table>(options.with_output(*alleles),
                                               headings<Interval, AlleleRow>(kPlaceColumns, kAlleleColumns))
                   : std::nullopt),
      reads_(options, headings<Interval, ReadRow>(kPlaceColumns, kReadColumns)) {}

void LociTable::write(const RegionSelection& selection, const Settings& settings) {
  for (std::size_t input = 0; input < inputs_.size(); ++input) write_file(input, selection, settings);
}

void LociTable::write_file(std::size_t input, const RegionSelection& selection, const Settings& settings) {
  const IndexedAlignments file(inputs_[input], settings.reference);
  const std::vector<Contig> contigs = list_loci(selection, file, settings.reference);
  std::uint64_t all = 0;
  for (const Contig& contig : contigs) all += contig.loci.size();
  std::uint64_t done = 0;
  LendingPool<Worker> workers(settings.threads);
  const auto run = [&](const Contig& contig, std::span<const Interval> loci) -> Delivery {
    const auto worker =
        workers.borrow([&] { return std::make_unique<Worker>(*this, input, settings, file); });
    return [&, results = worker->run(contig, loci), count = loci.size()] {
      reads_.write(results.reads);
      if (alleles_) alleles_->write(results.alleles);
      rows_ += results.rows;
      settings.report(fraction(done += count, all));
    };
  };
  run_in_order(settings.threads, [&](const Submit& submit) {
    for (const Contig& contig : contigs) {
      for (std::span loci = contig.loci; !loci.empty();
           loci = loci.subspan(std::min(loci.size(), kLociInTask)))
        submit([&run, &contig, some = loci.first(std::min(loci.size(), kLociInTask))] {
          return run(contig, some);
        });
    }
  });
  loci_ += all;
}

void LociTable::commit() {
  reads_.file().finish();
  if (alleles_) alleles_->file().commit();
  reads_.file().commit();
}

}  // namespace dnaperiod::loci
