// A command's options. CLI11 takes long to compile, so only this class's source includes it.
// The help is laid out here: the man pages and the completion read it, and CLI11's differs by release.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

namespace CLI {
class App;
}

namespace dnaperiod::cli {

/// The command line is wrong: exit status 2.
class UsageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// What follows a command's name.
using Arguments = std::span<const std::string>;

/// How an option appears in the help.
struct OptionText {
  std::string names;  ///< such as "-p,--max-period"
  std::string value;  ///< what the help calls its value
  std::string help;
};

/// Options write to variables that must outlive parse(). One that is given twice takes its last value.
class CommandLine {
 public:
  /// `usage` is the command as it is typed, and `footer` ends its help.
  CommandLine(std::string usage, std::string description, std::string footer);
  ~CommandLine();
  CommandLine(const CommandLine&) = delete;
  CommandLine& operator=(const CommandLine&) = delete;

  /// The heading under which the help lists the options added from now on.
  void heading(const std::string& title);

  void files(std::vector<std::string>& paths, const std::string& help);
  void flag(const std::string& names, bool& is_set, const std::string& help);
  void text(const OptionText& option, std::string& value);
  void repeatable(const OptionText& option, std::vector<std::string>& values);

  /// A whole number from `least` to `most`, which may be typed as 10k, 1.5M or 10,000.
  void length(const OptionText& option, std::uint64_t& value, std::uint64_t least, std::uint64_t most);

  /// One of the words that `option.value` lists with bars between them.
  void choice(const OptionText& option, std::string& value);

  /// `take` gets the value as typed. An Error from it becomes a UsageError that names the option.
  void custom(const OptionText& option, const std::function<void(const std::string&)>& take);

  /// False if the help or the version was asked for, and has been printed. Throws UsageError.
  [[nodiscard]] bool parse(Arguments arguments);

  void print_help() const;

 private:
  struct Section {
    std::string title;
    std::string lines;
  };

  void list(const OptionText& option);

  std::unique_ptr<CLI::App> app_;
  std::string usage_;
  std::string description_;
  std::string footer_;
  std::vector<Section> sections_;
  std::size_t section_ = 0;
};

}  // namespace dnaperiod::cli
