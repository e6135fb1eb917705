#include "arrays/part_list.hpp"

#include <algorithm>
#include <exception>
#include <functional>
#include <memory>
#include <span>
#include <utility>

#include "arrays/cells.hpp"
#include "arrays/describer.hpp"

namespace dnaperiod::arrays {
namespace {

/// A GPU thread is some forty times slower than a core, and would not finish a heavier part before it is
/// needed.
constexpr Position kMostGpuWeight = 120'000;
/// Parts are claimed together until they weigh so much, which is about a millisecond.
constexpr Position kClaimedWeight = 20'000;

/// Enough that the GPU never runs dry, and that the cores get to the heavy parts first.
constexpr std::ptrdiff_t kMostOpenLists = 10;

bool suits_gpu(const Part& part) {
  const auto fits = [&part](const Chain& seed) {
    return seed.range.within(part.range) == seed.range && seed.evidence <= GpuDescriber::kMaxEvidence;
  };
  return part.range.length() <= GpuDescriber::kMaxLength && std::ranges::all_of(part.seeds, fits);
}

}  // namespace

class PartList::Cpu {
 public:
  explicit Cpu(const ArraySettings& settings) : describer_(settings) {}

  Described describe(const Part& part) {
    std::vector<Chain> seeds(part.seeds.begin(), part.seeds.end());
    for (Chain& seed : seeds) seed.range = seed.range.shifted(-part.range.start);
    return describer_.describe(cells_.assign(part.words()) + part.offset(), part.range.length(),
                               std::move(seeds));
  }

 private:
  CellBuffer cells_;
  Describer describer_;
};

bool SharedParts::help() {
  std::unique_lock lock(mutex_);
  return help(lock);
}

bool SharedParts::help(std::unique_lock<std::mutex>& lock) {
  PartList* chosen = nullptr;
  Position most = 0;
  for (PartList* list : lists_) {
    if (const Position urgency = list->next_urgency(); urgency > most) {
      most = urgency;
      chosen = list;
    }
  }
  if (chosen == nullptr) return false;
  PartList::Cpu cpu(chosen->settings_);
  chosen->work(lock, cpu);
  return true;
}

void SharedParts::catch_up() {
  std::unique_lock lock(mutex_);
  while (std::ranges::count_if(lists_, &PartList::is_open) > kMostOpenLists) {
    if (std::ranges::any_of(lists_, &PartList::at_work_)) {
      helped_.wait(lock);
    } else {
      help(lock);
    }
  }
}

void PartList::start(GpuDescriber& gpu) {
  for (std::size_t i = 0; i < parts_.size(); ++i) order_.push_back({parts_[i].weight(), i});
  std::ranges::sort(order_, std::greater(), &Entry::weight);
  const auto sent = std::stable_partition(order_.begin(), order_.end(), [this](const Entry& entry) {
    return entry.weight > kMostGpuWeight || !suits_gpu(parts_[entry.part]);
  });
  first_sent_ = sent - order_.begin();
  std::vector<Part> light;
  for (const Entry& entry : std::span(sent, order_.end())) light.push_back(parts_[entry.part]);
  gpu.start(light);
  gpu_ = &gpu;
  described_.resize(parts_.size());
  const std::scoped_lock lock(shared_.mutex_);
  shared_.lists_.push_back(this);
}

/// Passes over what the GPU has reached. The parts that only the CPU can do come first, list after list, and
/// then the heaviest. 0 if none is left.
Position PartList::next_urgency() {
  while (claimed_ < order_.size() && is_with_gpu(claimed_)) ++claimed_;
  if (claimed_ == order_.size()) return 0;
  return claimed_ < first_sent_ ? kMostGpuWeight + 1 : order_[claimed_].weight;
}

/// Claims the next few parts, and has them described.
void PartList::work(std::unique_lock<std::mutex>& lock, Cpu& cpu) {
  const std::size_t first = claimed_;
  for (Position weight = 0; weight < kClaimedWeight && claimed_ < order_.size();)
    weight += order_[claimed_++].weight;
  const std::size_t end = claimed_;
  ++at_work_;
  lock.unlock();
  try {
    for (std::size_t i = first; i < end; ++i) settle(i, cpu);
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): finish() tries again, and may throw
  }
  lock.lock();
  --at_work_;
  shared_.helped_.notify_all();
}

/// Takes an entry's result from the GPU, or else computes it.
void PartList::settle(std::size_t entry, Cpu& cpu) {
  const std::size_t part = order_[entry].part;
  if (!described_[part] && entry >= first_sent_) described_[part] = gpu_->take(entry - first_sent_);
  if (!described_[part]) described_[part] = cpu.describe(parts_[part]);
}

void PartList::withdraw() {
  if (gpu_ == nullptr) return;
  std::unique_lock lock(shared_.mutex_);
  std::erase(shared_.lists_, this);
  shared_.helped_.wait(lock, [this] { return at_work_ == 0; });
}

std::vector<DescribedPart> PartList::finish() {
  Cpu cpu(settings_);
  if (gpu_ != nullptr) {
    for (std::unique_lock lock(shared_.mutex_); next_urgency() != 0;) work(lock, cpu);
    withdraw();
    // The heaviest come last, since the GPU may yet end them.
    for (std::size_t i = order_.size(); i-- > 0;) settle(i, cpu);
    std::exchange(gpu_, nullptr)->is_busy();  // a failure must not pass for slowness
  }
  described_.resize(parts_.size());
  std::vector<DescribedPart> all;
  all.reserve(parts_.size());
  for (std::size_t i = 0; i < parts_.size(); ++i)
    all.push_back({parts_[i], described_[i] ? std::move(*described_[i]) : cpu.describe(parts_[i])});
  while (join_parts(all, cpu)) {
  }
  return all;
}

/// Joins the parts at all cuts that are in doubt at once, so that the strand does not matter. False if there
/// are none.
bool PartList::join_parts(std::vector<DescribedPart>& all, Cpu& cpu) {
  const auto is_sure = [](const DescribedPart& a, const DescribedPart& b) {
    return !is_cut_in_doubt(a.part, a.described, b.part, b.described);
  };
  std::vector<DescribedPart> fewer;
  fewer.reserve(all.size());
  for (auto first = all.begin(); first != all.end();) {
    auto last = std::adjacent_find(first, all.end(), is_sure);
    if (last == all.end()) --last;
    if (last != first) {
      first->part = joined(first->part, last->part);
      first->described = cpu.describe(first->part);
    }
    fewer.push_back(std::move(*first));
    first = last + 1;
  }
  const bool has_joined = fewer.size() < all.size();
  all = std::move(fewer);
  return has_joined;
}

}  // namespace dnaperiod::arrays
