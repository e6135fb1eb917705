#include "arrays/strand.hpp"

#include <algorithm>
#include <cstring>

namespace dnaperiod::arrays {

void RivalCosts::assign(const Text& text) {
  costs_.resize(text.length() + kSpare);
  std::transform(text.cells(), text.cells() + text.length(), costs_.begin(),
                 [](Cell cell) { return static_cast<std::uint8_t>(cost_in(cell)); });
  update({0, text.length()});
}

Unit Strand::unit(Range range) const {
  Unit codes(range.length() + 7, 0);
  for (Position i = 0; i < range.length(); i += 8) {
    const std::uint64_t eight = eight_codes(range.start + i);
    const std::uint64_t non_bases = (eight & kEachByte * kNonBase) / kNonBase;
    const std::uint64_t marked = (eight & ~(non_bases * kCodeMask)) | non_bases * kUnknown;
    std::memcpy(codes.data() + i, &marked, sizeof marked);
  }
  codes.resize(range.length());
  return codes;
}

}  // namespace dnaperiod::arrays
