// Everything that goes to the terminal other than tables.
#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>

#include "sequence/error.hpp"

namespace spdlog {
class logger;
}

namespace dnaperiod::cli {

/// Writes to standard output. Throws Error if that fails.
void print(std::string_view text);

/// Messages and the progress bar, on standard error. Any thread may call it.
class Console {
 public:
  enum class Verbosity { kQuiet, kNormal, kVerbose };

  Console();
  ~Console();
  Console(const Console&) = delete;
  Console& operator=(const Console&) = delete;

  /// Quiet leaves only warnings and errors.
  void set_verbosity(Verbosity verbosity);

  void error(std::string_view line);
  void warn(std::string_view line);
  void info(std::string_view line);

  /// Shown only when verbose, with the time.
  void detail(std::string_view line);

  WarningHandler warning_handler() {
    return [this](const std::string& line) { warn(line); };
  }

  /// Draws the bar now and then, on a terminal. `share` is 0 to 1, or negative if there is no telling.
  void progress(double share, std::string_view text);

  /// Stops drawing it, as when the table goes to the same terminal.
  void hide_progress();

  double seconds() const { return std::chrono::duration<double>(Clock::now() - start_).count(); }

 private:
  using Clock = std::chrono::steady_clock;

  void log(int level, std::string_view label, std::string_view line);
  void erase_bar();

  Clock::time_point start_ = Clock::now();
  std::mutex mutex_;
  std::unique_ptr<spdlog::logger> logger_;
  bool draws_bar_;
  bool bar_is_drawn_ = false;
  double last_drawn_ = 0;
};

}  // namespace dnaperiod::cli
