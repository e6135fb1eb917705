// dnaperiod trf: the arguments and files of Tandem Repeats Finder. Its flags are not of the usual kind: -h is
// no help, and -ngs is one flag.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <filesystem>
#include <optional>

#include "cli/commands.hpp"
#include "io/messages.hpp"
#include "io/read/alignments/reference_file.hpp"
#include "io/read/sequence_reader.hpp"
#include "pipeline/processors.hpp"
#include "trf/files.hpp"
#include "trf/run.hpp"

namespace dnaperiod::cli {
namespace {

constexpr const char* kHelp = R"(Takes the arguments of Tandem Repeats Finder 4.09, and writes its files.

Usage: dnaperiod trf FILE Match Mismatch Delta PM PI Minscore MaxPeriod [OPTIONS]

Options:
  --help                          Print this help
  --version                       Print the version
  --threads N                     Threads [the processors that may be used]
  --reference FASTA               The reference of CRAM input, with its .fai
  -d                              Write the rows to FILE.NUMBERS.dat
  -h                              Write no HTML, and imply -d
  -ngs                            Write the rows to standard output; FILE may then be -
  -m                              Write the masked sequence to FILE.NUMBERS.mask
  -f                              Put the flanks in the HTML
  -r                              Keep redundant rows
  -l N                            Has no effect

Examples:
  dnaperiod trf genome.fa 2 7 7 80 10 50 500 -d -m -h
  dnaperiod trf reads.fa.gz 2 5 7 80 10 50 2000 -h -ngs > rows.txt
)";

constexpr std::size_t kPositionals = 8;

std::optional<int> whole_number(std::string_view word) {
  int value = 0;
  const auto [end, fault] = std::from_chars(word.data(), word.data() + word.size(), value);
  return fault == std::errc() && end == word.data() + word.size() ? std::optional(value) : std::nullopt;
}

int number(std::string_view name, std::string_view word, int least, int most) {
  const std::optional<int> value = whole_number(word);
  if (!value || *value < least || *value > most)
    throw UsageError(
        fmt::format("{} is {}, not a whole number from {} to {}", name, excerpt(word), least, most));
  return *value;
}

trf::Parameters numbers_of(Arguments words) {
  constexpr int kMostWeight = 100;
  constexpr int kMostPeriod = 2000;
  trf::Parameters all{
      {number("Match", words[1], 1, kMostWeight), number("Mismatch", words[2], 1, kMostWeight),
       number("Delta", words[3], 1, kMostWeight)},
      number("PM", words[4], 0, 100),
      number("PI", words[5], 0, 100),
      number("Minscore", words[6], 1, INT32_MAX),
      number("MaxPeriod", words[7], 1, kMostPeriod)};
  if (all.match_percent != 75 && all.match_percent != 80)
    throw UsageError(fmt::format("PM is {}, not 75 or 80", all.match_percent));
  return all;
}

void take_letter(char letter, trf::Parameters& all, Console& console) {
  switch (letter | 0x20) {
    case 'h':
      all.writes_html = false;
      [[fallthrough]];
    case 'd':
      all.writes_data = true;
      break;
    case 'm':
      all.writes_mask = true;
      break;
    case 'f':
      all.writes_flanks = true;
      break;
    case 'r':
      all.keeps_redundant = true;
      break;
    default:
      console.warn("the flag " + excerpt(std::string{'-', letter}) + " is unknown, and has no effect");
  }
}

ReaderOptions take_flags(Arguments flags, trf::Parameters& all, Console& console) {
  ReaderOptions reading{.threads = usable_processors(),
                        .warn = console.warning_handler(),
                        .keep_text = true,
                        .harm_if_empty = "nothing is written"};
  for (std::size_t i = 0; i < flags.size(); ++i) {
    const std::string& word = flags[i];
    const auto value = [&]() -> std::string {
      if (const std::size_t sign = word.find('='); sign != std::string::npos) return word.substr(sign + 1);
      if (++i == flags.size()) throw UsageError(printable(word) + " needs a value");
      return flags[i];
    };
    if (!word.starts_with('-') || word.size() == 1)
      throw UsageError(excerpt(word) + " stands after the seven numbers, and is no flag");
    if (word.starts_with("--threads")) {
      reading.threads = number("--threads", value(), 1, kMaxThreads);
    } else if (word.starts_with("--reference")) {
      reading.reference = std::make_shared<const ReferenceFile>(value());
    } else if (word == "-ngs" || word == "--ngs") {
      all.is_ngs = true;
    } else if (word.starts_with("--")) {
      console.warn("the flag " + excerpt(word) + " is unknown, and has no effect");
    } else {
      const std::size_t sized = word.find_first_of("lL");
      for (const char letter : word.substr(1, sized - 1)) take_letter(letter, all, console);
      if (sized + 1 == word.size()) number("-l", value(), 0, INT32_MAX);
    }
  }
  return reading;
}

}  // namespace

bool are_trf_arguments(Arguments arguments) {
  if (arguments.size() < kPositionals) return false;
  return std::ranges::all_of(arguments.subspan(1, kPositionals - 1), [](const std::string& word) {
    std::error_code ignored;
    return whole_number(word) && !std::filesystem::exists(word, ignored);
  });
}

void run_trf(Arguments arguments, Console& console) {
  if (std::ranges::count(arguments, "--help") != 0) return print(kHelp);
  if (std::ranges::count(arguments, "--version") != 0) return print("dnaperiod " DNAPERIOD_VERSION "\n");
  if (arguments.size() == 1 && (arguments[0] == "-v" || arguments[0] == "-V")) {
    // Callers look for these words.
    return fmt::print(
        stderr, "\nTandem Repeats Finder, Version 4.09\nThis is dnaperiod {}, which stands in for it.\n",
        DNAPERIOD_VERSION);
  }
  if (arguments.size() < kPositionals)
    throw UsageError("trf needs FILE Match Mismatch Delta PM PI Minscore MaxPeriod");
  trf::Parameters parameters = numbers_of(arguments);
  const ReaderOptions reading = take_flags(arguments.subspan(kPositionals), parameters, console);
  const std::string& path = arguments.front();
  if (path == "-" && !parameters.is_ngs) throw UsageError("FILE may be - only with -ngs");
  if (path == "-") parameters.writes_html = false;

  const auto source = open_sequences(path, reading);
  trf::Files files(std::filesystem::path(path).filename(), parameters);
  std::uint64_t records = 0;
  std::uint64_t rows = 0;
  trf::find_repeats(*source, parameters, reading.threads,
                    [&](const trf::Record& record, const std::vector<trf::Repeat>& repeats) {
                      files.write(record, repeats);
                      ++records;
                      rows += repeats.size();
                    });
  files.commit();
  if (!parameters.is_ngs)
    console.info(fmt::format("{}, {}, {:.2f} s", counted(records, "record"), counted(rows, "repeat"),
                             console.seconds()));
}

}  // namespace dnaperiod::cli
