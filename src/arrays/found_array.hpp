#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "arrays/tandem_array.hpp"

namespace dnaperiod {

/// A position in the input of a run. Records are numbered from 1, through all its files.
struct InputPlace {
  std::uint64_t record = 0;
  std::uint64_t position = 0;

  bool operator<(const InputPlace& other) const {
    return record != other.record ? record < other.record : position < other.position;
  }
};

/// An array with its record, on which its coordinates count.
struct FoundArray {
  std::size_t input;  ///< the number of its source, from 0
  std::uint64_t record;
  std::string name;
  TandemArray array;
};

}  // namespace dnaperiod
