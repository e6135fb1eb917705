#include "io/read/track.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "io/messages.hpp"
#include "io/read/numeric_table.hpp"
#include "io/words.hpp"

namespace dnaperiod {
namespace {

constexpr std::size_t kBedGraphValue = 3;

/// A first cell that this many rows on end share is likely a chromosome, and not a value that repeats.
constexpr std::size_t kMinChromosomeRows = 16;

/// A track with fewer rows than one in this many bins is a list of sites, and hardly a window is whole.
constexpr std::uint64_t kMostBinsPerRow = 1000;

/// A whole number that is not negative.
std::optional<std::uint64_t> parse_position(std::string_view cell) {
  // R writes 1e+05 only where it is exact, but a spreadsheet's 1.23E+08 has lost digits.
  constexpr double kLargestExact = 0x1p53;
  const double value = parse_value(cell).value_or(NAN);
  const bool is_whole = value >= 0 && value < kLargestExact && value == std::floor(value);
  if (!is_whole || cell.find('E') != std::string_view::npos) return std::nullopt;
  return static_cast<std::uint64_t>(value);
}

struct BinColumns {
  std::size_t name, start, end;
  std::optional<std::size_t> file;
};

struct Columns {
  std::size_t count = 0;  ///< no row has more cells
  std::size_t value = 0;
  std::optional<BinColumns> bin;  ///< if rows are bins
};

std::size_t chosen_column(const NumericTable& table, const std::string& column, std::size_t count) {
  const std::uint64_t line = table.first_rows().front().line;
  if (const std::optional<std::uint64_t> number = parse_position(column)) {
    if (*number >= 1 && *number <= count) return *number - 1;
    table.fail(line, fmt::format("there is no column {}: the columns are 1 to {}", *number, count));
  }
  const Cells& names = table.names();
  const std::optional<std::size_t> found = table.find_column({column});
  if (found && std::ranges::count(names, names[*found]) == 1) return *found;
  if (found) table.fail(line, "several columns are named " + excerpt(column) + "; give its number");
  const std::string advice =
      names.empty() ? "there is no header, so give its number"
                    : fmt::format("the names are {:.400}", fmt::to_string(fmt::join(names, ", ")));
  table.fail(line, fmt::format("no column is named {}: {}", excerpt(column), printable(advice)));
}

std::optional<BinColumns> named_bin_columns(const NumericTable& table) {
  const auto name = table.find_column({"chrom", "chr", "chromosome", "seqnames", "name"});
  const auto start = table.find_column({"start", "chromStart"});
  const auto end = table.find_column({"end", "chromEnd"});
  if (!name || !start || !end) return std::nullopt;
  return BinColumns{*name, *start, *end, table.find_column({"file"})};
}

bool starts_as_bed(const TableRow& row) {
  if (row.cells.size() <= kBedGraphValue) return false;
  const auto start = parse_position(row.cells[1]);
  const auto end = parse_position(row.cells[2]);
  return start && end && *start < *end;
}

/// Chromosomes may be numbers, but unlike those of a plain table they then repeat.
bool look_like_bins(std::span<const TableRow> rows) {
  if (!parse_value(rows[0].cells[0])) return starts_as_bed(rows[0]);
  return std::ranges::all_of(rows, starts_as_bed) &&
         (rows.size() == 1 || rows[0].cells[0] == rows[1].cells[0]);
}

/// The table must have a row.
Columns find_columns(const NumericTable& table, const std::string& column) {
  const TableRow& first = table.first_rows().front();
  const bool has_commas = table.delimiter() == ',';
  std::size_t count = std::max({filled_width(table.names()), filled_width(first.cells), std::size_t{1}});
  if (first.cells.size() == kBedGraphValue + 1 && starts_as_bed(first)) count = first.cells.size();
  if (has_commas && !table.names().empty() && count > table.names().size()) {
    table.fail(first.line, "there are more cells than column names; write numbers with no commas in them");
  }
  const std::size_t value = column.empty() ? 0 : chosen_column(table, column, count);

  std::optional<BinColumns> bin = named_bin_columns(table);
  const bool is_bedgraph = column.empty() && count == kBedGraphValue + 1;
  if (!bin && (is_bedgraph || value >= kBedGraphValue) && look_like_bins(table.first_rows()))
    bin = BinColumns{0, 1, 2, std::nullopt};
  if (is_bedgraph && bin && std::max({bin->name, bin->start, bin->end}) == 2)
    return {count, kBedGraphValue, bin};
  if (column.empty() && count > 1) {
    table.fail(first.line, fmt::format("there are {} columns; choose one with --column{}", count,
                                       has_commas ? ", or write decimal commas as points" : ""));
  }
  return {count, value, bin};
}

class TrackReader {
 public:
  TrackReader(const std::string& path, const TrackOptions& options) : options_(options), table_(path) {
    if (!table_.first_rows().empty()) columns_ = find_columns(table_, options.column);
  }

