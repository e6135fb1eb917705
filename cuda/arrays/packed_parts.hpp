// Parts on their way to the GPU, and their repeats on the way back.
#pragma once

#include <algorithm>
#include <cstring>
#include <span>
#include <vector>

#include "arrays/parts.hpp"
#include "cuda/arrays/kernels.hpp"

namespace dnaperiod::cuda {

struct PackedParts {
  std::vector<Word> words;
  std::vector<PackedChain> seeds;
  std::vector<PartTask> tasks;
  std::uint32_t repeat_bytes = 0;

  /// Enough for the repeats of nearly any part.
  static std::uint32_t room_for(const arrays::Part& part) {
    const std::uint32_t longest = std::ranges::max(part.seeds, {}, &arrays::Chain::lag).lag;
    return packed_bytes(longest) + packed_bytes(8) * static_cast<std::uint32_t>(2 + part.seeds.size() / 3);
  }

  explicit PackedParts(std::span<const arrays::Part> parts) {
    std::size_t all_words = 0;
    for (const arrays::Part& part : parts) all_words += part.words().size();
    words.reserve(all_words);
    tasks.reserve(parts.size());
    for (const arrays::Part& part : parts) {
      const std::span<const Word> text = part.words();
      tasks.push_back(
          {{static_cast<std::uint32_t>(words.size()), static_cast<std::uint32_t>(text.size()),
            static_cast<std::int32_t>(part.offset()),
            static_cast<std::int32_t>(part.offset() + part.range.length())},
           {static_cast<std::uint32_t>(seeds.size()), static_cast<std::uint32_t>(part.seeds.size())},
           {repeat_bytes, room_for(part)}});
      repeat_bytes += tasks.back().room.count;
      words.insert(words.end(), text.begin(), text.end());
      for (const arrays::Chain& seed : part.seeds) seeds.push_back(pack(seed, part.range.start));
    }
  }
};

inline arrays::Described unpack(const PartResult& result, const std::byte* repeats) {
  arrays::Described described{
      {}, result.too_short, {result.hull.start, result.hull.end}, {result.reach.start, result.reach.end}};
  for (std::span bytes(repeats, result.bytes); !bytes.empty();) {
    PackedRepeat repeat{};
    std::memcpy(&repeat, bytes.data(), sizeof repeat);
    described.repeats.push_back(
        {{repeat.start, repeat.end},
         repeat.monomer,
         repeat.score,
         repeat.identity,
         {reinterpret_cast<const char*>(bytes.data() + sizeof repeat), repeat.period}});
    bytes = bytes.subspan(packed_bytes(repeat.period));
  }
  return described;
}

}  // namespace dnaperiod::cuda
