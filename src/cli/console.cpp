#include "cli/console.hpp"

#include <spdlog/fmt/fmt.h>  // some builds of spdlog have a copy of their own, which clashes with any other
#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <utility>

#include "io/write/output_file.hpp"

namespace dnaperiod::cli {
namespace {

constexpr double kRedrawSeconds = 0.2;
constexpr int kBarWidth = 24;
constexpr const char* kEraseLine = "\r\033[K";

}  // namespace

void print(std::string_view text) {
  OutputFile output("-");
  output.write(text);
  output.commit();
}

Console::Console()
    : logger_(
          std::make_unique<spdlog::logger>("dnaperiod", std::make_shared<spdlog::sinks::stderr_sink_st>())),
      draws_bar_(isatty(STDERR_FILENO) == 1) {
  logger_->set_pattern("%n: %v");
}

Console::~Console() { erase_bar(); }

void Console::set_verbosity(Verbosity verbosity) {
  if (verbosity == Verbosity::kVerbose) logger_->set_level(spdlog::level::debug);
  if (verbosity == Verbosity::kQuiet) {
    logger_->set_level(spdlog::level::warn);
    hide_progress();
  }
}

void Console::error(std::string_view line) { log(spdlog::level::err, "error: ", line); }
void Console::warn(std::string_view line) { log(spdlog::level::warn, "warning: ", line); }
void Console::info(std::string_view line) { log(spdlog::level::info, "", line); }
void Console::detail(std::string_view line) {
  log(spdlog::level::debug, fmt::format("{:.3f} s: ", seconds()), line);
}

void Console::log(int level, std::string_view label, std::string_view line) {
  const std::scoped_lock lock(mutex_);
  erase_bar();
  logger_->log(static_cast<spdlog::level::level_enum>(level), "{}{}", label, line);
}

void Console::progress(double share, std::string_view text) {
  const std::scoped_lock lock(mutex_);
  if (!draws_bar_ || seconds() < last_drawn_ + kRedrawSeconds) return;
  last_drawn_ = seconds();
  std::string line = kEraseLine;
  if (share >= 0) {
    const double done = std::min(share, 1.0);
    line += fmt::format("[{:<{}}] {:3.0f}%  ", std::string(static_cast<std::size_t>(done * kBarWidth), '='),
                        kBarWidth, 100 * done);
  }
  std::fputs(fmt::format("{}{}, {:.0f} s", line, text, last_drawn_).c_str(), stderr);
  bar_is_drawn_ = true;
}

void Console::hide_progress() {
  const std::scoped_lock lock(mutex_);
  erase_bar();
  draws_bar_ = false;
}

void Console::erase_bar() {
  if (std::exchange(bar_is_drawn_, false)) std::fputs(kEraseLine, stderr);
}

}  // namespace dnaperiod::cli
