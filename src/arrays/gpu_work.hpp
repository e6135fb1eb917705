// What a GPU does for `arrays`. It gives the CPU's results, or none: whatever is too large for it is left to
// the CPU.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "arrays/parts.hpp"
#include "arrays/seeds/tile.hpp"
#include "arrays/settings.hpp"

namespace dnaperiod::arrays {

class GpuSeedSearch {
 public:
  /// A warp takes some milliseconds for a tile of this own length.
  static constexpr Position kTileLength = 1 << 17;
  /// With a longer lag, a tile would be mostly context.
  static constexpr Position kMaxLag = 1 << 17;

  /// Writes the text of the tile with that number.
  using Fill = std::function<void(std::size_t, std::span<Word>)>;

  virtual ~GpuSeedSearch() = default;

  /// What SeedSearch gives for each tile.
  virtual std::vector<std::optional<std::vector<Chain>>> find(std::span<const Tile> tiles,
                                                              const Fill& fill) = 0;
};

class GpuDescriber {
 public:
  /// The GPU's numbers have 32 bits, which is enough for a part of this length with its seeds inside it.
  static constexpr Position kMaxLength = 65'000;
  static constexpr Bits kMaxEvidence = 1 << 24;

  virtual ~GpuDescriber() = default;

  /// Starts on the parts, in their order, and does not wait.
  virtual void start(std::span<const Part> parts) = 0;
  /// Whether it has got to the part with that number. Any thread may ask.
  virtual bool has_reached(std::size_t part) const = 0;
  /// What Describer gives for the part with that number, if it is ready. If not, the GPU drops it.
  /// Several threads may take different parts at once.
  virtual std::optional<Described> take(std::size_t part) = 0;
  /// Whether it is still at work. Throws if it has failed.
  virtual bool is_busy() = 0;
};

}  // namespace dnaperiod::arrays
