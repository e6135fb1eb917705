#include "simd/instruction_sets.hpp"

#include <algorithm>
#include <cctype>

#include "sequence/error.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/instruction_sets.cpp"
#include <hwy/foreach_target.h>

#include "simd/bit_slices-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace dnaperiod::cpu::HWY_NAMESPACE {
namespace {

std::int64_t target() { return HWY_TARGET; }
std::size_t vector_bits() { return kVectorBits; }

}  // namespace
}  // namespace dnaperiod::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace dnaperiod::cpu {
namespace {

HWY_EXPORT(target);
HWY_EXPORT(vector_bits);

std::string name_of(std::int64_t target) {
  if (target == HWY_SCALAR || target == HWY_EMU128) return "scalar";
  if (target == HWY_AVX3) return "avx512";
  std::string name = hwy::TargetName(target);
  for (char& letter : name) letter = static_cast<char>(std::tolower(letter));
  return name;
}

/// Found once, because Highway leaves out of later answers whatever has been disabled.
const std::vector<std::int64_t>& usable_targets() {
  static const std::vector<std::int64_t> targets = hwy::SupportedAndGeneratedTargets();
  return targets;
}

}  // namespace

std::vector<std::string> instruction_sets() {
  std::vector<std::string> names;
  for (const std::int64_t target : usable_targets()) names.push_back(name_of(target));
  return names;
}

void use_instruction_set(std::string_view name) {
  std::string known;
  for (const std::int64_t target : usable_targets()) {
    if (name_of(target) == name) return hwy::DisableTargets(~target);
    known += (known.empty() ? "" : ", ") + name_of(target);
  }
  throw Error("instruction set '" + std::string(name) + "' is not available; this machine has " + known);
}

std::string instruction_set_in_use() { return name_of(HWY_DYNAMIC_DISPATCH(target)()); }

double comparisons_per_second() {
  // Measured on 3 GHz server cores; it grows about in step with the width of the vectors.
  constexpr double kPerVectorBit = 4e8;
  return kPerVectorBit * static_cast<double>(HWY_DYNAMIC_DISPATCH(vector_bits)());
}

}  // namespace dnaperiod::cpu
#endif
