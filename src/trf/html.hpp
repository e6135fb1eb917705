// Tandem Repeats Finder's pages. Callers parse the alignments line by line.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "trf/search.hpp"

namespace dnaperiod::trf {

/// The table of some rows, and their alignments. `stem` starts the name of each of the record's `pages`.
struct Page {
  const Record& record;
  std::span<const Repeat> repeats;
  std::string stem;
  std::size_t number;
  std::size_t pages;

  std::string table_name() const { return stem + "." + std::to_string(number) + ".html"; }
  std::string alignments_name() const { return stem + "." + std::to_string(number) + ".txt.html"; }
};

std::string table_html(const Page& page, const Parameters& parameters);
std::string alignments_html(const Page& page, const Parameters& parameters);
/// A line of the summary, for a record's first page.
std::string summary_line(const Page& first, std::size_t record_number, std::size_t repeats);
std::string summary_html(std::string_view lines);

}  // namespace dnaperiod::trf
