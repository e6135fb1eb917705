// All that `trf` writes, under Tandem Repeats Finder's names, in the working folder.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "io/write/output_file.hpp"
#include "io/write/output_folder.hpp"
#include "trf/search.hpp"

namespace dnaperiod::trf {

class Files {
 public:
  /// `base` is the input's name without its folder. Throws Error.
  Files(std::string base, const Parameters& parameters);

  void write(const Record& record, const std::vector<Repeat>& repeats);
  /// No file gets its name until all are written.
  void commit();

 private:
  void write_pages(const Record& record, const std::vector<Repeat>& repeats, std::size_t number);
  void write_file(const std::string& name, const std::string& text);

  std::string base_;
  Parameters parameters_;
  std::optional<OutputFile> data_;
  std::optional<OutputFile> mask_;
  std::optional<OutputFolder> pages_;
  std::size_t records_ = 0;
  std::string summary_;
  /// The names of its pages depend on whether another follows.
  std::optional<std::pair<Record, std::vector<Repeat>>> first_;
};

}  // namespace dnaperiod::trf
