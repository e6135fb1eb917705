#include "profile/profiler.hpp"

#include <algorithm>
#include <utility>

#include "cuda/profile/profile_backends.hpp"
#include "profile/cpu_window_search.hpp"
#include "simd/instruction_sets.hpp"

namespace dnaperiod::profile {
namespace {

/// What fills a task, whichever comes first. Pairs are counted for each word of a window.
struct TaskPlan {
  double pairs;          ///< a few hundredths of a second
  double least_windows;  ///< that share each look at the target, however many pairs they make
  double bytes;          ///< of its queries and rows
};
constexpr TaskPlan kCpuPlan{.pairs = 4e8, .least_windows = 128, .bytes = 2e6};
constexpr TaskPlan kGpuPlan{.pairs = 1e12, .least_windows = 128, .bytes = 16e6};

/// A query, its match and its row, but for bases and names.
constexpr std::size_t kWindowBytes = 100;

/// Pairs of one-word windows in a second: on an H100, and on the CPU for each of its comparisons.
constexpr double kTensorPairsPerSecond = 1.2e13;
constexpr double kPopcPairsPerSecond = 5e11;
constexpr double kPairsPerComparison = 0.025;

/// One worker prepares a task while another waits for the GPU.
constexpr unsigned kMinGpuWorkers = 2;
constexpr std::size_t kTasksPerWorker = 2;

KernelSettings context_for(const Settings& settings) {
  const bool is_nearby = !settings.reference && settings.reach != kWholeRegion;
  const auto reach = static_cast<std::uint32_t>(is_nearby ? settings.reach : 0);
  return {.max_lag = 0, .reach = reach, .look_ahead = reach + static_cast<std::uint32_t>(settings.window)};
}

/// The windows that start among a piece's own positions.
Stretch windows_of(const Piece& piece, const Settings& settings, std::size_t input) {
  const std::uint64_t first =
      piece.region_start + ceil_div(piece.own.start - piece.region_start, settings.step) * settings.step;
  const std::uint64_t end =
      std::min(piece.own.end, std::max(piece.context.end + 1, settings.window) - settings.window);
  return {.input = input,
          .name = std::string(piece.name),
          .region = {piece.region_start, piece.own.end},
          .is_last = piece.is_last,
          .first = first,
          .count = first < end ? ceil_div(end - first, settings.step) : 0,
          .context = piece.context,
          .to_task = 0,
          .matches = {}};
}

}  // namespace

Profiler::Profiler(ProfilerOptions options, Dispatcher& dispatcher, StretchHandler handler)
    : options_(std::move(options)),
      dispatcher_(dispatcher),
      handler_(std::move(handler)),
      cutter_(options_.layout, context_for(options_.settings)),
      pool_(dispatcher.threads() == 1 ? 0 : dispatcher.threads()) {}

void Profiler::read(SequenceSource& source) {
  const bool takes_whole_regions = !options_.settings.reference && options_.settings.reach == kWholeRegion;
  const std::uint64_t piece_length = takes_whole_regions ? kWholeRegion : options_.piece_length;
  while (const auto block = source.next()) {
    for (const Fragment& fragment : block->fragments) {
      read_.records += static_cast<std::uint64_t>(fragment.opens);
      read_.positions += fragment.length;
      cutter_.add(block, fragment);
      while (const auto piece = cutter_.next(piece_length)) add(*piece);
    }
  }
  ++input_;
}

void Profiler::finish() {
  submit();
  pool_.deliver_all();
  dispatcher_.gpu().check_choice();
}

/// For each window, counted once for each strand and each word.
double Profiler::candidates(const Piece& piece) const {
  const Settings& settings = options_.settings;
  const std::uint64_t starts = settings.reference
                                   ? settings.reference->windows().size()
                                   : std::min(2 * settings.reach, piece.context.end - piece.context.start);
  return static_cast<double>(starts * words_for(settings.window) * (settings.both_strands ? 2 : 1));
}

void Profiler::forecast(const Piece& piece, double pairs) {
  positions_ += static_cast<double>(piece.own.end - piece.own.start);
  pairs_ += pairs;
  expected_pairs_ =
      pairs_ * std::max(1.0, static_cast<double>(options_.expected_positions) / (positions_ + 1));
  dispatcher_.forecast(
      {.core_seconds = expected_pairs_ / (kPairsPerComparison * cpu::comparisons_per_second()),
       .popc_seconds = expected_pairs_ / kPopcPairsPerSecond,
       .tensor_seconds = expected_pairs_ / kTensorPairsPerSecond});
  if (dispatcher_.gpu().is_on()) pool_.allow_workers(kMinGpuWorkers);
}

void Profiler::add(const Piece& piece) {
  const Settings& settings = options_.settings;
  Stretch rest = windows_of(piece, settings, input_);
  const double window_pairs = candidates(piece);
  forecast(piece, window_pairs * static_cast<double>(rest.count));

  const TaskPlan& plan = dispatcher_.gpu().is_on() ? kGpuPlan : kCpuPlan;
  const std::size_t match_name = settings.reference ? settings.reference->longest_name() : piece.name.size();
  const std::size_t window_bytes =
      kWindowBytes + words_for(settings.window) * sizeof(Word) + piece.name.size() + match_name;
  const double window_load = std::max(std::min(window_pairs / plan.pairs, 1 / plan.least_windows),
                                      static_cast<double>(window_bytes) / plan.bytes);
  const auto task_windows = static_cast<std::uint64_t>(std::max(1.0, 1 / window_load));

  // Small pieces share a task. A large one is shared by tasks, so nothing may be added to its sequence.
  const bool is_large = rest.count > task_windows;
  if (is_large) submit();
  const std::shared_ptr<Target> sequence = task_.sequence;
  const auto start = static_cast<std::int64_t>(sequence->size);
  if (rest.count != 0) {
    cutter_.visit(piece, [&](const auto& block, std::size_t from, std::size_t count, std::size_t /*at*/) {
      sequence->append(block->sequence.words(), from, count);
    });
  }
  sequence->allow({start, static_cast<std::int64_t>(sequence->size)});
  rest.to_task = start - static_cast<std::int64_t>(piece.context.start);
  const std::size_t piece_bytes =
      sizeof(Stretch) + piece.name.size() + words_for(sequence->size - start) * sizeof(Word);
  task_load_ += static_cast<double>(piece_bytes) / plan.bytes;

  do {
    task_.sequence = sequence;
    Stretch& part = task_.stretches.emplace_back(rest);
    part.count = std::min(rest.count, task_windows);
    rest.count -= part.count;
    rest.first += part.count * settings.step;
    part.is_last = rest.is_last && rest.count == 0;
    task_load_ += window_load * static_cast<double>(part.count);
    task_pairs_ += window_pairs * static_cast<double>(part.count);
    if (is_large || task_load_ >= 1) submit();
  } while (rest.count != 0);
}

void Profiler::submit() {
  if (task_.stretches.empty()) return;
  task_load_ = 0;
  pool_.submit(
      [this, task = std::exchange(task_, {}), pairs = std::exchange(task_pairs_, 0)]() mutable -> Delivery {
        task.take(options_.settings, run(task.prepare(options_.settings)));
        std::uint64_t windows = 0;
        for (const Stretch& stretch : task.stretches) windows += stretch.count;
        return [this, pairs, windows, deliver = handler_(std::move(task.stretches))] {
          deliver();
          pairs_done_ += pairs;
          windows_done_ += windows;
          const bool knows_end = options_.expected_positions != 0 || options_.settings.reach == kWholeRegion;
          if (options_.report)
            options_.report(knows_end ? pairs_done_ / (expected_pairs_ + 1) : -1, windows_done_);
        };
      },
      0);
  pool_.deliver(kTasksPerWorker * std::max(kMinGpuWorkers, dispatcher_.threads()), 0);
}

std::vector<Key> Profiler::run(const WindowSearch& search) {
  if (search.queries.empty()) return {};
  return dispatcher_.gpu().run(
      [&](const cuda::Device& device) {
        return gpu_.get([&] { return cuda::make_window_searcher(device.fastest); }).search(search);
      },
      [&] { return cpu::CpuWindowSearcher().search(search); });
}

}  // namespace dnaperiod::profile
