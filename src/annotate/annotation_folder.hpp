// All that `annotate` writes.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "annotate/annotation.hpp"
#include "io/write/output_folder.hpp"
#include "units/unit_files.hpp"

namespace dnaperiod::annotate {

class AnnotationFolder {
 public:
  /// `options.output` is the folder. Throws Error if it holds anything but an earlier annotation.
  AnnotationFolder(const TableOptions& options, std::string sample);

  /// The files that it may write or remove there.
  static std::vector<std::string> names(const std::string& sample);

  units::UnitFiles& units() { return units_; }

  /// Writes the rest, and puts all in place.
  void commit(const Annotation& annotation, std::string_view version, unsigned threads);

 private:
  TableOptions in_folder(const std::string& name) const;
  void write_families(const Families& families) const;
  void write_arrays(const Annotation& annotation, unsigned threads) const;
  void write_records(const Annotation& annotation) const;

  TableOptions options_;
  std::string sample_;
  OutputFolder folder_;
  units::UnitFiles units_;
};

}  // namespace dnaperiod::annotate
