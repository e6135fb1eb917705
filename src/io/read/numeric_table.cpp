#include "io/read/numeric_table.hpp"

#include <strings.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "io/messages.hpp"
#include "io/words.hpp"

namespace dnaperiod {
namespace {

/// Enough that the one in the middle is a row, whatever titles there are.
constexpr std::size_t kHeadLines = 16;

/// Enough for a caption and column names, and too few for another kind of file to pass as a header.
constexpr std::size_t kMostHeaderLines = 4;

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

char find_delimiter(std::string_view line) {
  for (const char delimiter : {'\t', ';', ','}) {
    if (line.find(delimiter) != std::string_view::npos) return delimiter;
  }
  return ' ';
}

void split_cells(std::string_view line, char delimiter, Cells& cells) {
  cells.clear();
  const auto separates = [delimiter](char letter) {
    return delimiter == ' ' ? is_blank(letter) : letter == delimiter;
  };
  for (bool is_last = false; !is_last;) {
    if (delimiter == ' ') line = trim(line);
    std::size_t length = 0;
    bool in_quotes = false;
    for (; length < line.size() && (in_quotes || !separates(line[length])); ++length) {
      if (line[length] == '"' && line.front() == '"') in_quotes = !in_quotes;
    }
    std::string_view cell = trim(line.substr(0, length));
    if (cell.size() >= 2 && cell.front() == '"' && cell.back() == '"')
      cell = trim(cell.substr(1, cell.size() - 2));
    cells.push_back(cell);
    is_last = length == line.size();
    line.remove_prefix(std::min(length + 1, line.size()));
  }
}

bool is_value(std::string_view cell) { return !cell.empty() && parse_value(cell).has_value(); }

/// Digits and punctuation alone are a number with a fault, not a label.
bool is_label(std::string_view cell) {
  const bool has_letter = cell.find_first_not_of("0123456789+-.,;'%eE ") != std::string_view::npos;
  return (has_letter && !parse_value(cell)) || equal_but_for_case(cell, "e");
}

/// Lines are titles or column names while they have a label where a typical row has its first number.
std::size_t count_header_lines(std::span<const TableRow> rows) {
  std::size_t middle = rows.size() / 2;
  while (middle + 1 < rows.size() && std::ranges::none_of(rows[middle].cells, is_value)) ++middle;
  const Cells& typical = rows[middle].cells;
  const auto number = std::ranges::find_if(typical, is_value);
  const std::size_t column = number == typical.end() ? 0 : number - typical.begin();
  // An empty cell there is a missing value, unless a label follows, or it is the corner that pandas leaves.
  std::size_t count = column == 0 && rows[0].cells.size() > 1 && rows[0].cells[0].empty() ? 1 : 0;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const Cells& cells = rows[i].cells;
    if (column >= cells.size() || is_label(cells[column])) {
      count = i + 1;
    } else if (!cells[column].empty()) {
      break;
    }
  }
  return count > kMostHeaderLines ? 0 : count;
}

}  // namespace

NumericTable::NumericTable(const std::string& path) : lines_(path) {
  head_text_.reserve(kHeadLines);  // so that the text stays where the rows point
  while (head_.size() < kHeadLines && read_line(row_)) {
    head_.push_back(row_);
    head_.back().text = head_text_.emplace_back(row_.text);
  }
  if (head_.empty()) return;
  const std::string_view opening = first_word(head_.front().text);
  if (opening == "fixedStep" || opening == "variableStep") {
    fail(head_.front().line, "this is a wiggle file; convert it to bedGraph, as wig2bed does");
  }
  if (opening.starts_with('>')) {
    fail(head_.front().line, "this is FASTA, not numbers; 'dnaperiod profile' takes sequence");
  }

  delimiter_ = find_delimiter(head_[head_.size() / 2].text);
  for (TableRow& row : head_) split_cells(row.text, delimiter_, row.cells);
  header_lines_ = count_header_lines(head_);
  if (!first_rows().empty()) {
    find_names();
  } else if (head_.size() > 1) {
    fail(head_.back().line, excerpt(head_.back().text) + " is not a number");
  }
}

/// The next that is neither blank nor a comment.
bool NumericTable::read_line(TableRow& row) {
  row.blank_line = 0;
  while (const auto line = lines_.next()) {
    if (line->find_first_not_of(" \t,;") == std::string_view::npos) {
      if (row.blank_line == 0) row.blank_line = lines_.number();
    } else if (!is_comment(*line)) {
      row.line = lines_.number();
      row.text = *line;
      return true;
    } else if (head_.empty() && line->starts_with('#')) {
      comment_ = line->substr(1);
    }
  }
  return false;
}

void NumericTable::find_names() {
  const Cells& first = first_rows().front().cells;
  if (header_lines_ == 0) {
    split_cells(comment_, delimiter_, names_);
    if (comment_.empty() || names_.size() != first.size()) names_.clear();
    return;
  }
  names_ = header_rows().back().cells;
  if (delimiter_ == ' ' && first.size() == 1 && names_.size() > 1) {
    names_ = {trim(header_rows().back().text)};  // the name of an only column may have blanks in it
  } else if (is_blank(delimiter_) && names_.size() + 1 == filled_width(first)) {
    names_.insert(names_.begin(), "");  // R writes no name for its column of row names
  }
}

std::optional<std::size_t> NumericTable::find_column(std::initializer_list<std::string_view> names) const {
  for (const std::string_view name : names) {
    auto found = std::ranges::find(names_, name);
    if (found == names_.end())
      found = std::ranges::find_if(names_, [name](auto cell) { return equal_but_for_case(cell, name); });
    if (found != names_.end()) return found - names_.begin();
  }
  return std::nullopt;
}

const TableRow* NumericTable::next() {
  if (rows_given_ < first_rows().size()) return &first_rows()[rows_given_++];
  if (!read_line(row_)) return nullptr;
  split_cells(row_.text, delimiter_, row_.cells);
  return &row_;
}

std::size_t filled_width(const Cells& cells) {
  std::size_t width = cells.size();
  while (width > 0 && cells[width - 1].empty()) --width;
  return width;
}

std::optional<double> parse_value(std::string_view cell) {
  constexpr std::string_view kMinusSign = "\xe2\x88\x92";
  std::string_view digits = cell;
  const bool is_negative = take_prefix(digits, "-") || take_prefix(digits, kMinusSign);
  if (!is_negative) take_prefix(digits, "+");
  double value = 0;
  const auto [end, fault] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
  if (fault == std::errc{} && end == digits.data() + digits.size() && digits.front() != '-') {
    if (!std::isfinite(value)) return NAN;
    return is_negative ? -value : value;
  }
  for (const std::string_view word : {"", ".", "NA", "N/A", "#N/A", "null", "None"}) {
    if (equal_but_for_case(cell, word)) return NAN;
  }
  return std::nullopt;
}

bool equal_but_for_case(std::string_view first, std::string_view second) {
  return first.size() == second.size() &&
         (first.empty() || strncasecmp(first.data(), second.data(), first.size()) == 0);
}

}  // namespace dnaperiod