  std::vector<Track> read() {
    if (const auto header = table_.header_rows(); !header.empty()) {
      const std::string_view first = trim(header.front().text);
      if (header.size() > 1 || first.find_first_of("0123456789+-") == 0)
        warn(header.front().line, excerpt(first) + " is taken for a title, not a row");
    }
    while (const TableRow* row = table_.next()) {
      const double value = value_of(*row);
      columns_.bin ? add_bin(*row, *columns_.bin, value) : add_number(*row, value);
    }
    close_chromosome();
    if (tracks_.empty()) warn(0, "there are no numbers");
    if (left_out_ != 0)
      warn(0, fmt::format("bins that have no row count as missing values: {} of them", left_out_));
    return std::move(tracks_);
  }

 private:
  struct Bin {
    std::uint64_t line, start, end;
    double value;
  };

  void warn(std::uint64_t line, std::string_view text) const {
    if (options_.warn) options_.warn(table_.locate(line, text));
  }

  std::string_view cell(const TableRow& row, std::size_t column) const {
    if (column < row.cells.size()) return row.cells[column];
    table_.fail(row.line, fmt::format("the row ends before column {}", column + 1));
  }

  double value_of(const TableRow& row) const {
    if (equal_but_for_case(row.cells.front(), "total"))
      table_.fail(row.line, "a row of totals is not a number of the series; remove it");
    const std::string_view typed = cell(row, columns_.value);
    const std::optional<double> value = parse_value(typed);
    if (!value) {
      const bool has_comma = typed.find(',') != std::string_view::npos;
      table_.fail(row.line, fmt::format("{} is not a number{}", excerpt(typed),
                                        has_comma ? ": write it with a decimal point and no commas"
                                                  : " (a missing value is NA)"));
    }
    // Where blanks separate, an empty cell would shift the rest.
    const std::size_t width = filled_width(row.cells);
    if (width > columns_.count || (table_.delimiter() == ' ' && row.cells.size() < columns_.count)) {
      table_.fail(row.line, fmt::format("{} has {} cells, and the first row has {}{}", excerpt(row.text),
                                        width, columns_.count,
                                        table_.delimiter() == ',' ? "; write decimal commas as points" : ""));
    }
    return *value;
  }

  void add_number(const TableRow& row, double value) {
    if (tracks_.empty()) tracks_.emplace_back();
    Track& track = tracks_.back();
    if (track.values.size() == options_.max_values)
      table_.fail(row.line, fmt::format("a series may have at most {} values", options_.max_values));
    if (!track.values.empty() && row.blank_line != 0 && !std::exchange(warned_of_blank_, true))
      warn(row.blank_line, "blank lines are skipped; write NA for a missing value");
    if (columns_.value != 0) note_first_cell(row);
    track.values.push_back(value);
    track.last_line = row.line;
  }

  /// A first column that repeats and then changes is likely the chromosome of a table that has no bins.
  void note_first_cell(const TableRow& row) {
    if (row.cells.front() == first_cell_) {
      ++rows_with_first_cell_;
      return;
    }
    first_cell_ = row.cells.front();
    if (rows_with_first_cell_ >= kMinChromosomeRows && !std::exchange(warned_of_chromosomes_, true)) {
      warn(row.line, "the first column turns to " + excerpt(first_cell_) +
                         ", but all rows are one series; bedGraph keeps chromosomes apart");
    }
    rows_with_first_cell_ = 1;
  }

  std::uint64_t position(const TableRow& row, std::size_t column, const char* what) const {
    const std::string_view typed = cell(row, column);
    if (const auto parsed = parse_position(typed)) return *parsed;
    table_.fail(row.line,
                fmt::format("the {} {} is not a whole number in plain digits", what, excerpt(typed)));
  }

