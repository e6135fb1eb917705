#pragma once

#include <cstdint>
#include <span>

#include "counts/backend.hpp"
#include "simd/planes.hpp"
#include "simd/scratch.hpp"

namespace dnaperiod::cpu {

/// Writes the best match of each of the segment's tiles within `reach`.
void profile_tiles(const Planes& planes, const Segment& segment, std::uint32_t reach,
                   Scratch<std::uint8_t>& scratch, std::span<TileMatch> tiles);

}  // namespace dnaperiod::cpu
