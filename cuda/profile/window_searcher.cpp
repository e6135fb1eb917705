#include <algorithm>
#include <array>
#include <atomic>
#include <iterator>
#include <mutex>

#include "cuda/device_array.hpp"
#include "cuda/profile/profile_backends.hpp"
#include "cuda/profile/search_kernels.hpp"

namespace dnaperiod::cuda {
namespace {

using profile::Key;
using profile::Query;
using profile::Range;

/// The candidates on each side that count as nearby: a few of the longest units that satellites have.
constexpr std::int64_t kNearby = 1 << 13;

/// With more candidates than this, looking nearby first adds little even where it finds nothing.
constexpr std::int64_t kLongSearch = 32 * kNearby;

/// The groups that lie wholly in `windows`.
Range groups_in(Range windows) {
  if (windows.size() < kGroupWindows) return {};
  return {(windows.first + kGroupWindows - 1) / kGroupWindows, windows.end / kGroupWindows};
}

/// How the candidates of a search are shared between the two kernels.
struct Division {
  std::vector<Panel> panels;
  std::int64_t most_groups = 0;
  std::int64_t most_windows = 0;

  void add_panel(std::span<const Query> queries, Kernels kernels) {
    Query common = queries.front();
    std::int64_t most_open = 0;
    for (const Query& query : queries) {
      common.before = common.before.within(query.before);
      common.after = common.after.within(query.after);
      most_open = std::max(most_open, query.before.size() + query.after.size());
    }
    panels.push_back(kernels == Kernels::kTensor ? Panel{{groups_in(common.before), groups_in(common.after)}}
                                                 : Panel{});
    for (const Range& groups : panels.back().groups) {
      most_groups = std::max(most_groups, groups.size());
      most_open -= groups.size() * kGroupWindows;
    }
    most_windows = std::max(most_windows, most_open);
  }
};

/// A stream with its buffers. It keeps a target on the device for as long as searches share it.
class Channel {
 public:
  std::vector<Key> run(const profile::WindowSearch& search, const Division& division) {
    const std::scoped_lock lock(mutex_);
    cudaStream_t stream = stream_.get();
    if (target_ != search.target) {
      target_ = nullptr;
      words_.upload(search.target->words, stream);
      starts_.upload(search.target->starts, stream);
      target_ = search.target;
    }
    const std::size_t count = search.queries.size();
    const DeviceSearch device{.words = words_.get(),
                              .starts = starts_.get(),
                              .queries = queries_.upload(search.queries, stream),
                              .bases = bases_.upload(search.bases, stream),
                              .panels = panels_.upload(division.panels, stream),
                              .window = search.window,
                              .query_count = static_cast<std::uint32_t>(count),
                              .best_groups = best_groups_.fill(2 * count, 0, stream),
                              .keys = keys_.fill(count, 0, stream)};
    launch_group_search(device, division.most_groups, stream);
    launch_window_search(device, division.most_windows, stream);
    return keys_.download(count, stream);
  }

 private:
  std::mutex mutex_;
  Stream stream_ = make_stream();
  std::shared_ptr<const profile::Target> target_;
  DeviceArray<Word> words_;
  DeviceArray<std::uint64_t> starts_;
  DeviceArray<Query> queries_;
  DeviceArray<Word> bases_;
  DeviceArray<Panel> panels_;
  DeviceArray<Key> best_groups_;
  DeviceArray<Key> keys_;
};

/// One search fills the GPU, so two channels suffice: one copies while the other computes.
class CudaWindowSearcher final : public profile::WindowSearcher {
 public:
  explicit CudaWindowSearcher(Kernels kernels) : kernels_(kernels) {}

  /// Nothing far beats a perfect match nearby, and in a young array most windows have one. So a long search
  /// looks nearby first, and then goes on with only the other queries.
  std::vector<Key> search(const profile::WindowSearch& search) override {
    const auto is_long = [](const Query& query) {
      return query.before.size() + query.after.size() > kLongSearch;
    };
    if (std::ranges::none_of(search.queries, is_long)) return search_all(search);

    profile::WindowSearch part = search;
    for (Query& query : part.queries) {
      query.before.first = std::max(query.before.first, query.before.end - kNearby);
      query.after.end = std::min(query.after.end, query.after.first + kNearby);
    }
    std::vector<Key> keys = search_all(part);

    part.queries.clear();
    part.bases.clear();
    std::vector<std::size_t> open;
    const std::size_t words = words_for(search.window);
    for (std::size_t i = 0; i < keys.size(); ++i) {
      if (profile::equal_in(keys[i]) == static_cast<int>(search.window)) continue;
      open.push_back(i);
      part.queries.push_back(search.queries[i]);
      std::copy_n(&search.bases[i * words], words, std::back_inserter(part.bases));
    }
    const std::vector<Key> far_keys = search_all(part);
    for (std::size_t i = 0; i < open.size(); ++i) keys[open[i]] = far_keys[i];
    return keys;
  }

 private:
  std::vector<Key> search_all(const profile::WindowSearch& search) {
    const std::span<const Query> queries = search.queries;
    if (queries.empty()) return {};
    Division division;
    const std::size_t panel = panel_queries(search.window);
    for (std::size_t first = 0; first < queries.size(); first += panel) {
      division.add_panel(queries.subspan(first, std::min(panel, queries.size() - first)), kernels_);
    }
    return channels_[searches_++ % channels_.size()].run(search, division);
  }

  Kernels kernels_;
  std::atomic<std::size_t> searches_ = 0;
  std::array<Channel, 2> channels_;
};

}  // namespace

std::unique_ptr<profile::WindowSearcher> make_window_searcher(Kernels kernels) {
  return std::make_unique<CudaWindowSearcher>(kernels);
}

}  // namespace dnaperiod::cuda
