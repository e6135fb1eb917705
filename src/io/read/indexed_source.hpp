#pragma once

#include <memory>
#include <string>

#include "io/read/sequence_reader.hpp"

namespace dnaperiod {

/// Reads only `options.wanted`, by the index beside `path`. Null if there is no index that can serve.
/// Throws ReadFault or Error if the index does not fit the file.
std::unique_ptr<SequenceSource> open_indexed_source(const std::string& path, const ReaderOptions& options);

}  // namespace dnaperiod
