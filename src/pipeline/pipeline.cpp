#include "pipeline/pipeline.hpp"

#include <algorithm>
#include <utility>

namespace dnaperiod {
namespace {

constexpr std::size_t kMebibyte = std::size_t{1} << 20;

/// A batch is also full when it holds this much: scattered regions can each keep a whole block alive.
constexpr std::size_t kMaxBatchBytes = 8 * kMebibyte;
constexpr std::size_t kMaxOutstandingBytes = 256 * kMebibyte;
constexpr std::size_t kMaxOutstandingForSlowKernels = 128 * kMebibyte;
constexpr std::size_t kMaxSequelBytes = 192 * kMebibyte;
/// A GPU brings them this many times as fast, and each takes as long.
constexpr std::size_t kMoreSequelsWithGpu = 3;
/// Work that was handed off is completed once so much has been joined after it. Each counts as a full batch
/// at least, since it holds buffers of the GPU.
constexpr std::size_t kHandedOffBytes = 160 * kMebibyte;
constexpr std::size_t kLeastHandedOff = 4 * kMebibyte;
/// While CUDA starts, reading runs ahead by up to a human genome. For slow kernels it need only fill the GPU.
constexpr std::size_t kMaxUnreadBytes = 1300 * kMebibyte;
constexpr std::size_t kMaxUnreadForSlowKernels = 64 * kMebibyte;
/// A feature that keeps blocks gets a batch for about every block of the usual size.
constexpr std::size_t kMaxKeptBytes = kMebibyte / 4;

/// One worker prepares a batch while another waits for the GPU.
constexpr unsigned kMinGpuWorkers = 2;
/// With slow kernels, so many more workers mostly sleep.
constexpr unsigned kWaitingWorkers = 12;

}  // namespace

Pipeline::Pipeline(PipelineOptions options, GpuPolicy& gpu, Feature& feature)
    : options_(std::move(options)),
      gpu_(gpu),
      feature_(feature),
      needs_(feature.needs()),
      cutter_(options_.layout, needs_.context),
      task_(std::make_shared<Task>()),
      pool_(gpu.threads() == 1 ? 0 : gpu.threads()) {}

void Pipeline::read(SequenceSource& source) {
  while (auto block = source.next()) {
    unread_bytes_ += block->bytes();
    unread_.push_back({inputs_, std::move(block)});
    if (unread_bytes_ > (needs_.has_slow_kernels ? kMaxUnreadForSlowKernels : kMaxUnreadBytes)) gpu_.await();
    cut();
  }
  ++inputs_;
}

void Pipeline::cut_all() {
  do {
    if (gpu_.is_awaited()) gpu_.await();
  } while (!cut());
}

void Pipeline::finish() {
  cut_all();
  if (!task_->batch.pieces().empty()) submit();
  pool_.deliver(0, 0);
  complete_handed_off(0);
  pool_.deliver(0, 0);
  feature_.conclude();
  pool_.deliver_all();
}

/// The size of a batch depends on the back end, so nothing is cut while that is open. True if nothing is
/// left.
bool Pipeline::cut() {
  const RegionCutter::PieceLength piece_length = [this](std::string_view name, std::uint64_t length) {
    return options_.piece_length != 0 ? options_.piece_length : feature_.piece_length(name, length);
  };
  while (!gpu_.is_awaited()) {
    if (!std::exchange(is_planned_, true)) feature_.plan(gpu_.device());
    if (const std::optional<Piece> piece = cutter_.next(piece_length)) {
      add(*piece);
    } else if (kept_bytes_ >= kMaxKeptBytes) {
      submit();
    } else if (!unread_.empty()) {
      take_fragment();
    } else {
      return true;
    }
  }
  return false;
}

void Pipeline::take_fragment() {
  const auto& [input, block] = unread_.front();
  if (next_fragment_ == 0 && feature_.keep(block)) kept_bytes_ += block->bytes();
  if (next_fragment_ < block->fragments.size()) {
    const Fragment& fragment = block->fragments[next_fragment_++];
    cut_.records += static_cast<std::uint64_t>(fragment.opens);
    cut_.positions += fragment.length;
    cutter_.add(input, block, fragment);
  }
  if (next_fragment_ < block->fragments.size()) return;
  next_fragment_ = 0;
  unread_bytes_ -= block->bytes();
  unread_.pop_front();
}

void Pipeline::add(const Piece& piece) {
  const Cost cost = feature_.cost(piece);
  // Batches that never outgrow their plan need no larger buffers later.
  if (!task_->batch.pieces().empty() && (!piece.is_whole() || task_->load + cost.load > 1)) submit();
  task_->bytes += cutter_.hand_over(piece, task_->batch) + cost.bytes;
  task_->load += cost.load;
  const std::uint64_t ahead = cutter_.arrived() - piece.own.end;
  task_->progress = {cut_.records, cut_.positions - std::min(cut_.positions, ahead)};
  in_pieces_ += piece.own.length();
  seconds_ = seconds_ + cost.seconds;
  if (!piece.is_whole() || task_->load >= 1 || task_->bytes >= kMaxBatchBytes) submit();
}

/// The work so far, scaled up to all the input that is expected or has been seen.
void Pipeline::forecast(const Piece& latest) {
  const std::uint64_t passed = task_->progress.positions;
  const std::uint64_t done = options_.layout.intervals ? std::min(passed, in_pieces_) : passed;
  const std::uint64_t all =
      std::max(options_.expected_positions, done + (latest.context.end - latest.own.end));
  const double share_done = static_cast<double>(done + 1) / static_cast<double>(all + 1);
  const Seconds whole_run = seconds_ * (1 / share_done);
  gpu_.forecast(whole_run, 1 - share_done);
  if (needs_.may_take_long) gpu_.warn_if_long(whole_run);
}

void Pipeline::submit() {
  task_->batch.seal();
  if (task_->batch.pieces().empty()) {
    task_->progress = cut_;
  } else {
    forecast(task_->batch.pieces().back());
  }
  const std::shared_ptr<Task> task = std::exchange(task_, std::make_shared<Task>());
  task->batch.settled = cutter_.settled();
  task->job = feature_.make_job(task->batch);
  task->kept_bytes = std::exchange(kept_bytes_, 0);
  is_planned_ = false;

  const bool has_gpu = !gpu_.is_awaited() && gpu_.device() != nullptr;
  const bool may_hand_off = has_gpu && needs_.has_slow_kernels;
  if (has_gpu) pool_.allow_workers(may_hand_off ? gpu_.threads() + kWaitingWorkers : kMinGpuWorkers);
  pool_.submit(
      [this, task]() -> Delivery {
        task->job->compute(task->batch);
        task->batch.drop_sequence();
        return [this, task] { join(task); };
      },
      task->bytes);
  const std::size_t max_tasks = needs_.jobs_per_thread * gpu_.threads();
  if (may_hand_off) {
    // A join may wait for the GPU, so a run of them would leave nothing computed for the next.
    pool_.deliver_excess(max_tasks, kMaxOutstandingForSlowKernels);
  } else {
    pool_.deliver(max_tasks, kMaxOutstandingBytes);
  }
}

void Pipeline::join(const std::shared_ptr<Task>& task) {
  joined_.push_back(task);
  const std::size_t bytes = task->job->join(task->batch);
  const bool hands_off = bytes != 0 && task->job->hands_off();
  joined_bytes_ += task->kept_bytes + std::max({task->bytes, bytes, hands_off ? kLeastHandedOff : 0});
  if (hands_off) {
    hand_off(task, bytes);
  } else if (bytes != 0) {
    complete(task, task->bytes + bytes);
  } else {
    deliver(*task);
  }
  complete_handed_off(kHandedOffBytes);
}

void Pipeline::hand_off(const std::shared_ptr<Task>& task, std::size_t bytes) {
  pool_.let_help(gpu_.threads(), [this] { return feature_.help(); });
  pool_.submit(
      [this, waiting = HandedOff{task, bytes, joined_bytes_}]() -> Delivery {
        waiting.task->job->hand_off();
        return [this, waiting] { handed_off_.push_back(waiting); };
      },
      0);
}

void Pipeline::complete_handed_off(std::size_t after_bytes) {
  for (; !handed_off_.empty() && handed_off_.front().joined_bytes + after_bytes <= joined_bytes_;
       handed_off_.pop_front())
    complete(handed_off_.front().task, handed_off_.front().bytes);
}

void Pipeline::complete(const std::shared_ptr<Task>& task, std::size_t bytes) {
  pool_.submit(
      [this, task]() -> Delivery {
        task->job->complete(task->batch);
        return [this, task] { deliver(*task); };
      },
      bytes);
}

/// A task that is complete still waits for those before it.
void Pipeline::deliver(Task& complete) {
  complete.is_complete = true;
  for (; !joined_.empty() && joined_.front()->is_complete; joined_.pop_front()) {
    const Task& task = *joined_.front();
    task.job->deliver(task.batch);
    if (Sequel sequel = task.job->sequel(); sequel.work) {
      pool_.submit_aside(std::move(sequel.work), sequel.bytes,
                         kMaxSequelBytes * (gpu_.device() != nullptr ? kMoreSequelsWithGpu : 1));
    }
    if (options_.report) options_.report(task.progress, cut_);
  }
}

}  // namespace dnaperiod
