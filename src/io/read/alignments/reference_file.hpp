// The FASTA file that reads were aligned to.
#pragma once

#include <htslib/faidx.h>

#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "sequence/interval.hpp"

namespace dnaperiod {

/// The absolute form of a local path, which htslib cannot take for a URL or for two paths. Throws Error.
std::string path_for_htslib(const std::string& path);

/// It needs an index, and writes none. Any thread may call it. Faults throw Error.
class ReferenceFile {
 public:
  explicit ReferenceFile(const std::string& path);

  const std::string& label() const { return label_; }
  const std::string& path() const { return path_; }

  std::optional<std::uint64_t> length_of(const std::string& name) const;
  /// In upper case.
  std::string letters(const std::string& name, Interval place) const;

 private:
  std::string label_;
  std::string path_;
  mutable std::mutex mutex_;
  std::unique_ptr<faidx_t, decltype(&fai_destroy)> index_{nullptr, fai_destroy};
};

}  // namespace dnaperiod
