#include "io/read/track_layout.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <initializer_list>

#include "io/messages.hpp"
#include "io/read/track_cells.hpp"
#include "io/words.hpp"

namespace dnaperiod {
namespace {

/// Enough for a caption and column names, and too few for another kind of file to pass as a header.
constexpr std::size_t kMostHeaderLines = 4;

constexpr std::size_t kBedGraphValue = 3;

bool is_value(std::string_view cell) { return !cell.empty() && parse_value(cell).has_value(); }

/// Digits and punctuation alone are a number with a fault, not a label.
bool is_label(std::string_view cell) {
  const bool has_letter = cell.find_first_not_of("0123456789+-.,;'%eE ") != std::string_view::npos;
  return (has_letter && !parse_value(cell)) || equal_but_for_case(cell, "e");
}

/// Lines are titles or column names while they have a label where a typical row has its first number.
std::size_t count_header_lines(std::span<const Cells> rows) {
  std::size_t typical = rows.size() / 2;
  while (typical + 1 < rows.size() && std::ranges::none_of(rows[typical], is_value)) ++typical;
  const auto number = std::ranges::find_if(rows[typical], is_value);
  const std::size_t probe = number == rows[typical].end() ? 0 : number - rows[typical].begin();
  // An empty cell there is a missing value, unless a label follows, or it is the corner that pandas leaves.
  std::size_t count = probe == 0 && rows[0].size() > 1 && rows[0][0].empty() ? 1 : 0;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (probe >= rows[i].size() || is_label(rows[i][probe])) {
      count = i + 1;
    } else if (!rows[i][probe].empty()) {
      break;
    }
  }
  return count > kMostHeaderLines ? 0 : count;
}

std::optional<std::size_t> find_column(const Cells& header, std::initializer_list<std::string_view> names) {
  for (const std::string_view name : names) {
    auto found = std::ranges::find(header, name);
    if (found == header.end())
      found = std::ranges::find_if(header, [name](auto cell) { return equal_but_for_case(cell, name); });
    if (found != header.end()) return found - header.begin();
  }
  return std::nullopt;
}

std::size_t chosen_column(const std::string& column, const Cells& header, std::size_t width,
                          std::uint64_t line) {
  if (const std::optional<std::uint64_t> number = parse_position(column)) {
    if (*number >= 1 && *number <= width) return *number - 1;
    throw TrackFault(line, fmt::format("there is no column {}: the columns are 1 to {}", *number, width));
  }
  const std::optional<std::size_t> found = find_column(header, {column});
  if (found && std::ranges::count(header, header[*found]) == 1) return *found;
  if (found) throw TrackFault(line, "several columns are named " + excerpt(column) + "; give its number");
  throw TrackFault(
      line, fmt::format("no column is named {}: {}", excerpt(column),
                        header.empty() ? "there is no header, so give its number"
                                       : printable(fmt::format("the names are {:.400}",
                                                               fmt::to_string(fmt::join(header, ", "))))));
}

std::optional<TrackLayout::Place> named_place(const Cells& header) {
  const auto name = find_column(header, {"chrom", "chr", "chromosome", "seqnames", "name"});
  const auto start = find_column(header, {"start", "chromStart"});
  const auto end = find_column(header, {"end", "chromEnd"});
  if (!name || !start || !end) return std::nullopt;
  return TrackLayout::Place{*name, *start, *end, find_column(header, {"file"})};
}

bool starts_as_bed(const Cells& row) {
  if (row.size() <= kBedGraphValue) return false;
  const auto start = parse_position(row[1]);
  const auto end = parse_position(row[2]);
  return start && end && *start < *end;
}

/// Chromosomes may be numbers, but unlike those of a plain table they then repeat.
bool look_like_bins(std::span<const Cells> rows) {
  if (!parse_value(rows.front().front())) return starts_as_bed(rows.front());
  return std::ranges::all_of(rows, starts_as_bed) && (rows.size() == 1 || rows[0].front() == rows[1].front());
}

Cells find_header(std::span<const Cells> rows, const TrackLayout& layout, std::string_view comment) {
  const Cells& first = rows[layout.header_lines];
  Cells header;
  if (layout.header_lines == 0) {
    split_cells(comment, layout.separator, header);
    return header.size() == first.size() && !comment.empty() ? header : Cells{};
  }
  header = rows[layout.header_lines - 1];
  // Between blanks, R writes no name for its column of row names.
  const bool is_blank_separated = layout.separator == ' ' || layout.separator == '\t';
  if (is_blank_separated && header.size() + 1 == filled_width(first)) header.insert(header.begin(), "");
  return header;
}

}  // namespace

TrackLayout find_track_layout(std::span<const NumberedLine> head, std::string_view comment,
                              const std::string& column) {
  const std::string_view opening = first_word(head.front().text);
  if (opening == "fixedStep" || opening == "variableStep") {
    throw TrackFault(head.front().number, "this is a wiggle file; convert it to bedGraph, as wig2bed does");
  }
  if (opening.starts_with('>')) {
    throw TrackFault(head.front().number, "this is FASTA, not numbers; 'dnaperiod profile' takes sequence");
  }

  TrackLayout layout;
  layout.separator = find_separator(head[head.size() / 2].text);
  std::vector<Cells> rows(head.size());
  for (std::size_t i = 0; i < head.size(); ++i) split_cells(head[i].text, layout.separator, rows[i]);
  layout.header_lines = count_header_lines(rows);
  if (layout.header_lines == head.size()) {
    if (head.size() == 1) return layout;
    throw TrackFault(head.back().number, excerpt(head.back().text) + " is not a number");
  }

  const auto data = std::span(rows).subspan(layout.header_lines);
  const std::uint64_t line = head[layout.header_lines].number;
  Cells header = find_header(rows, layout, comment);
  // The name of an only column may have blanks in it.
  if (layout.separator == ' ' && data.front().size() == 1 && header.size() > 1)
    header = {trim(head[layout.header_lines - 1].text)};
  layout.width = std::max({filled_width(header), filled_width(data.front()), std::size_t{1}});
  if (data.front().size() == kBedGraphValue + 1 && starts_as_bed(data.front()))
    layout.width = data.front().size();
  if (layout.separator == ',' && !header.empty() && layout.width > header.size()) {
    throw TrackFault(line, "there are more cells than column names; write numbers with no commas in them");
  }
  if (!column.empty()) layout.value = chosen_column(column, header, layout.width, line);

  layout.place = named_place(header);
  const bool is_bedgraph = column.empty() && layout.width == kBedGraphValue + 1;
  if (!layout.place && (is_bedgraph || layout.value >= kBedGraphValue) && look_like_bins(data))
    layout.place = TrackLayout::Place{0, 1, 2, std::nullopt};
  if (is_bedgraph && layout.place &&
      std::max({layout.place->name, layout.place->start, layout.place->end}) == 2) {
    layout.value = kBedGraphValue;
  } else if (column.empty() && layout.width > 1) {
    throw TrackFault(line, fmt::format("there are {} columns; choose one with --column{}", layout.width,
                                       layout.separator == ',' ? ", or write decimal commas as points" : ""));
  }
  return layout;
}

}  // namespace dnaperiod
