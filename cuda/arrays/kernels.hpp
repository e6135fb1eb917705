// What the host needs to launch the kernels of `arrays`, and what travels between them.
#pragma once

#include <cstddef>
#include <cstdint>

#include "arrays/settings.hpp"
#include "sequence/packed_sequence.hpp"

struct CUstream_st;

namespace dnaperiod::cuda {

/// What the kernels' memory holds at first. The engine loads whole words and discards what lies past its
/// data, and the chains of a tile that has no room leave a hole. Unlike 0, this spoils any result that
/// depends on it.
inline constexpr int kUnusedByte = 0xA5;

/// A range of some words, and their own range of positions.
struct TextPlace {
  std::uint32_t first_word;
  std::uint32_t words;
  std::int32_t start;
  std::int32_t end;
};

/// Some things in an array that many share.
struct Share {
  std::uint32_t first;
  std::uint32_t count;
};

struct PackedChain {
  std::int32_t start;
  std::int32_t end;
  std::int32_t lag;
  std::int16_t bin;
  std::int16_t longest;
  std::int32_t evidence;
};

/// Between the chains of the host's engine and of the GPU's.
template <typename Chain>
constexpr PackedChain pack(const Chain& chain, std::int64_t origin = 0) {
  return {static_cast<std::int32_t>(chain.range.start - origin),
          static_cast<std::int32_t>(chain.range.end - origin),
          chain.lag,
          chain.bin,
          chain.longest,
          static_cast<std::int32_t>(chain.evidence)};
}

template <typename Chain>
constexpr Chain unpack(const PackedChain& chain) {
  return {{chain.start, chain.end}, chain.lag, chain.bin, chain.longest, chain.evidence};
}

struct TileTask {
  TextPlace text;
  std::int32_t length;
};

/// The `count` of a tile that the GPU has left to the CPU.
inline constexpr std::uint32_t kLeftOut = UINT32_MAX;

struct SeedBatch {
  std::int32_t max_lag;
  const Word* words;
  const TileTask* tiles;
  std::uint32_t tile_count;
  std::byte* scratch;         ///< for each warp
  std::size_t scratch_bytes;  ///< of one
  PackedChain* chains;
  std::uint32_t capacity;
  Share* shares;  ///< of each tile. One more, which is zero at first, counts all chains
};

/// What a warp needs for tiles of so many words at most.
std::size_t seed_scratch_bytes(std::int32_t max_lag, std::size_t words);
void launch_seeds(const SeedBatch& batch, unsigned warps, CUstream_st* stream);

struct PartTask {
  TextPlace text;
  Share seeds;
  Share room;  ///< for its repeats, in bytes. A cursor that all parts share would slow the whole kernel
};

struct PackedRange {
  std::int32_t start;
  std::int32_t end;
};

/// It lies in the host's memory, where both sides see it while the kernel runs.
struct PartResult {
  std::uint32_t is_dropped;  ///< by the host
  std::uint32_t is_reached;  ///< written first, even if it is dropped
  std::uint32_t is_done;     ///< written last
  std::int32_t too_short;
  PackedRange hull;
  PackedRange reach;
  std::uint32_t bytes;  ///< of its repeats
};

/// Its unit follows it.
struct PackedRepeat {
  std::int32_t start;
  std::int32_t end;
  std::int32_t monomer;
  std::int32_t score;
  double identity;
  std::uint64_t period;
};

constexpr std::uint32_t packed_bytes(std::uint64_t period) {
  return static_cast<std::uint32_t>(sizeof(PackedRepeat) + ceil_div(period, 8) * 8);
}

/// The memory of the threads that describe parts. All batches share it.
struct Workspaces {
  /// Enough for nearly all parts of a human genome.
  static constexpr std::size_t kBytes = 1024 << 10;

  std::byte* memory;
  std::uint32_t* is_taken;  ///< for each; one more counts the turns
  std::uint32_t count;
};

struct PartBatch {
  ArraySettings settings;
  Workspaces workspaces;
  const Word* words;
  const PackedChain* seeds;
  const PartTask* parts;
  PartResult* results;
  std::byte* repeats;  ///< in the host's memory too
};

/// The blocks of the kernel that one multiprocessor holds.
int resident_parts();
/// It does nothing with a batch that has no `parts`.
void launch_parts(const PartBatch& batch, std::uint32_t count, CUstream_st* stream);

}  // namespace dnaperiod::cuda
