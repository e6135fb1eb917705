#include "units/identity_map.hpp"

#include <algorithm>
#include <array>

namespace dnaperiod::units {
namespace {

constexpr std::size_t kMostWindows = 128;
constexpr std::size_t kLeastWindows = 4;
/// The copies that stand for a window: of each class, or of all where there is no order.
constexpr std::size_t kOfEachClass = 4;
constexpr std::size_t kOfAll = 20;

/// By class.
using Window = std::vector<std::vector<const Copy*>>;

Window window_of(Copies copies, std::span<const Label> labels, const Model& model) {
  Window window(model.cycle > 0 ? model.classes.size() : 1);
  for (std::size_t i = 0; i < copies.size(); ++i) {
    if (!labels[i].is_hybrid() && std::ranges::count(copies[i].symbols, kNothing) == 0)
      window[model.cycle > 0 ? labels[i].head : 0].push_back(&copies[i]);
  }
  for (auto& all : window) {
    const std::size_t kept = std::min(all.size(), model.cycle > 0 ? kOfEachClass : kOfAll);
    for (std::size_t i = 0; i < kept; ++i) all[i] = all[i * all.size() / kept];
    all.resize(kept);
  }
  return window;
}

/// The mean identity of each copy in either window with its closest in the other.
std::uint16_t identity(const Window& a, const Window& b, std::uint64_t length) {
  std::uint64_t columns = 0;
  std::uint64_t edits = 0;
  for (std::size_t number = 0; number < a.size(); ++number) {
    std::array<int, 2 * kOfAll> least;
    least.fill(INT32_MAX);
    for (std::size_t i = 0; i < a[number].size(); ++i) {
      for (std::size_t j = 0; j < b[number].size(); ++j) {
        if (a[number][i] == b[number][j]) continue;
        const int apart = distance(a[number][i]->symbols, b[number][j]->symbols);
        least[i] = std::min(least[i], apart);
        least[kOfAll + j] = std::min(least[kOfAll + j], apart);
      }
    }
    for (const int apart : least) {
      columns += apart == INT32_MAX ? 0 : length;
      edits += apart == INT32_MAX ? 0 : apart;
    }
  }
  if (columns == 0) return &a == &b ? 10'000 : 0;
  return static_cast<std::uint16_t>(10'000 * (columns - edits) / columns);
}

}  // namespace

IdentityMap identity_map(Copies copies, std::span<const Label> labels, std::span<const Monomer> rows,
                         const Model& model) {
  const std::size_t count = std::min(kMostWindows, copies.size() / std::max<std::size_t>(model.cycle, 1));
  IdentityMap map;
  if (count < kLeastWindows) return map;
  std::vector<Window> windows;
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t first = i * copies.size() / count;
    const std::size_t size = (i + 1) * copies.size() / count - first;
    map.edges.push_back(rows[first].place.start);
    windows.push_back(window_of(copies.subspan(first, size), labels.subspan(first, size), model));
    std::vector<std::uint16_t>& row = map.identities.emplace_back();
    for (const Window& other : windows) row.push_back(identity(windows.back(), other, model.columns()));
  }
  map.edges.push_back(rows.back().place.end);
  return map;
}

}  // namespace dnaperiod::units
