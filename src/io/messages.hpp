// The parts of one-line messages about files.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace dnaperiod {

/// `text` with its control characters escaped, so that it stays on one line.
std::string printable(std::string_view text);

/// The start of `text`, printable and in quotes.
std::string excerpt(std::string_view text);

/// What messages call the input at `path`.
std::string input_label(const std::string& path);

/// Such as "1 record" or "2 records".
std::string counted(std::uint64_t count, std::string_view noun);

/// The system's words for an errno value.
std::string system_message(int code);

}  // namespace dnaperiod
