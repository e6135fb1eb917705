#pragma once

#include <cstddef>
#include <string>

namespace dnaperiod {

/// While it lives, a signal that ends the process first removes the file at `path`, or the folder
/// with its files.
/// Signals that are ignored or already handled stay as they are.
class RemovalGuard {
 public:
  explicit RemovalGuard(const std::string& path);
  ~RemovalGuard();
  RemovalGuard(const RemovalGuard&) = delete;
  RemovalGuard& operator=(const RemovalGuard&) = delete;

 private:
  std::size_t slot_ = 0;
};

/// Removes every guarded file, and ends the process as the signal does by default.
void end_by_signal(int number);

}  // namespace dnaperiod
