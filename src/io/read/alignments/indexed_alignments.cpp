#include "io/read/alignments/indexed_alignments.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <vector>

#include "io/messages.hpp"

namespace dnaperiod {

IndexedAlignments::IndexedAlignments(const std::string& path, const ReferenceFile* reference,
                                     const IndexedAlignments* twin)
    : label_(input_label(path)) {
  try {
    InputFile input(path);
    if (path == "-" || input.size() == 0)
      throw ReadFault("it is empty or a pipe; this needs a BAM or CRAM file with an index");
    HtsStream stream = input.take_if_alignments();
    if (!stream)
      throw ReadFault("this is not BAM or CRAM; align the reads, and sort and index them with samtools");
    file_.emplace(std::move(stream), reference).check_end();
    if (twin != nullptr && !file_->is_cram()) {
      index_ = twin->index_;
    } else {
      load_index(path);
    }
  } catch (const ReadFault& fault) {
    throw Error(fmt::format("{}: {}", label_, fault.what()));
  }
}

void IndexedAlignments::load_index(const std::string& path) {
  const std::string whole = path_for_htslib(path);
  for (const std::string& stem : {whole, std::filesystem::path(whole).replace_extension().string()}) {
    for (const std::string_view ending : {".csi", ".bai", ".crai"}) {
      const std::string name = stem + std::string(ending);
      if ((ending == ".crai") != file_->is_cram() || !std::filesystem::is_regular_file(name)) continue;
      hts_idx_t* index = sam_index_load3(file_->handle(), whole.c_str(), name.c_str(), HTS_IDX_SILENT_FAIL);
      if (index == nullptr)
        throw ReadFault(fmt::format("its index is corrupt; make it again with 'samtools index {}'", label_));
      index_.reset(index, hts_idx_destroy);
      return;
    }
  }
  if (sam_hdr_nref(file_->header()) == 0) throw ReadFault("its reads are not aligned");
  throw ReadFault(fmt::format(
      "it has no index; make one with 'samtools index {}', after 'samtools sort' if it is unsorted", label_));
}

std::optional<int> IndexedAlignments::find_contig(const std::string& name) const {
  const int number = sam_hdr_name2tid(file_->header(), name.c_str());
  return number < 0 ? std::nullopt : std::optional(number);
}

std::vector<std::string> IndexedAlignments::contigs() const {
  std::vector<std::string> names(sam_hdr_nref(file_->header()));
  for (std::size_t i = 0; i < names.size(); ++i)
    names[i] = sam_hdr_tid2name(file_->header(), static_cast<int>(i));
  return names;
}

void IndexedAlignments::visit(int contig, std::span<const Interval> places,
                              const std::function<void(const bam1_t&)>& take) {
  std::vector<std::string> regions(places.size());
  std::vector<char*> texts(places.size());
  for (std::size_t i = 0; i < places.size(); ++i) {
    regions[i] = fmt::format("{{{}}}:{}-{}", sam_hdr_tid2name(file_->header(), contig), places[i].start + 1,
                             places[i].end);
    texts[i] = regions[i].data();
  }
  try {
    const std::unique_ptr<hts_itr_t, decltype(&hts_itr_destroy)> iterator(
        sam_itr_regarray(index_.get(), file_->header(), texts.data(), static_cast<unsigned>(texts.size())),
        hts_itr_destroy);
    if (!iterator) throw ReadFault("its index does not fit it; make that again with 'samtools index'");
    const AlignmentRecord record = new_alignment_record();
    while (file_->read(*record, *iterator)) take(*record);
  } catch (const ReadFault& fault) {
    throw Error(fmt::format("{}: {}", label_, fault.what()));
  }
}

}  // namespace dnaperiod
