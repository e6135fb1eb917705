// What one thread does with a part. This is the one place where the engine's sources become the GPU's.
#pragma once

#include "cuda/arrays/engine/band_row.cuh"
#include "cuda/arrays/engine/cells.cuh"
// NOLINTBEGIN(bugprone-suspicious-include)
#include "arrays/align/aligner.cpp"
#include "arrays/align/band.cpp"
#include "arrays/align/fit.cpp"
#include "arrays/align/follower.cpp"
#include "arrays/align/unit_index.cpp"
#include "arrays/describer.cpp"
#include "arrays/parse/candidate_search.cpp"
#include "arrays/parse/parse.cpp"
#include "arrays/parse/rivals.cpp"
#include "arrays/parse/sites.cpp"
#include "arrays/strand.cpp"
#include "arrays/text.cpp"
#include "arrays/unit.cpp"
#include "arrays/units/drafts.cpp"
#include "arrays/units/fitter.cpp"
#include "arrays/units/identity.cpp"
#include "arrays/units/unit_anatomy.cpp"
#include "arrays/units/votes.cpp"
// NOLINTEND(bugprone-suspicious-include)

namespace dnaperiod::gpu_arrays {

__device__ inline void write_repeat(const Repeat& repeat, ::std::byte* out) {
  *reinterpret_cast<cuda::PackedRepeat*>(out) = {repeat.place.start, repeat.place.end, repeat.monomer,
                                                 repeat.score,       repeat.identity,  repeat.unit.size()};
  const auto* codes = reinterpret_cast<const Code*>(repeat.unit.data());
  for (std::size_t i = 0; i < repeat.unit.size(); i += 8)
    put_eight_bytes(out + sizeof(cuda::PackedRepeat) + i, eight_bytes(codes + i));
}

/// The workspace starts with the cells, and the rest of it is the arena.
__device__ inline void describe_part(const cuda::PartBatch& batch, std::uint32_t number,
                                     ::std::byte* workspace, const Cell* cells) {
  const auto [text, share, room] = batch.parts[number];
  cuda::PartResult& result = batch.results[number];
  const auto used = cell_bytes(text.words);
  Arena::start(workspace + used, cuda::Workspaces::kBytes - used, &result.is_dropped);
  std::vector<Chain> seeds(share.count);
  for (std::uint32_t i = 0; i < share.count; ++i)
    seeds[i] = cuda::unpack<Chain>(batch.seeds[share.first + i]);
  // A thread's stack is interleaved with those of its idle warp, and would fill the cache with little.
  auto* describer = new (Arena::take(sizeof(Describer))) Describer(batch.settings);
  const Described described =
      describer->describe(cells + text.start, text.end - text.start, std::move(seeds));

  std::uint32_t bytes = 0;
  for (const Repeat& repeat : described.repeats) bytes += cuda::packed_bytes(repeat.unit.size());
  if (bytes > room.count) return;
  ::std::byte* out = batch.repeats + room.first;
  for (const Repeat& repeat : described.repeats) {
    write_repeat(repeat, out);
    out += cuda::packed_bytes(repeat.unit.size());
  }
  result.too_short = described.too_short;
  result.hull = {described.hull.start, described.hull.end};
  result.reach = {described.reach.start, described.reach.end};
  result.bytes = bytes;
  __threadfence_system();
  *static_cast<volatile std::uint32_t*>(&result.is_done) = 1;
}

}  // namespace dnaperiod::gpu_arrays
