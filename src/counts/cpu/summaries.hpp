#pragma once

#include <cstdint>
#include <span>

#include "counts/backend.hpp"
#include "simd/planes.hpp"

namespace dnaperiod::cpu {

/// Runs the scan, reduction and selection kernels over a segment's own bases and its tile profile.
void summarise(const Planes& planes, const Segment& segment, std::span<const TileMatch> tiles,
               std::uint32_t min_equal, Summary& summary);

}  // namespace dnaperiod::cpu
