// Numbers as users type them.
#pragma once

#include <cstdint>
#include <string_view>

namespace dnaperiod {

/// Reads a whole number up to kOpenEnd: 10000, 10,000, 10k, 1.5M, 10kb, 1e4.
/// Throws Error if it is malformed, ambiguous, fractional or too large.
std::uint64_t parse_length(std::string_view text);

/// Reads a number from 0 to 1: 0.75, .75, 75%. Throws Error otherwise.
double parse_fraction(std::string_view text);

/// Reads a number from 0 up that need not be whole: 2, 2.5, 1e3. Throws Error otherwise.
double parse_amount(std::string_view text);

}  // namespace dnaperiod
