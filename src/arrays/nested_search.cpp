#include "arrays/nested_search.hpp"

#include <algorithm>
#include <utility>

#include "arrays/describer.hpp"
#include "counts/cpu/cpu_backend.hpp"

namespace dnaperiod::arrays {
namespace {

/// It runs inside a worker's job, so it takes the steps of ArrayJob one after the other, on the CPU.
std::vector<TandemArray> find_arrays(std::span<const Word> words, std::uint64_t length,
                                     const ArraySettings& settings) {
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

}  // namespace

void search_again(const Candidate& candidate, Range range, ArraySettings settings,
                  std::vector<TandemArray>& arrays) {
  std::vector<Word> words(words_for(range.length()));
  copy_positions(candidate.sequence.words(), range.start, range.length(), words, 0);
  settings.max_period =
      static_cast<std::uint32_t>(std::min<Position>(candidate.span.longest_lag, settings.max_period) / 2);
  if (settings.max_period < settings.min_period) return;
  for (TandemArray& array : find_arrays(words, range.length(), settings)) {
    array.start += candidate.origin + range.start;
    array.end += candidate.origin + range.start;
    arrays.push_back(std::move(array));
  }
}

}  // namespace dnaperiod::arrays
