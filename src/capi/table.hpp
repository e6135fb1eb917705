// A command's table in memory. The command's own feature fills it.
#pragma once

#include <cstddef>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "dnaperiod.h"
#include "io/write/table.hpp"

struct dnaperiod_table {
  struct Column {
    dnaperiod_column fields{};
    std::string name;
    std::vector<const char*> texts;
  };

  dnaperiod::Values values;  ///< what the columns point into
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

  /// The main table, or else the one other that was opened.
  std::unique_ptr<dnaperiod_table> take(bool is_main = true);

 private:
  TableOptions options_;
  Values main_;
  Values other_;
  std::mutex mutex_;
  std::string warnings_;
};

}  // namespace dnaperiod::api
