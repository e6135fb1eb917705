#include "capi/table.hpp"

#include <algorithm>
#include <charconv>
#include <utility>

namespace dnaperiod::api {
namespace {

/// Users' own words, of which NA may be one.
constexpr std::string_view kNames = " file name match_name read class variant ";
constexpr std::string_view kOtherTexts = " top_periods consensus motif strand kind signal ";
constexpr std::string_view kReals =
    " gc strength score repeat_tile_fraction median_identity max_identity min_identity confidence excess "
    "copies identity"
    " share distance power p_value min q05 q25 median q75 q95 max ";

bool is_among(std::string_view name, std::string_view list) {
  for (std::size_t at = list.find(name); at != std::string_view::npos; at = list.find(name, at + 1)) {
    if (list[at - 1] == ' ' && list[at + name.size()] == ' ') return true;
  }
  return false;
}

class TextOutput final : public Output {
 public:
  explicit TextOutput(std::string& text) : text_(text) {}
  void write(std::string_view text) override { text_ += text; }

 private:
  std::string& text_;
};

void add_field(dnaperiod_table::Column& column, std::string_view field, bool may_be_missing) {
  const bool is_missing = may_be_missing && field == "NA";
  column.missing.push_back(std::uint8_t{is_missing});
  if (column.fields.type == DNAPERIOD_TEXT) {
    column.texts.push_back(field.data());
  } else if (column.fields.type == DNAPERIOD_REAL) {
    std::from_chars(field.begin(), field.end(), column.reals.emplace_back(kMissing));
  } else {
    std::from_chars(field.begin(), field.end(), column.integers.emplace_back());
  }
}

}  // namespace

TableMaker::TableMaker(std::vector<std::string> inputs, bool with_filename) {
  options_.inputs = std::move(inputs);
  options_.with_filename = with_filename;
  options_.raw_names = true;
  options_.open = [this](const std::string& path) {
    return std::make_unique<TextOutput>(path.empty() ? main_ : other_);
  };
  options_.warn = [this](const std::string& line) {
    const std::scoped_lock lock(mutex_);
    warnings_ += line + '\n';
  };
}

std::unique_ptr<dnaperiod_table> TableMaker::take(bool is_main, std::string_view real) {
  auto table = std::make_unique<dnaperiod_table>();
  table->text = std::move(is_main ? main_ : other_);
  table->warnings = warnings_;
  table->rows = std::ranges::count(table->text, '\n') - 1;
  table->columns.resize(std::ranges::count(table->text.substr(0, table->text.find('\n')), '\t') + 1);
  char* next = table->text.data();
  const auto take_field = [&next] {
    const char* start = next;
    while (*next != '\t' && *next != '\n') ++next;
    *next = '\0';
    return std::string_view(start, next++);
  };
  std::vector<std::uint8_t> may_be_missing;
  for (dnaperiod_table::Column& column : table->columns) {
    const std::string_view name = take_field();
    column.fields.size = sizeof column.fields;
    column.fields.name = name.data();
    may_be_missing.push_back(std::uint8_t{!is_among(name, kNames)});
    if (is_among(name, kNames) || is_among(name, kOtherTexts)) column.fields.type = DNAPERIOD_TEXT;
    if (name == real || is_among(name, kReals)) column.fields.type = DNAPERIOD_REAL;
  }
  for (std::size_t row = 0; row < table->rows; ++row) {
    for (std::size_t i = 0; i < table->columns.size(); ++i)
      add_field(table->columns[i], take_field(), may_be_missing[i] != 0);
  }
  for (dnaperiod_table::Column& column : table->columns) {
    column.fields.integers = column.integers.data();
    column.fields.reals = column.reals.data();
    column.fields.texts = column.texts.data();
    column.fields.missing = column.missing.data();
  }
  // A name is missing where the position after it is.
  for (std::size_t i = 0; i + 1 < table->columns.size(); ++i) {
    dnaperiod_column& column = table->columns[i].fields;
    if (std::string_view(column.name).ends_with("name"))
      column.missing = table->columns[i + 1].fields.missing;
  }
  return table;
}

}  // namespace dnaperiod::api
