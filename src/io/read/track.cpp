#include "io/read/track.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "io/messages.hpp"
#include "io/read/line_reader.hpp"
#include "io/read/track_bins.hpp"
#include "io/read/track_cells.hpp"
#include "io/read/track_layout.hpp"
#include "io/words.hpp"

namespace dnaperiod {
namespace {

/// Enough that the one in the middle is a row, whatever titles there are.
constexpr std::size_t kHeadLines = 16;

/// A first cell that this many rows on end share is likely a chromosome, and not a value that repeats.
constexpr std::size_t kMinChromosomeRows = 16;

/// Whether a spreadsheet wrote `word` for a cell that it could not work out, as in #DIV/0! or #NAME?.
bool is_failed_cell(std::string_view word) {
  const std::size_t end = word.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ/0", 1);
  return word.starts_with("#N/A") || (end > 1 && end < word.size() && (word[end] == '!' || word[end] == '?'));
}

bool is_comment(std::string_view line) {
  std::string_view word = take_word(line);
  if (word.starts_with("\"#")) word.remove_prefix(1);
  if (word.starts_with('#')) return !is_failed_cell(word);
  const std::string_view second = first_word(line);
  return (word == "track" && (second.empty() || second.find('=') != std::string_view::npos)) ||
         (word == "browser" && !second.empty() && !is_digit(second.front()));
}

class TrackReader {
 public:
  TrackReader(const std::string& path, const TrackOptions& options)
      : options_(options), label_(input_label(path)), lines_(path) {}

  std::vector<Track> read() {
    try {
      read_head();
      while (const auto line = next_line()) add_row(number_, *line);
      close_chromosome();
    } catch (const TrackFault& fault) {
      throw Error(fmt::format("{}: line {}: {}", label_, fault.line, fault.what()));
    }
    if (tracks_.empty()) warn("there are no numbers");
    if (left_out_ != 0)
      warn(fmt::format("bins that have no row count as missing values: {} of them", left_out_));
    return std::move(tracks_);
  }

 private:
  void warn(const std::string& text) const {
    if (options_.warn) options_.warn(label_ + ": " + text);
  }

  /// The next that is neither blank nor a comment.
  std::optional<std::string_view> next_line() {
    while (const auto line = lines_.next()) {
      ++number_;
      if (line->find_first_not_of(" \t,;") == std::string_view::npos) {
        blank_lines_.push_back(number_);
      } else if (!is_comment(*line)) {
        has_text_ = true;
        return line;
      } else if (!has_text_ && line->starts_with('#')) {
        comment_ = line->substr(1);
      }
    }
    return std::nullopt;
  }

  void read_head() {
    std::vector<NumberedLine> head;
    for (std::optional<std::string_view> line; head.size() < kHeadLines && (line = next_line());) {
      head.push_back({number_, std::string(*line)});
    }
    if (head.empty()) return;
    layout_ = find_track_layout(head, comment_, options_.column);
    const std::string_view first = trim(head.front().text);
    if (layout_.header_lines > 1 || (layout_.header_lines == 1 && first.find_first_of("0123456789+-") == 0)) {
      warn(fmt::format("line {}: {} is taken for a title, not a row", head.front().number, excerpt(first)));
    }
    for (const NumberedLine& line : std::span(head).subspan(layout_.header_lines))
      add_row(line.number, line.text);
  }

  std::string_view cell(std::uint64_t line, std::size_t column) const {
    if (column < cells_.size()) return cells_[column];
    throw TrackFault(line, fmt::format("the row ends before column {}", column + 1));
  }

  void add_row(std::uint64_t line, std::string_view text) {
    split_cells(text, layout_.separator, cells_);
    if (equal_but_for_case(cells_.front(), "total"))
      throw TrackFault(line, "a row of totals is not a number of the series; remove it");
    const std::string_view typed = cell(line, layout_.value);
    const std::optional<double> value = parse_value(typed);
    if (!value) {
      const bool has_comma = typed.find(',') != std::string_view::npos;
      throw TrackFault(line, fmt::format("{} is not a number{}", excerpt(typed),
                                         has_comma ? ": write it with a decimal point and no commas"
                                                   : " (a missing value is NA)"));
    }
    // Where blanks separate, an empty cell would shift the rest.
    const std::size_t width = filled_width(cells_);
    if (width > layout_.width || (layout_.separator == ' ' && cells_.size() < layout_.width)) {
      throw TrackFault(line, fmt::format("{} has {} cells, and the first row has {}{}", excerpt(text), width,
                                         layout_.width,
                                         layout_.separator == ',' ? "; write decimal commas as points" : ""));
    }
    layout_.place ? add_bin(line, *layout_.place, *value) : add_number(line, *value);
  }

