// A folder of outputs that appears whole or not at all.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "io/write/removal_guard.hpp"

namespace dnaperiod {

/// Its files are written in a hidden folder, which is removed unless commit() is reached. Faults throw Error.
class OutputFolder {
 public:
  /// A folder that exists may hold only the files that are `replaceable`, which then go. Without that list it
  /// may hold anything, which stays.
  OutputFolder(const std::string& path, std::optional<std::vector<std::string>> replaceable);
  ~OutputFolder();
  OutputFolder(const OutputFolder&) = delete;
  OutputFolder& operator=(const OutputFolder&) = delete;

  /// Where to write that file.
  std::string path_of(const std::string& name) const { return stage_ / name; }
  void write(const std::string& name, std::string_view text) const;

  void commit();

 private:
  void check_contents() const;

  std::string label_;
  std::filesystem::path target_;
  std::filesystem::path stage_;
  bool existed_ = false;
  std::vector<std::string> replaceable_;
  std::optional<RemovalGuard> guard_;
};

}  // namespace dnaperiod
