#include "arrays/strand.hpp"

namespace dnaperiod::arrays {

PORTABLE_ONCE void RivalCosts::assign(const Text& text) {
  costs_.resize(text.length() + kSpare);
  const Cell* cells = text.cells();
  std::uint8_t* costs = costs_.data();
  for (Position i = 0, end = text.length(); i < end; i += 8) {
    put_eight_bytes(costs + i, plain_costs_of(eight_bytes(cells + i)));
  }
  update({0, text.length()});
}

PORTABLE_ONCE Unit Strand::unit(Range range) const {
  Unit codes(range.length() + 7, 0);
  for (Position i = 0; i < range.length(); i += 8) {
    const std::uint64_t non_bases = (eight_codes(range.start + i) & kEachByte * kNonBase) / kNonBase;
    put_eight_bytes(codes.data() + i, eight_bases(range.start + i) | non_bases * kUnknown);
  }
  codes.resize(range.length());
  return codes;
}

}  // namespace dnaperiod::arrays
