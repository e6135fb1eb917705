#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "arrays/tandem_array.hpp"
#include "sequence/packed_sequence.hpp"

namespace dnaperiod {

/// The arrays in the `length` positions of `words`, in order and without overlap: the rows that
/// `dnaperiod arrays` gives for that sequence. It runs on the calling thread.
std::vector<TandemArray> find_arrays(std::span<const Word> words, std::uint64_t length,
                                     const ArraySettings& settings);

}  // namespace dnaperiod
