#include "profile/profiler.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "cuda/profile/profile_backends.hpp"
#include "profile/cpu_window_search.hpp"
#include "simd/instruction_sets.hpp"

namespace dnaperiod::profile {
namespace {

constexpr BatchLimits kCpuLimits{.pairs = 4e8, .bytes = 2e6};
constexpr BatchLimits kGpuLimits{.pairs = 1e12, .bytes = 8e6};
/// So many windows share each look at the target, however many pairs they make.
constexpr double kLeastWindows = 128;
/// However far apart the windows are, a piece stays small.
constexpr double kLongestPiece = 1 << 22;

/// A query, its match and its row, but for bases and names.
constexpr std::size_t kWindowBytes = 100;

/// Pairs of one-word windows in a second: on an H100, and on the CPU for each of its comparisons.
constexpr double kTensorPairsPerSecond = 1.2e13;
constexpr double kPopcPairsPerSecond = 5e11;
constexpr double kPairsPerComparison = 0.025;

/// Offsets in a join count from before the reference, so that the nearest of equals is the first.
constexpr std::int64_t kJoinCentre = -1;

/// From the first window that starts among a piece's own positions to past the start of the last.
Interval window_starts(const Piece& piece, const Settings& settings) {
  const std::uint64_t first =
      piece.region_start + ceil_div(piece.own.start - piece.region_start, settings.step) * settings.step;
  const std::uint64_t end =
      std::min(piece.own.end, std::max(piece.context.end + 1, settings.window) - settings.window);
  return {first, std::max(first, end)};
}

std::shared_ptr<const Target> contexts_of(const PieceBatch& batch) {
  auto target = std::make_shared<Target>();
  for (std::size_t i = 0; i < batch.pieces().size(); ++i) {
    const auto start = static_cast<std::int64_t>(target->size);
    batch.visit(i, batch.pieces()[i].context,
                [&](std::span<const Word> words, std::size_t from, std::size_t count) {
                  target->append(words, from, count);
                });
    target->allow({start, static_cast<std::int64_t>(target->size)});
  }
  return target;
}

/// `start` and `context` are positions in the target.
Query query_at(const Settings& settings, std::int64_t start, Range context) {
  if (settings.reference) return {kJoinCentre, {}, settings.reference->windows()};
  const Range inside{context.first, context.end - static_cast<std::int64_t>(settings.window) + 1};
  const auto reach = static_cast<std::int64_t>(settings.reach);
  const auto least = static_cast<std::int64_t>(settings.min_offset);
  return {start, inside.within({start - reach, start - least + 1}),
          inside.within({start + least, start + reach + 1})};
}

/// Adds the window at `start` of `sequence` to the search, unless it has a non-base or no candidate.
bool add_query(WindowSearch& search, const Settings& settings, const Target& sequence, std::int64_t start,
               Range context) {
  const Query query = query_at(settings, start, context);
  if (query.before.size() + query.after.size() == 0) return false;
  std::array<Word, words_for(kMaxWindow)> buffer;
  const std::span forward(buffer.data(), words_for(settings.window));
  copy_positions(sequence.words, start, settings.window, forward, 0);
  std::size_t bases = 0;
  for (const Word& word : forward) bases += std::popcount(word.valid);
  if (bases < settings.window) return false;

  search.queries.push_back(query);
  search.bases.insert(search.bases.end(), forward.begin(), forward.end());
  if (!settings.both_strands) return true;
  search.queries.push_back(query);
  search.bases.resize(search.bases.size() + forward.size());
  reverse_complement(forward, settings.window, std::span(search.bases).last(forward.size()));
  return true;
}

}  // namespace

Needs Profiler::needs() const {
  const std::uint64_t reach = settings_.reference ? 0 : settings_.reach;
  return {.context = {reach, reach + settings_.window}, .may_take_long = true};
}

void Profiler::plan(const cuda::Device* gpu) { limits_ = gpu == nullptr ? kCpuLimits : kGpuLimits; }

/// Counted once for each strand and each word.
double Profiler::pairs_of_window(std::uint64_t context_length) const {
  const std::uint64_t starts = settings_.reference ? settings_.reference->windows().size()
                                                   : std::min(2 * settings_.reach, context_length);
  return static_cast<double>(starts) *
         static_cast<double>(words_for(settings_.window) * (settings_.both_strands ? 2 : 1));
}

std::size_t Profiler::bytes_of_window(std::string_view name) const {
  const std::size_t match_name = settings_.reference ? settings_.reference->longest_name() : name.size();
  return kWindowBytes + words_for(settings_.window) * sizeof(Word) + name.size() + match_name;
}

double Profiler::load_of_window(std::string_view name, std::uint64_t context_length) const {
  return std::max(std::min(pairs_of_window(context_length) / limits_.pairs, 1 / kLeastWindows),
                  static_cast<double>(bytes_of_window(name)) / limits_.bytes);
}

std::uint64_t Profiler::piece_length(std::string_view name, std::uint64_t region_length) const {
  const double length = static_cast<double>(settings_.step) / load_of_window(name, region_length);
  return words_for(static_cast<std::size_t>(std::clamp(length, 1.0, kLongestPiece))) * kWordLength;
}

Cost Profiler::cost(const Piece& piece) const {
  static const double cpu_pairs_per_second = kPairsPerComparison * cpu::comparisons_per_second();
  const std::uint64_t count = ceil_div(window_starts(piece, settings_).length(), settings_.step);
  const auto windows = static_cast<double>(count);
  const double pairs = windows * pairs_of_window(piece.context.length());
  // A piece with no window may still get a row.
  return {.load = windows * load_of_window(piece.name, piece.context.length()) +
                  static_cast<double>(bytes_of_window(piece.name)) / limits_.bytes,
          .bytes = (count + 1) * bytes_of_window(piece.name),
          .seconds = {.cpu = pairs / cpu_pairs_per_second,
                      .popc = pairs / kPopcPairsPerSecond,
                      .tensor = pairs / kTensorPairsPerSecond}};
}

ProfileJob::ProfileJob(Profiler& profiler, const PieceBatch& batch) : profiler_(profiler) {
  if (!batch.is_part() || !profiler.settings_.searches_whole_regions()) return;
  const Piece& piece = batch.pieces().front();
  if (piece.is_first()) profiler.long_region_ = contexts_of(batch);
  sequence_ = piece.is_last ? std::move(profiler.long_region_) : profiler.long_region_;
}

void ProfileJob::compute(const PieceBatch& batch) {
  const Settings& settings = profiler_.settings_;
  const std::shared_ptr<const Target> sequence = sequence_ ? std::move(sequence_) : contexts_of(batch);
  WindowSearch search;
  search.target = settings.reference ? settings.reference->target() : sequence;
  search.window = static_cast<std::uint32_t>(settings.window);
  Range context;
  for (const Piece& piece : batch.pieces()) {
    context = {context.end, context.end + static_cast<std::int64_t>(piece.context.length())};
    const Interval starts = window_starts(piece, settings);
    Windows& windows = windows_.emplace_back();
    windows.first = starts.start;
    windows.matches.resize(ceil_div(starts.length(), settings.step));
    for (std::size_t i = 0; i < windows.matches.size(); ++i) {
      const auto offset = static_cast<std::int64_t>(starts.start + i * settings.step - piece.context.start);
      if (add_query(search, settings, *sequence, context.first + offset, context))
        windows.matches[i].equal = 0;
    }
  }
  if (search.queries.empty()) return;

  const auto with_gpu = [&](const cuda::Device& device) {
    return profiler_.gpu_searcher_.get([&] { return cuda::make_window_searcher(device.fastest); })
        .search(search);
  };
  take_matches(profiler_.gpu_.run(with_gpu, [&] { return cpu::CpuWindowSearcher().search(search); }));
}

void ProfileJob::take_matches(std::span<const Key> keys) {
  const Settings& settings = profiler_.settings_;
  const std::size_t strands = settings.both_strands ? 2 : 1;
  for (Windows& windows : windows_) {
    for (std::size_t i = 0; i < windows.matches.size(); ++i) {
      Match& match = windows.matches[i];
      if (!match.scored()) continue;
      match.is_reverse = equal_in(keys[strands - 1]) > equal_in(keys[0]);
      const Key key = keys[match.is_reverse ? 1 : 0];
      keys = keys.subspan(strands);
      match.equal = static_cast<std::int16_t>(equal_in(key));
      if (settings.reference) {
        const std::int64_t position = kJoinCentre + offset_in(key);
        match.record = static_cast<std::uint32_t>(settings.reference->record_at(position));
        match.start = position - settings.reference->start_of(match.record);
      } else {
        match.start = windows.first + i * settings.step + offset_in(key);
      }
    }
  }
}

}  // namespace dnaperiod::profile
