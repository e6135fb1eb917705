// The feature behind `profile`: each window's nearest neighbour.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "counts/lag_counts.hpp"
#include "pipeline/feature.hpp"
#include "profile/reference.hpp"
#include "profile/window_search.hpp"

namespace dnaperiod::profile {

/// A reach that spans any region, and leaves room to add to it.
inline constexpr std::uint64_t kWholeRegion = std::uint64_t{1} << 61;

struct Settings {
  std::uint64_t window = 64;
  std::uint64_t step = 64;
  std::uint64_t min_offset = 1;
  std::uint64_t reach = kDefaultMaxPeriod;  ///< up to kMaxPeriodLimit, or kWholeRegion
  bool both_strands = false;
  /// If set, all of it is searched in place of the window's own region, and the offsets play no part.
  std::shared_ptr<const Reference> reference;

  bool searches_whole_regions() const { return !reference && reach == kWholeRegion; }
};

/// A window's nearest neighbour.
struct Match {
  std::uint64_t start = 0;   ///< on its record
  std::uint32_t record = 0;  ///< of the reference, if there is one
  std::int16_t equal = -1;
  bool is_reverse = false;

  bool scored() const { return equal >= 0; }

  friend bool operator==(const Match&, const Match&) = default;
};

/// Consecutive windows of one region.
struct Windows {
  std::uint64_t first = 0;  ///< the start of the first, on the record
  std::vector<Match> matches;
};

/// What fills a batch, whichever comes first. Pairs are counted for each word of a window.
struct BatchLimits {
  double pairs;  ///< a few hundredths of a second
  double bytes;  ///< of its queries and rows
};

/// Its users derive from it and from ProfileJob, and say what becomes of the matches.
class Profiler : public Feature {
 public:
  Profiler(GpuPolicy& gpu, Settings settings) : gpu_(gpu), settings_(std::move(settings)) {}

  Needs needs() const override;
  void plan(const cuda::Device* gpu) override;
  std::uint64_t piece_length(std::string_view name, std::uint64_t region_length) const override;
  Cost cost(const Piece& piece) const override;

  const Settings& settings() const { return settings_; }

 private:
  friend class ProfileJob;

  double pairs_of_window(std::uint64_t context_length) const;
  std::size_t bytes_of_window(std::string_view name) const;
  double load_of_window(std::string_view name, std::uint64_t context_length) const;

  GpuPolicy& gpu_;
  Settings settings_;
  BatchLimits limits_{};
  OnDemand<WindowSearcher> gpu_searcher_;
  std::shared_ptr<const Target> long_region_;  ///< the one in hand, if its pieces search all of it
};

class ProfileJob : public Job {
 public:
  ProfileJob(Profiler& profiler, const PieceBatch& batch);

  void compute(const PieceBatch& batch) override;

 protected:
  /// Those that start in each piece, once they are computed.
  std::vector<Windows> windows_;

 private:
  void take_matches(std::span<const Key> keys);

  Profiler& profiler_;
  std::shared_ptr<const Target> sequence_;  ///< the pieces' contexts, end to end
};

}  // namespace dnaperiod::profile
