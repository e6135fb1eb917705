#include "io/write/bgzf_block.hpp"

#include <htslib/bgzf.h>

#include <new>

namespace dnaperiod {

static_assert(kBgzfBlockText == BGZF_BLOCK_SIZE);

std::string bgzf_block(std::string_view text) {
  // One thread writes a run's output, so speed comes first: bgzip's default level takes 50 times as long
  // on DNA, to save 15%.
  constexpr int kLevel = 1;
  std::string block(BGZF_MAX_BLOCK_SIZE, '\0');
  std::size_t size = block.size();
  // With room for any block, it fails only for want of memory.
  if (bgzf_compress(block.data(), &size, text.data(), text.size(), kLevel) != 0) throw std::bad_alloc();
  block.resize(size);
  return block;
}

}  // namespace dnaperiod
