// BGZF is gzip in small blocks: zcat reads it, and tabix and samtools can index it.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace dnaperiod {

/// The most text that is sure to fit in a block, however badly it compresses.
inline constexpr std::size_t kBgzfBlockText = 0xff00;

/// The block that holds `text`. Empty text gives the end block, by which readers know that a file is whole.
std::string bgzf_block(std::string_view text);

}  // namespace dnaperiod
