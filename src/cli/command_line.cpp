#include "cli/command_line.hpp"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <utility>

#include "cli/console.hpp"
#include "io/messages.hpp"
#include "io/numbers.hpp"
#include "sequence/error.hpp"

namespace dnaperiod::cli {

CommandLine::CommandLine(std::string usage, std::string description, std::string footer)
    : app_(std::make_unique<CLI::App>()),
      usage_(std::move(usage) + " [OPTIONS]"),
      description_(std::move(description)),
      footer_(std::move(footer)) {
  heading("Options");
  app_->set_help_flag("-h,--help");
  list({"-h,--help", "", "Print this help"});
  app_->set_version_flag("--version", "dnaperiod " DNAPERIOD_VERSION);
  list({"--version", "", "Print the version"});
}

CommandLine::~CommandLine() = default;

void CommandLine::files(std::vector<std::string>& paths, const std::string& help) {
  // CLI11 would split a value such as "[a,b]" into a list, so the paths are taken from what it leaves over.
  app_->allow_extras();
  usage_ += " [FILE...]";
  description_ += '\n' + help;
  app_->final_callback([this, &paths] {
    bool options_ended = false;
    for (const std::string& word : app_->remaining()) {
      if (!options_ended && word == "--") {
        options_ended = true;
      } else if (!options_ended && word.size() > 1 && word.front() == '-') {
        throw UsageError("unknown option " + excerpt(word));
      } else {
        paths.push_back(word);
      }
    }
  });
}

void CommandLine::flag(const std::string& names, bool& is_set, const std::string& help) {
  app_->add_flag(names, is_set);
  list({names, "", help});
}

void CommandLine::text(const OptionText& option, std::string& value) {
  custom(option, [&value](const std::string& typed) { value = typed; });
}

void CommandLine::repeatable(const OptionText& option, std::vector<std::string>& values) {
  custom(option, [&values](const std::string& typed) { values.push_back(typed); });
}

void CommandLine::length(const OptionText& option, std::uint64_t& value, std::uint64_t least,
                         std::uint64_t most) {
  custom(option, [&value, least, most](const std::string& typed) {
    value = parse_length(typed);
    if (value < least) throw Error(fmt::format("{} is too small: the least is {}", excerpt(typed), least));
    if (value > most) throw Error(fmt::format("{} is too large: the limit is {}", excerpt(typed), most));
  });
}

void CommandLine::choice(const OptionText& option, std::string& value) {
  custom(option, [&value, words = option.value](const std::string& typed) {
    if (typed.find('|') != std::string::npos ||
        ("|" + words + "|").find("|" + typed + "|") == std::string::npos) {
      throw Error(excerpt(typed) + " is not one of " + words);
    }
    value = typed;
  });
}

void CommandLine::custom(const OptionText& option, const std::function<void(const std::string&)>& take) {
  const auto take_all = [take,
                         name = option.names.substr(option.names.rfind("--"))](const CLI::results_t& values) {
    try {
      for (const std::string& typed : values) take(typed);
    } catch (const Error& error) {
      throw UsageError(name + ": " + error.what());
    }
    return true;
  };
  app_->add_option(option.names, take_all)
      ->type_name(option.value)
      ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
  list(option);
}

void CommandLine::heading(const std::string& title) {
  section_ = std::ranges::find(sections_, title, &Section::title) - sections_.begin();
  if (section_ == sections_.size()) sections_.push_back({title, ""});
}

void CommandLine::list(const OptionText& option) {
  sections_[section_].lines += fmt::format("  {:<30}  {}\n", option.names + ' ' + option.value, option.help);
}

bool CommandLine::parse(Arguments arguments) {
  try {
    app_->parse(std::vector(arguments.rbegin(), arguments.rend()));
    return true;
  } catch (const CLI::CallForHelp&) {
    print_help();
  } catch (const CLI::CallForVersion& version) {
    print(std::string(version.what()) + "\n");
  } catch (const CLI::ParseError& error) {
    throw UsageError(printable(error.what()));
  }
  return false;
}

void CommandLine::print_help() const {
  std::string text = fmt::format("{}\n\nUsage: {}\n", description_, usage_);
  for (const Section& section : sections_) text += fmt::format("\n{}:\n{}", section.title, section.lines);
  print(footer_.empty() ? text : fmt::format("{}\n{}\n", text, footer_));
}

}  // namespace dnaperiod::cli
