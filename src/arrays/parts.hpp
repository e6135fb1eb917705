// A chunk is described in parts of a few kilobases, which are cut where no seed is near. They are small
// enough for a cache, and many enough for a GPU.
#pragma once

#include <span>
#include <vector>

#include "arrays/repeat.hpp"
#include "arrays/seeds/chunk_cutter.hpp"

namespace dnaperiod::arrays {

struct Part {
  const Chunk* chunk;
  Range range;                   ///< in the chunk
  std::span<const Chain> seeds;  ///< of the chunk
  bool follows_cut;              ///< and not the chunk's start, or non-bases that end any array

  /// Its sequence, and enough around it for the costs of its bases.
  std::span<const Word> words() const;
  /// Where it starts in those words.
  Position offset() const;
  /// In step with the time that it takes, roughly.
  Position weight() const;
};

/// Appends the parts of a chunk, in order. They refer to the chunk.
void cut_into_parts(Chunk& chunk, std::vector<Part>& parts);

/// Whether a repeat may go on across the cut between two parts. They must then be described as one.
bool is_cut_in_doubt(const Part& before, const Described& of_before, const Part& after,
                     const Described& of_after);

Part joined(const Part& first, const Part& last);

}  // namespace dnaperiod::arrays
