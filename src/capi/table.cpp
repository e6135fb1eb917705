#include "capi/table.hpp"

#include <utility>

namespace dnaperiod::api {

static_assert(static_cast<int>(ValueType::kInteger) == DNAPERIOD_INTEGER &&
              static_cast<int>(ValueType::kReal) == DNAPERIOD_REAL &&
              static_cast<int>(ValueType::kText) == DNAPERIOD_TEXT);

TableMaker::TableMaker(std::vector<std::string> inputs, bool with_filename) {
  options_.inputs = std::move(inputs);
  options_.with_filename = with_filename;
  options_.keep = [this](const std::string& path) -> Values& { return path.empty() ? main_ : other_; };
  options_.warn = [this](const std::string& line) {
    const std::scoped_lock lock(mutex_);
    warnings_ += line + '\n';
  };
}

std::unique_ptr<dnaperiod_table> TableMaker::take(bool is_main) {
  auto table = std::make_unique<dnaperiod_table>();
  table->values = std::move(is_main ? main_ : other_);
  table->warnings = warnings_;
  table->rows = table->values.columns.front().missing.size();
  table->columns.resize(table->values.columns.size());
  for (std::size_t i = 0; i < table->columns.size(); ++i) {
    ValueColumn& values = table->values.columns[i];
    dnaperiod_table::Column& column = table->columns[i];
    column.name = values.heading.name;
    if (values.heading.type == ValueType::kText) {
      column.texts.reserve(table->rows);
      for (const Cell start : std::exchange(values.integers, {}))
        column.texts.push_back(&table->values.texts[start]);
    }
    column.fields = {sizeof column.fields,
                     column.name.c_str(),
                     static_cast<std::uint64_t>(values.heading.type),
                     values.integers.data(),
                     values.reals.data(),
                     column.texts.data(),
                     values.missing.data(),
                     std::uint64_t{values.heading.may_be_missing}};
  }
  return table;
}

}  // namespace dnaperiod::api
