#include "io/write/table.hpp"

#include <utility>

#include "io/messages.hpp"
#include "io/words.hpp"

namespace dnaperiod {

Table::Table(const TableOptions& options, std::span<const Heading> columns, TrackFormat format)
    : raw_names_(options.raw_names), warn_(options.warn) {
  std::vector<Heading> all;
  if (options.with_filename) {
    all.push_back({"file"});
    for (const std::string& path : options.inputs) labels_.push_back(printable(path));
  }
  all.push_back({options.key_column, ValueType::kText, true});
  all.insert(all.end(), columns.begin(), columns.end());
  if (options.keep) {
    values_ = &options.keep(options.output);
    for (const Heading& heading : all) values_->columns.push_back({heading});
    return;
  }
  file_ = options.open(options.output);
  if (options.no_header || format == TrackFormat::kBed) return;
  std::string header = options.comment_header ? "#" : "";
  for (const Heading& heading : all) (header += heading.name) += '\t';
  header.back() = '\n';
  file_->write(format == TrackFormat::kGff3 ? "##gff-version 3\n" : header);
}

void Table::start_row(Rows& rows, std::size_t input, std::optional<std::string_view> name) const {
  if (!labels_.empty()) labels_[input] == "-" ? add(rows, "-", {}) : add(rows, Name{labels_[input]});
  name ? add(rows, Name{*name}) : add(rows, kMissing, {});
}

void Table::add(Rows& rows, Name name, Precision precision) const {
  if (values_ != nullptr) return rows.cells.push_back(cell_of(rows.text, name, precision));
  if (!raw_names_ && needs_guard(name.text)) {
    rows.text += '\'';
    rows.has_guarded_name = true;
  }
  add(rows, name.text, precision);
}

void Table::write(const Rows& rows) {
  if (values_ != nullptr) return values_->add_rows(rows.cells, rows.text);
  warn_of_guard(rows);
  file_->write(rows.text);
}

void Table::write_each(const Rows& start, const Rows& ends) {
  if (values_ != nullptr) return values_->add_rows(ends.cells, ends.text, start.cells, start.text);
  if (!ends.text.empty()) warn_of_guard(start);
  for (std::string_view lines = ends.text; !lines.empty();) {
    const std::size_t length = lines.find('\n') + 1;
    file_->write(start.text);
    file_->write(lines.substr(0, length));
    lines.remove_prefix(length);
  }
}

void Table::warn_of_guard(const Rows& rows) {
  if (!rows.has_guarded_name || std::exchange(warned_, true) || !warn_) return;
  warn_(
      "names that start with =, +, -, @ or a double quote get a leading apostrophe, so that spreadsheets "
      "keep them as text; "
      "--raw-names turns this off");
}

}  // namespace dnaperiod
