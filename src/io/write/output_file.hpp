// Output that is either complete or absent.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "io/write/output.hpp"

namespace dnaperiod {

/// A buffered output. A regular file is written under a temporary name, which is removed unless commit() is
/// reached, also if a signal ends the process. Pipes and devices are written directly. Faults throw Error,
/// except that a closed pipe ends the process by SIGPIPE.
class OutputFile final : public Output {
 public:
  /// "" and "-" are standard output. A name that ends in .gz gets BGZF, whose end block only finish() writes.
  explicit OutputFile(const std::string& path);
  ~OutputFile() override;
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;

  void write(std::string_view text) override;
  void finish() override;
  void commit() override;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

inline std::unique_ptr<Output> open_output_file(const std::string& path) {
  return std::make_unique<OutputFile>(path);
}

/// Whether writing `output` would overwrite `input`. "-" is standard input; "" and "-" are standard output.
bool overwrites_input(const std::string& output, const std::string& input);

/// Whether two outputs are the same regular file, existing or not. "" and "-" are standard output.
bool same_output(const std::string& first, const std::string& second);

}  // namespace dnaperiod
