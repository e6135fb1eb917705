#include "report/array_figure.hpp"

#include <algorithm>
#include <functional>
#include <numeric>

namespace dnaperiod::report {
namespace {

constexpr std::size_t kMostVariants = 8;
constexpr std::size_t kMostBars = 250;

}  // namespace

ArrayFigure array_figure(const TandemArray& array, const units::DecomposedArray& parts,
                         const units::ClassSet& set) {
  ArrayFigure figure{array, set.has_order, {}, {}, parts.map};
  std::vector<std::uint64_t> counts(set.variants.size());
  for (const units::HigherUnit& unit : parts.units) ++counts[unit.variant];
  std::vector<std::uint32_t> shown(counts.size());
  std::iota(shown.begin(), shown.end(), 0);
  std::erase_if(shown, [&](std::uint32_t variant) { return counts[variant] == 0; });
  std::ranges::stable_sort(shown, std::greater(), [&](std::uint32_t variant) { return counts[variant]; });
  shown.resize(std::min(shown.size(), kMostVariants));
  for (const std::uint32_t variant : shown)
    figure.variants.push_back({set.variants[variant].name, variant, counts[variant]});

  const std::size_t in_bar = ceil_div(parts.units.size(), kMostBars);
  for (std::size_t i = 0; i < parts.units.size(); ++i) {
    const units::HigherUnit& unit = parts.units[i];
    if (i % in_bar == 0) figure.bars.push_back({unit.place, std::vector<std::uint32_t>(shown.size() + 1)});
    figure.bars.back().place.end = unit.place.end;
    ++figure.bars.back().counts[std::ranges::find(shown, unit.variant) - shown.begin()];
  }
  return figure;
}

}  // namespace dnaperiod::report
