// Compiles the band's kernel for each instruction set of the CPU.
#include <algorithm>
#include <bit>

#include "arrays/align/band.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "arrays/align/band_dispatch.cpp"
#include <hwy/foreach_target.h>

#include "arrays/align/band_row-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace dnaperiod::arrays::HWY_NAMESPACE {
#include "arrays/align/band_advance-inl.hpp"
}  // namespace dnaperiod::arrays::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace dnaperiod::arrays {
namespace {

HWY_EXPORT(advance_band);

}  // namespace

Band::Stop Band::advance(const Strand& strand, Watch& watch) {
  return HWY_DYNAMIC_DISPATCH(advance_band)(state_, strand, watch);
}

}  // namespace dnaperiod::arrays
#endif
