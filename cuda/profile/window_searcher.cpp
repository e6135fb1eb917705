#include <algorithm>
#include <mutex>

#include "cuda/profile/device_array.hpp"
#include "cuda/profile/profile_backends.hpp"
#include "cuda/profile/search_kernels.hpp"

namespace dnaperiod::cuda {
namespace {

using profile::Key;
using profile::Query;
using profile::Range;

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

/// One search fills the GPU, so threads take turns, and share one copy of the target.
class CudaWindowSearcher final : public profile::WindowSearcher {
 public:
  explicit CudaWindowSearcher(Kernels kernels) : kernels_(kernels) {}

  std::vector<Key> search(const profile::WindowSearch& search) override {
    const std::span<const Query> queries = search.queries;
    if (queries.empty()) return {};
    Division division;
    const std::size_t panel = panel_queries(search.window);
    for (std::size_t first = 0; first < queries.size(); first += panel) {
      division.add_panel(queries.subspan(first, std::min(panel, queries.size() - first)), kernels_);
    }

    const std::scoped_lock lock(mutex_);
    cudaStream_t stream = stream_.get();
    if (target_ != search.target) {
      target_ = nullptr;
      words_.upload(search.target->words, stream);
      starts_.upload(search.target->starts, stream);
      target_ = search.target;
    }
    const DeviceSearch device{.words = words_.get(),
                              .starts = starts_.get(),
                              .queries = queries_.upload(queries, stream),
                              .bases = bases_.upload(search.bases, stream),
                              .panels = panels_.upload(division.panels, stream),
                              .window = search.window,
                              .query_count = static_cast<std::uint32_t>(queries.size()),
                              .best_groups = best_groups_.fill(2 * queries.size(), 0, stream),
                              .keys = keys_.fill(queries.size(), 0, stream)};
    launch_group_search(device, division.most_groups, stream);
    launch_window_search(device, division.most_windows, stream);
    return keys_.download(queries.size(), stream);
  }

 private:
  Kernels kernels_;
  std::mutex mutex_;
  Stream stream_ = make_stream();
  std::shared_ptr<const profile::Target> target_;  ///< the one on the device
  DeviceArray<Word> words_;
  DeviceArray<std::uint64_t> starts_;
  DeviceArray<Query> queries_;
  DeviceArray<Word> bases_;
  DeviceArray<Panel> panels_;
  DeviceArray<Key> best_groups_;
  DeviceArray<Key> keys_;
};

}  // namespace

std::unique_ptr<profile::WindowSearcher> make_window_searcher(Kernels kernels) {
  return std::make_unique<CudaWindowSearcher>(kernels);
}

}  // namespace dnaperiod::cuda
