#pragma once

#include <functional>
#include <stdexcept>
#include <string>

namespace dnaperiod {

/// Bad input or a failure at run time. what() is the one line that the user reads.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A file cannot be opened.
class FileError : public Error {
 public:
  FileError(int errno_value, const std::string& line) : Error(line), code(errno_value) {}

  int code;
};

/// Receives one line that the user should see, about something that does not stop the run.
using WarningHandler = std::function<void(const std::string&)>;

}  // namespace dnaperiod