  void add_number(std::uint64_t line, double value) {
    if (tracks_.empty()) tracks_.emplace_back();
    Track& track = tracks_.back();
    if (track.values.size() == options_.max_values)
      throw TrackFault(line, fmt::format("a series may have at most {} values", options_.max_values));
    const auto blank = std::ranges::upper_bound(blank_lines_, track.last_line);
    if (!track.values.empty() && blank != blank_lines_.end() && *blank < line &&
        !std::exchange(warned_of_blank_, true)) {
      warn(fmt::format("line {}: blank lines are skipped; write NA for a missing value", *blank));
    }
    if (layout_.value != 0) note_first_cell(line);
    track.values.push_back(value);
    track.last_line = line;
  }

  /// A first column that repeats and then changes is likely the chromosome of a table that has no bins.
  void note_first_cell(std::uint64_t line) {
    if (cells_.front() == first_cell_) {
      ++rows_with_first_cell_;
      return;
    }
    if (rows_with_first_cell_ >= kMinChromosomeRows && !std::exchange(warned_of_chromosomes_, true)) {
      warn(
          fmt::format("line {}: the first column turns to {}, but all rows are one series; bedGraph keeps "
                      "chromosomes apart",
                      line, excerpt(cells_.front())));
    }
    first_cell_ = cells_.front();
    rows_with_first_cell_ = 1;
  }

  std::uint64_t position(std::uint64_t line, std::size_t column, const char* what) const {
    if (const auto parsed = parse_position(cell(line, column))) return *parsed;
    throw TrackFault(
        line, fmt::format("the {} {} is not a whole number in plain digits", what, excerpt(cells_[column])));
  }

  void add_bin(std::uint64_t line, const TrackLayout::Place& place, double value) {
    const BinRow row{line, position(line, place.start, "start"), position(line, place.end, "end"), value};
    const std::string_view name = cell(line, place.name);
    const std::string_view file = place.file ? cell(line, *place.file) : "";
    if (name.empty()) throw TrackFault(line, "the bin has no chromosome");
    if (name.find('\t') != std::string_view::npos)
      throw TrackFault(line, "the chromosome's name has a tab in it");
    if (row.start > row.end)
      throw TrackFault(line, fmt::format("the start {} is past the end {}", row.start, row.end));
    if (row.start == row.end) {
      if (row.start == 0) return;  // the row of an empty record
      throw TrackFault(line, "the bin is empty: its start counts from 0, and its end is not part of it");
    }
    if (bins_.empty() || name != chromosome_.second || file != chromosome_.first) {
      close_chromosome();
      chromosome_ = {std::string(file), std::string(name)};
      if (!seen_.insert(chromosome_).second) {
        throw TrackFault(line, excerpt(name) + " has had rows before; sort the rows by chromosome and start");
      }
    }
    bins_.push_back(row);
  }

  void close_chromosome() {
    if (bins_.empty()) return;
    tracks_.push_back(place_in_bins(chromosome_.second, bins_, options_.max_values));
    left_out_ += tracks_.back().values.size() - bins_.size();
    bins_.clear();
  }

  const TrackOptions& options_;
  std::string label_;
  LineReader lines_;
  std::uint64_t number_ = 0;
  bool has_text_ = false;
  std::string comment_;
  std::vector<std::uint64_t> blank_lines_;
  bool warned_of_blank_ = false;
  std::string first_cell_;
  std::size_t rows_with_first_cell_ = 0;
  bool warned_of_chromosomes_ = false;

  TrackLayout layout_;
  Cells cells_;
  std::pair<std::string, std::string> chromosome_;  ///< its file, if the table says, and its name
  std::set<std::pair<std::string, std::string>> seen_;
  std::vector<BinRow> bins_;
  std::size_t left_out_ = 0;
  std::vector<Track> tracks_;
};

}  // namespace

std::vector<Track> read_tracks(const std::string& path, const TrackOptions& options) {
  return TrackReader(path, options).read();
}

}  // namespace dnaperiod
