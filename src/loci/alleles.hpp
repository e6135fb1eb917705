#pragma once

#include <span>
#include <vector>

#include "loci/row.hpp"

namespace dnaperiod::loci {

/// One or two, the shorter first. Without a spanning read there is one row, which has no allele.
std::vector<AlleleRow> alleles_of(std::span<const ReadRow> reads);

}  // namespace dnaperiod::loci
