#pragma once

#include <cstdint>
#include <memory>

#include "io/read/input_file.hpp"
#include "io/read/sequence_reader.hpp"

namespace dnaperiod {

/// Reads FASTA or FASTQ from start to end.
std::unique_ptr<SequenceSource> open_text_source(InputFile file, std::uint64_t expected_positions,
                                                 const ReaderOptions& options);

}  // namespace dnaperiod
