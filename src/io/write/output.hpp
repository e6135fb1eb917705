// Where a table or another text goes: the command gives a file, which the library cannot depend on.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

namespace dnaperiod {

class Output {
 public:
  virtual ~Output() = default;

  virtual void write(std::string_view text) = 0;
  /// Writes what is buffered and closes it. Nothing may be written after that.
  virtual void finish() {}
  /// Makes it appear. It calls finish() if that is still to do.
  virtual void commit() {}
};

using OpenOutput = std::function<std::unique_ptr<Output>(const std::string& path)>;

}  // namespace dnaperiod