  void add_bin(const TableRow& row, const BinColumns& columns, double value) {
    const Bin bin{row.line, position(row, columns.start, "start"), position(row, columns.end, "end"), value};
    const std::string_view name = cell(row, columns.name);
    const std::string_view file = columns.file ? cell(row, *columns.file) : "";
    if (name.empty()) table_.fail(row.line, "the bin has no chromosome");
    if (name.find('\t') != std::string_view::npos)
      table_.fail(row.line, "the chromosome's name has a tab in it");
    if (bin.start > bin.end)
      table_.fail(row.line, fmt::format("the start {} is past the end {}", bin.start, bin.end));
    if (bin.start == bin.end) {
      if (bin.start == 0) return;  // the row of an empty record
      table_.fail(row.line, "the bin is empty: its start counts from 0, and its end is not part of it");
    }
    if (bins_.empty() || name != chromosome_.second || file != chromosome_.first) {
      close_chromosome();
      chromosome_ = {std::string(file), std::string(name)};
      if (!seen_.insert(chromosome_).second)
        table_.fail(row.line, excerpt(name) + " has had rows before; sort the rows by chromosome and start");
    }
    bins_.push_back(bin);
  }

  /// Bins may overlap, or all stand equally far apart. Otherwise they adjoin, and some may be left out.
  std::uint64_t find_step(std::uint64_t width) const {
    if (bins_.size() == 1) return width;
    const std::uint64_t first = bins_[1].start - bins_[0].start;
    bool is_even = true;
    for (std::size_t i = 1; i < bins_.size(); ++i) {
      if (bins_[i].start <= bins_[i - 1].start) {
        table_.fail(bins_[i].line, fmt::format("the bin at {} follows the one at {}; sort the rows by "
                                               "chromosome and start, with each bin once",
                                               bins_[i].start, bins_[i - 1].start));
      }
      is_even = is_even && bins_[i].start - bins_[i - 1].start == first;
    }
    return is_even || first % width != 0 ? first : width;
  }

  /// Makes a track of the bins so far. Whole bins that have no row become missing values.
  void close_chromosome() {
    if (bins_.empty()) return;
    const Bin& first = bins_.front();
    const Bin& last = bins_.back();
    const std::uint64_t width = first.end - first.start;
    const std::uint64_t step = find_step(width);
    for (const Bin& bin : bins_) {
      if (bin.end != std::min(bin.start + width, last.end) && bin.end != bin.start + width) {
        table_.fail(bin.line, fmt::format("uneven bins: this one is {} wide, and the one on line {} is {}; "
                                          "bedtools makewindows and map give even ones",
                                          bin.end - bin.start, first.line, width));
      }
      if ((bin.start - first.start) % step != 0) {
        table_.fail(bin.line, fmt::format("uneven bins: this one starts at {}, off the steps of {} from {}",
                                          bin.start, step, first.start));
      }
    }
    const std::uint64_t count = (last.start - first.start) / step + 1;
    if (count > options_.max_values || count > kMostBinsPerRow * bins_.size()) {
      table_.fail(last.line, fmt::format("{} rows span {} bins, which is too many; use wider bins",
                                         bins_.size(), count));
    }
    std::vector<double> values(count, NAN);
    for (const Bin& bin : bins_) values[(bin.start - first.start) / step] = bin.value;
    tracks_.push_back(
        {Bins{chromosome_.second, first.start, step, width, last.end}, std::move(values), last.line});
    left_out_ += count - bins_.size();
    bins_.clear();
  }

  const TrackOptions& options_;
  NumericTable table_;
  Columns columns_;
  std::vector<Track> tracks_;

  bool warned_of_blank_ = false;
  std::string first_cell_;
  std::size_t rows_with_first_cell_ = 0;
  bool warned_of_chromosomes_ = false;

  std::pair<std::string, std::string> chromosome_;  ///< its file, if the table says, and its name
  std::set<std::pair<std::string, std::string>> seen_;
  std::vector<Bin> bins_;
  std::size_t left_out_ = 0;
};

}  // namespace

std::vector<Track> read_tracks(const std::string& path, const TrackOptions& options) {
  return TrackReader(path, options).read();
}

}  // namespace dnaperiod
