#include "arrays/find_arrays.hpp"

#include <algorithm>

#include "arrays/describer.hpp"
#include "arrays/span_collector.hpp"
#include "arrays/span_search.hpp"
#include "counts/cpu/cpu_backend.hpp"

namespace dnaperiod {

std::vector<TandemArray> find_arrays(std::span<const Word> words, std::uint64_t length,
                                     const ArraySettings& settings) {
  using namespace arrays;
  const SearchGrid grid(settings);
  const auto end = static_cast<Position>(length);
  cpu::CpuBackend backend;
  SpanCollector collector(settings);
  Describer describer(settings);
  std::vector<TandemArray> described;
  for (Position start = 0; start < end; start += grid.piece) {
    const Range context{std::max<Position>(0, start - grid.context),
                        std::min(end, start + grid.piece + grid.context + 1)};
    const Range own{start - context.start, std::min(end, start + grid.piece) - context.start};
    Batch batch(grid.kernels);
    batch.add(context.length(), own.start, own.length());
    const std::span<Word> staged = backend.stage(batch);
    copy_positions(words, context.start, context.length(), staged, 0);
    SearchedPiece piece = search_piece(staged, context.length(), own, backend.run(batch).tiles, settings);
    for (const Candidate& candidate : collector.add(std::move(piece), start + grid.piece >= end))
      describer.describe(candidate, described);
  }
  std::vector<TandemArray> found;
  for (TandemArray& array : described) {
    if (trim_to_follow(array, found.empty() ? 0 : found.back().end, settings))
      found.push_back(std::move(array));
  }
  return found;
}

}  // namespace dnaperiod
