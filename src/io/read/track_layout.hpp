// Finds out from the first lines of a numeric table where its header and its columns are.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <utility>

#include "sequence/error.hpp"

namespace dnaperiod {

/// A fault of a numeric table. what() is the bare cause.
class TrackFault : public Error {
 public:
  TrackFault(std::uint64_t number, const std::string& cause) : Error(cause), line(number) {}

  std::uint64_t line;
};

struct NumberedLine {
  std::uint64_t number;
  std::string text;
};

struct TrackLayout {
  struct Place {
    std::size_t name, start, end;
    std::optional<std::size_t> file;
  };

  char separator = ' ';
  std::size_t header_lines = 0;  ///< with any titles above it
  std::size_t width = 0;         ///< no row has more cells
  std::size_t value = 0;
  std::optional<Place> place;  ///< the columns of a bin, if rows are bins
};

/// `head` is the first lines that are neither blank nor comments: one or more. `comment` is the last comment
/// above them, which may name the columns. `column` is as in TrackOptions. Throws TrackFault.
TrackLayout find_track_layout(std::span<const NumberedLine> head, std::string_view comment,
                              const std::string& column);

}  // namespace dnaperiod
