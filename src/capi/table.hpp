// A command's table in memory. It is made from the text that the command writes, so the two cannot differ.
#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "dnaperiod.h"
#include "io/write/table.hpp"

struct dnaperiod_table {
  struct Column {
    dnaperiod_column fields{};
    std::vector<std::int64_t> integers;
    std::vector<double> reals;
    std::vector<const char*> texts;
    std::vector<std::uint8_t> missing;
  };

  std::string text;  ///< with a zero after each field
  std::size_t rows = 0;
  std::vector<Column> columns;
  std::string warnings;
};

namespace dnaperiod::api {

/// Takes what a feature writes, in the place of its files.
class TableMaker {
 public:
  TableMaker(std::vector<std::string> inputs, bool with_filename);
  TableMaker(const TableMaker&) = delete;
  TableMaker& operator=(const TableMaker&) = delete;

  const TableOptions& options() const { return options_; }

  /// The main table, or else the one other that was opened. `real` names a column that has fractions only
  /// here.
  std::unique_ptr<dnaperiod_table> take(bool is_main = true, std::string_view real = "");

 private:
  TableOptions options_;
  std::string main_;
  std::string other_;
  std::mutex mutex_;
  std::string warnings_;
};

}  // namespace dnaperiod::api
