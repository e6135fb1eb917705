#include "io/read/alignments/reference_file.hpp"

#include <fmt/format.h>
#include <htslib/hts_log.h>

#include <cctype>
#include <cstdlib>
#include <filesystem>

#include "io/messages.hpp"
#include "io/read/sequence_reader.hpp"

namespace dnaperiod {

std::string path_for_htslib(const std::string& path) {
  if (path.find(HTS_IDX_DELIM) != std::string::npos ||
      std::filesystem::current_path().native().find(HTS_IDX_DELIM) != std::string::npos)
    throw Error(input_label(path) + ": a path with " HTS_IDX_DELIM " in it cannot be used here");
  return std::filesystem::absolute(path);
}

ReferenceFile::ReferenceFile(const std::string& path) : label_(input_label(path)) {
  check_readable(path);
  path_ = path_for_htslib(path);
  hts_set_log_level(HTS_LOG_OFF);
  if (!holds_sequence(path)) throw Error(label_ + ": the reference must be a FASTA file");
  index_.reset(fai_load3(path_.c_str(), nullptr, nullptr, 0));
  if (!index_) {
    throw Error(fmt::format(
        "{0}: the reference needs an index, and must be plain or BGZF; make one with 'samtools faidx {0}'",
        label_));
  }
}

std::optional<std::uint64_t> ReferenceFile::length_of(const std::string& name) const {
  if (faidx_has_seq(index_.get(), name.c_str()) == 0) return std::nullopt;
  return static_cast<std::uint32_t>(faidx_seq_len(index_.get(), name.c_str()));
}

std::string ReferenceFile::letters(const std::string& name, Interval place) const {
  if (place.length() == 0) return "";
  const std::scoped_lock lock(mutex_);
  hts_pos_t length = 0;
  const std::unique_ptr<char, decltype(&std::free)> text(
      faidx_fetch_seq64(index_.get(), name.c_str(), static_cast<hts_pos_t>(place.start),
                        static_cast<hts_pos_t>(place.end) - 1, &length),
      std::free);
  if (!text)
    throw Error(fmt::format("{}: record {} cannot be read; is its index stale?", label_, excerpt(name)));
  std::string all(text.get(), length);
  for (char& letter : all) letter = static_cast<char>(std::toupper(static_cast<unsigned char>(letter)));
  return all;
}

}  // namespace dnaperiod
