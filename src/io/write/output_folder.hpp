// A folder of outputs that appears whole or not at all.
#pragma once

#include <deque>
#include <filesystem>
#include <string>
#include <vector>

#include "io/write/removal_guard.hpp"

namespace dnaperiod {

/// Its files are written in a hidden folder, which is removed unless commit() is reached. Faults throw Error.
class OutputFolder {
 public:
  /// `names` are the files that may be written. A folder that exists may hold only `replaceable` ones.
  OutputFolder(const std::string& path, std::vector<std::string> names, std::vector<std::string> replaceable);
  ~OutputFolder();
  OutputFolder(const OutputFolder&) = delete;
  OutputFolder& operator=(const OutputFolder&) = delete;

  /// Where to write that file.
  std::string path_of(const std::string& name) const { return stage_ / name; }

  void commit();

 private:
  void check_contents() const;

  std::string label_;
  std::filesystem::path target_;
  std::filesystem::path stage_;
  bool existed_ = false;
  std::vector<std::string> names_;
  std::vector<std::string> replaceable_;
  std::deque<RemovalGuard> guards_;
};

}  // namespace dnaperiod
