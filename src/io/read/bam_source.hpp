#pragma once

#include <cstdint>
#include <memory>

#include "io/read/input_file.hpp"
#include "io/read/sequence_reader.hpp"

namespace dnaperiod {

/// Reads the primary records of BAM, as they were sequenced. `stream` is what file.take_if_bam() gave.
std::unique_ptr<SequenceSource> open_bam_source(const InputFile& file, HtsStream stream,
                                                std::uint64_t expected_positions,
                                                const ReaderOptions& options);

}  // namespace dnaperiod
