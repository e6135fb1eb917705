// Files that are not read, told by their first bytes. Each answer says what the file is and how to convert
// it.
#pragma once

#include <optional>
#include <string_view>

namespace dnaperiod {

/// For an archive, a compression or an encoding that hides the text.
std::optional<std::string_view> unsupported_container(std::string_view head);

/// For those, and for sequence in another format than FASTA and FASTQ.
std::optional<std::string_view> unsupported_sequence_format(std::string_view head);

}  // namespace dnaperiod
