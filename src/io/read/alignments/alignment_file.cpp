#include "io/read/alignments/alignment_file.hpp"

#include <fmt/format.h>
#include <htslib/bgzf.h>
#include <htslib/cram.h>
#include <htslib/hts_log.h>

#include <new>

#include "io/messages.hpp"

namespace dnaperiod {

AlignmentRecord new_alignment_record() {
  AlignmentRecord record(bam_init1(), bam_destroy1);
  if (!record) throw std::bad_alloc();
  return record;
}

AlignmentFile::AlignmentFile(HtsStream stream, const ReferenceFile* reference) : reference_(reference) {
  hts_set_log_level(HTS_LOG_OFF);
  // It follows a link only in formats other than these two. The name serves messages alone.
  file_.reset(hts_hopen(stream.get(), "/input", "r"));
  if (file_) {
    static_cast<void>(stream.release());  // hts_close() closes it
    header_.reset(sam_hdr_read(file_.get()));
  }
  if (!header_) throw ReadFault("the BAM or CRAM header is truncated or corrupt");
  if (is_cram()) use_reference();
}

/// htslib looks for a reference that it was not given by the checksum and the address in the header, on the
/// network too. So its own copy of the header loses both. The checksums of the slices still catch a wrong
/// one.
void AlignmentFile::use_reference() {
  sam_hdr_t* own = cram_fd_get_header(file_->fp.cram);
  for (int i = 0; i < sam_hdr_nref(header_.get()); ++i) {
    const std::string name = sam_hdr_tid2name(header_.get(), i);
    for (const char* tag : {"M5", "UR"}) {
      int removed = 1;
      while (removed == 1) removed = sam_hdr_remove_tag_id(own, "SQ", "SN", name.c_str(), tag);
      if (removed < 0) throw ReadFault("the CRAM header is corrupt");
    }
    const auto length = reference_ != nullptr ? reference_->length_of(name) : std::nullopt;
    if (length && *length != static_cast<std::uint64_t>(sam_hdr_tid2len(header_.get(), i))) {
      throw ReadFault(fmt::format("{} is not its reference: {} has {} bases there, and {} here",
                                  reference_->label(), excerpt(name), *length,
                                  sam_hdr_tid2len(header_.get(), i)));
    }
  }
  hts_set_opt(file_.get(), CRAM_OPT_DECODE_MD, 0);
  hts_set_opt(file_.get(), CRAM_OPT_REQUIRED_FIELDS,
              SAM_QNAME | SAM_FLAG | SAM_RNAME | SAM_POS | SAM_CIGAR | SAM_SEQ | SAM_AUX);
  if (reference_ != nullptr && hts_set_opt(file_.get(), CRAM_OPT_REFERENCE, reference_->path().c_str()) != 0)
    throw ReadFault("cannot use " + reference_->label() + " as its reference");
}

void AlignmentFile::use_threads(unsigned threads) {
  if (is_cram() || file_->format.compression == bgzf) hts_set_threads(file_.get(), static_cast<int>(threads));
}

void AlignmentFile::fail() const {
  if (!is_cram()) throw ReadFault("the BAM data is truncated or corrupt");
  if (sam_hdr_nref(header_.get()) == 0) throw ReadFault("the CRAM data is truncated or corrupt");
  throw ReadFault(
      reference_ == nullptr
          ? "the CRAM data needs its reference, which --reference gives; or else it is truncated or corrupt"
          : reference_->label() +
                " is not the reference of the CRAM data; or else that is truncated or corrupt");
}

/// Files that were joined with cat have a header where a record should start, and that starts a block.
bool AlignmentFile::opens_another_file() const {
  BGZF* blocks = file_->fp.bgzf;
  return bgzf_peek(blocks) == 'B' && blocks->block_offset == 0 &&
         std::string_view(static_cast<const char*>(blocks->uncompressed_block), blocks->block_length)
             .starts_with("BAM\1");
}

bool AlignmentFile::read(bam1_t& record) {
  while (!is_cram() && opens_another_file()) {
    header_.reset(bam_hdr_read(file_->fp.bgzf));
    if (!header_) fail();
  }
  const int result = sam_read1(file_.get(), header_.get(), &record);
  if (result >= 0) return true;
  if (result < -1 || (!is_cram() && file_->fp.bgzf->errcode != 0)) fail();
  if (is_cram() ? cram_eof(file_->fp.cram) == 2
                : file_->format.compression == bgzf && file_->fp.bgzf->no_eof_block != 0)
    throw ReadFault(
        fmt::format("the {} data is truncated: its end block is missing", is_cram() ? "CRAM" : "BAM"));
  return false;
}

bool AlignmentFile::read(bam1_t& record, hts_itr_t& iterator) {
  const int result = sam_itr_next(file_.get(), &iterator, &record);
  if (result < -1) fail();
  return result >= 0;
}

void AlignmentFile::check_end() const {
  if (hts_check_EOF(file_.get()) == 0) throw ReadFault("the data is truncated: its end block is missing");
}

std::uint64_t AlignmentFile::offset() const {
  return is_cram() ? htell(cram_fd_get_fp(file_->fp.cram)) : bgzf_tell(file_->fp.bgzf) >> 16;
}

void append_bases(const bam1_t& record, std::size_t from, std::size_t count, bool is_reverse,
                  std::string& letters) {
  const std::string_view alphabet = is_reverse ? "=TGKCYSBAWRDMHVN" : "=ACMGRSVTWYHKDBN";
  const std::uint8_t* codes = bam_get_seq(&record);
  const std::size_t known = letters.size();
  letters.resize(known + count);
  char* const out = letters.data() + known;
  if (is_reverse) {
    const std::size_t last = record.core.l_qseq - std::size_t{1};
    for (std::size_t i = 0; i < count; ++i) out[i] = alphabet[bam_seqi(codes, last - from - i)];
  } else {
    for (std::size_t i = 0; i < count; ++i) out[i] = alphabet[bam_seqi(codes, from + i)];
  }
  if (letters.find('=', known) != std::string::npos) {
    throw ReadFault(
        fmt::format("read {} has '=' for the bases that match the reference; use "
                    "the file from before 'samtools calmd -e'",
                    excerpt(bam_get_qname(&record))));
  }
}

}  // namespace dnaperiod
