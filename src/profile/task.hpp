// One task of the DNA profile: windows in, matches out.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "counts/lag_counts.hpp"
#include "profile/reference.hpp"
#include "profile/window_search.hpp"
#include "sequence/interval.hpp"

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

/// Consecutive windows of one region. Coordinates are on the record.
struct Stretch {
  std::size_t input;
  std::string name;
  Interval region;  ///< its end is known where `is_last`
  bool is_last;
  std::uint64_t first;  ///< the start of the first window
  std::uint64_t count;

  Interval context;      ///< as much of the region as the windows can reach
  std::int64_t to_task;  ///< what to add to a coordinate for its position in the task's sequence
  std::vector<Match> matches;
};

struct Task {
  std::shared_ptr<Target> sequence = std::make_shared<Target>();
  std::vector<Stretch> stretches;

  /// The search for the windows that can be scored. It marks their matches as scored.
  WindowSearch prepare(const Settings& settings);

  /// Fills in those matches from the result of that search.
  void take(const Settings& settings, std::span<const Key> keys);
};

}  // namespace dnaperiod::profile
