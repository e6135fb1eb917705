#include "units/unit_finder.hpp"

#include <utility>

namespace dnaperiod::units {
namespace {

/// What a region counts as holding while it waits, for each base of its arrays.
constexpr std::size_t kBytesPerBase = 4;

}  // namespace

std::unique_ptr<Job> UnitFinder::make_job(const PieceBatch& /*batch*/) {
  return std::make_unique<GatheringJob>(*this);
}

void UnitFinder::gather(ArrayText text) {
  if (text.array.length() >= settings_.least_mapped) mapped_lengths_.insert(text.array.length());
  if (mapped_lengths_.size() > most_mapped_) {
    settings_.least_mapped = *mapped_lengths_.begin();
    mapped_lengths_.erase(mapped_lengths_.begin());
  }
  gathered_.push_back(std::move(text));
}

void UnitFinder::GatheringJob::deliver(const PieceBatch& batch) {
  ArrayJob::deliver(batch);
  std::span<const FoundArray> arrays = found();
  for (std::size_t i = 0; i < batch.pieces().size(); ++i) {
    for (; !arrays.empty() && arrays.front().piece == i; arrays = arrays.subspan(1)) {
      const FoundArray& one = arrays.front();
      if (one.array.monomer < finder_.min_monomer_) {
        ++finder_.too_fine_;
      } else if (finder_.is_wanted(one.array)) {
        finder_.gather({one.array, one.sequence(batch, UINT32_MAX)});
      }
    }
    const Piece& piece = batch.pieces()[i];
    if (piece.is_last && !finder_.gathered_.empty())
      ended_.push_back({piece.input, piece.record, std::string(piece.name),
                        std::exchange(finder_.gathered_, {}), finder_.settings_});
  }
}

Sequel UnitFinder::GatheringJob::sequel() {
  if (ended_.empty()) return {};
  std::size_t bytes = 0;
  for (const RegionArrays& region : ended_) {
    for (const ArrayText& one : region.arrays) bytes += kBytesPerBase * one.sequence.size();
  }
  const auto work = [&finder = finder_,
                     regions = std::make_shared<std::vector<RegionArrays>>(std::move(ended_))] {
    auto results = std::make_shared<std::vector<Decomposition>>();
    for (const RegionArrays& region : *regions) results->push_back(decompose(region.arrays, region.settings));
    return Delivery([&finder, regions, results] {
      for (std::size_t i = 0; i < regions->size(); ++i) finder.take_region((*regions)[i], (*results)[i]);
    });
  };
  return {work, bytes};
}

void UnitFinder::take_region(const RegionArrays& region, const Decomposition& decomposition) {
  std::vector<bool> is_open(decomposition.sets.size());
  for (std::size_t i = 0; i < region.arrays.size(); ++i) {
    const DecomposedArray& array = decomposition.arrays[i];
    if (array.monomers.empty()) {
      arrays_taken_ += std::uint64_t{settings_.skips_plain};
      continue;
    }
    const ClassSet& set = decomposition.sets[array.set];
    take(region, region.arrays[i].array, {++arrays_taken_, array, set, !is_open[array.set]});
    is_open[array.set] = true;
  }
}

}  // namespace dnaperiod::units
