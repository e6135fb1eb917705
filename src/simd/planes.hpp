#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

#include "sequence/packed_sequence.hpp"
#include "simd/scratch.hpp"

namespace dnaperiod::cpu {

/// A segment's context with each bit plane in an array of its own, as vector loads want it.
class Planes {
 public:
  /// The non-bases that follow the context, so that no kernel needs a loop for the last few positions.
  static constexpr std::size_t kPaddingWords = 32;

  void assign(std::span<const Word> context) {
    stride_ = context.size() + kPaddingWords;
    words_ = memory_.reserve(3 * stride_);
    for (std::size_t i = 0; i < context.size(); ++i) {
      words_[i] = context[i].high;
      words_[stride_ + i] = context[i].low;
      words_[2 * stride_ + i] = context[i].valid;
    }
    for (std::size_t plane = 0; plane < 3; ++plane) {
      std::fill_n(words_ + plane * stride_ + context.size(), kPaddingWords, 0);
    }
  }

  const std::uint64_t* high() const { return words_; }
  const std::uint64_t* low() const { return words_ + stride_; }
  const std::uint64_t* valid() const { return words_ + 2 * stride_; }

 private:
  Scratch<std::uint64_t> memory_;
  std::uint64_t* words_ = nullptr;
  std::size_t stride_ = 0;
};

}  // namespace dnaperiod::cpu
