// Output that is either complete or absent.
#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace dnaperiod {

/// A buffered output. A regular file is written under a temporary name, which is removed unless commit() is
/// reached, also if a signal ends the process. Pipes and devices are written directly. Faults throw Error,
/// except that a closed pipe ends the process by SIGPIPE.
class OutputFile {
 public:
  /// "" and "-" are standard output. A name that ends in .gz gets BGZF, whose end block only finish() writes.
  explicit OutputFile(const std::string& path);
  ~OutputFile();
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;

  void write(std::string_view text);

  /// Writes what is buffered and closes the file. Nothing may be written after it.
  void finish();

  /// Gives the file its name. It calls finish() if that is still to do.
  void commit();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// Whether writing `output` would overwrite `input`. "-" is standard input; "" and "-" are standard output.
bool overwrites_input(const std::string& output, const std::string& input);

/// Whether two outputs are the same regular file, existing or not. "" and "-" are standard output.
bool same_output(const std::string& first, const std::string& second);

}  // namespace dnaperiod
