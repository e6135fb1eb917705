#include "io/read/regions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <optional>

#include "io/messages.hpp"
#include "io/numbers.hpp"
#include "io/read/text/line_reader.hpp"
#include "io/words.hpp"
#include "sequence/error.hpp"

namespace dnaperiod {
namespace {

/// 1-based and inclusive.
struct Range {
  std::uint64_t from = 1;
  std::uint64_t to = kOpenEnd;
};

std::optional<Range> parse_range(std::string_view text) {
  const std::size_t dash = std::min(text.find('-'), text.size());
  const std::string_view from = trim(text.substr(0, dash));
  const std::string_view to = trim(text.substr(std::min(dash + 1, text.size())));
  if (from.empty() && to.empty()) return std::nullopt;
  try {
    Range range;
    if (!from.empty()) range.from = parse_length(from);
    if (!to.empty()) range.to = parse_length(to);
    return range;
  } catch (const Error&) {
    return std::nullopt;
  }
}

std::string_view unwrap(std::string_view text, char open, char close) {
  const bool wrapped = text.size() > 2 && text.front() == open && text.back() == close;
  return wrapped ? text.substr(1, text.size() - 2) : text;
}

using BedFields = std::array<std::string_view, 3>;

/// Tabs alone divide a line that has enough of them, so that an empty cell does not shift the rest.
BedFields split_bed_line(std::string_view line) {
  const bool tabbed = std::count(line.begin(), line.end(), '\t') >= 2;
  BedFields fields;
  for (std::string_view& field : fields) {
    if (tabbed) {
      field = line.substr(0, line.find('\t'));
      line.remove_prefix(std::min(field.size() + 1, line.size()));
    } else {
      field = take_word(line);
    }
    field = unwrap(trim(field), '"', '"');
  }
  return fields;
}

/// Whether a line has three or more words, and no coordinate, present or missing, where one belongs.
bool is_header(std::string_view line) {
  const auto is_label = [](std::string_view word) {
    word = unwrap(word, '"', '"');
    const std::size_t first = word.find_first_not_of("+-.");
    return first != std::string_view::npos && !is_digit(word[first]) && word != "NA";
  };
  const BedFields fields = split_bed_line(line);
  take_word(line);
  return is_label(fields[1]) && is_label(fields[2]) && is_label(first_word(line));
}

bool is_remark(std::string_view line) {
  const std::string_view word = take_word(line);
  if (word.empty() || word.starts_with('#') || word.starts_with("\"#")) return true;
  const std::string_view second = first_word(line);
  return (word == "track" || word == "browser") && (second.empty() || !is_digit(second[0]));
}

/// R writes 1e+05 only where it is exact, but a spreadsheet's 1.23E+08 has lost digits.
bool may_be_rounded(std::string_view text, std::uint64_t value) {
  const std::size_t exponent = text.find("E+");
  return exponent != std::string_view::npos &&
         std::ranges::count_if(text.substr(0, exponent), is_digit) < std::ssize(std::to_string(value));
}

std::uint64_t parse_coordinate(std::string_view text, std::string_view what) {
  try {
    const std::uint64_t value = parse_length(text);
    if (!may_be_rounded(text, value)) return value;
  } catch (const Error& error) {
    throw Error(fmt::format("the {} {}", what, error.what()));
  }
  throw Error(fmt::format("the {} {} may have been rounded by a spreadsheet; save it with all its digits",
                          what, excerpt(text)));
}

void add_bed_line(std::string_view line, IntervalsByName& into) {
  const auto [name, start, end] = split_bed_line(line);
  if (start.empty() && (std::ranges::count(line, ',') >= 2 || std::ranges::count(line, ';') >= 2))
    throw Error("this line has commas or semicolons between its columns; save it with tabs, as BED has them");
  if (name.empty() || start.empty() || end.empty()) {
    throw Error("a BED line needs a name, a start and an end, with tabs or spaces between them, not " +
                excerpt(line));
  }
  const Interval interval{parse_coordinate(start, "start"), parse_coordinate(end, "end")};
  if (interval.start > interval.end) {
    throw Error(fmt::format("the start {} is past the end {}", interval.start, interval.end));
  }
  into[std::string(name)].push_back(interval);
}

}  // namespace

RegionRequest parse_region(std::string_view text) {
  text = trim(text);
  if (text.empty()) throw Error("a region needs a record's name");
  RegionRequest request{std::string(text), std::string(unwrap(text, '{', '}')), {}};
  const std::size_t colon = text.rfind(':');
  if (colon == std::string_view::npos || colon == 0) return request;
  const std::optional<Range> range = parse_range(text.substr(colon + 1));
  if (!range) return request;

  if (range->from == 0 || range->from > range->to) {
    throw Error(
        fmt::format("region {} {} (if all of it is a name, put it in braces)", excerpt(text),
                    range->from == 0 ? "starts at 0, but positions count from 1" : "starts past its end"));
  }
  request.name = unwrap(trim(text.substr(0, colon)), '{', '}');
  request.interval = {range->from - 1, range->to};
  return request;
}

void read_bed(const std::string& path, IntervalsByName& into) {
  // Enough for a caption and column names, and too few for another kind of file to pass as a header.
  constexpr int kMostHeaderLines = 4;
  LineReader lines(path);
  int header_lines_left = kMostHeaderLines;
  std::string fault;  // of a line that is forgiven, as a caption, if column names follow it
  while (const std::optional<std::string_view> line = lines.next()) {
    if (line->starts_with("@HD\t") || line->starts_with("@SQ\tSN:"))
      lines.fail(
          "this is a Picard interval list, which counts from 1; convert it with 'picard IntervalListToBed'");
    if (is_remark(*line)) continue;
    const bool may_be_header = header_lines_left > 0;
    if (may_be_header) --header_lines_left;
    if (may_be_header && is_header(*line)) {
      fault.clear();
      continue;
    }
    try {
      add_bed_line(*line, into);
      header_lines_left = 0;
    } catch (const Error& error) {
      if (fault.empty()) fault = lines.locate(lines.number(), error.what());
    }
    if (header_lines_left == 0 && !fault.empty()) break;
  }
  if (!fault.empty()) throw Error(fault);
}

}  // namespace dnaperiod
