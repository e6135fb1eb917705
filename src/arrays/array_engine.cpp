#include "arrays/array_engine.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "arrays/describer.hpp"

namespace dnaperiod {
namespace {

using arrays::Position;

/// A job is full when this much input has passed, wanted or not, or when it has this many pieces.
constexpr std::uint64_t kJobPositions = 1 << 18;
constexpr std::size_t kJobPieces = 2048;

/// Describing a large array takes as long as searching this many pieces, and should stall nobody.
constexpr std::size_t kJobsPerWorker = 16;
constexpr std::size_t kMaxOutstandingBytes = std::size_t{256} << 20;

}  // namespace

struct ArrayEngine::Job {
  struct Entry {
    std::size_t input;
    std::uint64_t record;
    std::string name;
    std::uint64_t region;  ///< its number in the run
    std::uint64_t region_start;
    bool is_last;
    arrays::SearchedPiece searched{};
    std::vector<arrays::Candidate> candidates{};
    std::vector<TandemArray> described{};
  };

  explicit Job(const KernelSettings& kernels) : batch(kernels) {}

  Batch batch;
  std::vector<Word> words;
  std::vector<Entry> entries;  ///< one for each segment
  bool on_gpu = false;
  std::size_t bytes = 0;
  Progress progress;
  InputPlace settled;
};

ArrayEngine::ArrayEngine(EngineOptions options, const ArraySettings& settings, ArraySink sink)
    : options_(std::move(options)),
      settings_(settings),
      sink_(std::move(sink)),
      grid_(settings),
      backends_(options_.backend, options_.threads, options_.warn, options_.gpu),
      cutter_(options_.layout, {.max_lag = 0, .reach = static_cast<std::uint32_t>(grid_.context)}),
      job_(std::make_shared<Job>(grid_.kernels)),
      collector_(settings),
      pool_(options_.threads == 1 ? 0 : options_.threads) {}

void ArrayEngine::read(SequenceSource& source) {
  while (const auto block = source.next()) {
    if (take_block_) take_block_(block);
    for (const Fragment& fragment : block->fragments) {
      read_.records += static_cast<std::uint64_t>(fragment.opens);
      read_.positions += fragment.length;
      arrived_ = {read_.records, fragment.position + fragment.length};
      cutter_.add(block, fragment);
      while (const auto piece = cutter_.next(grid_.piece)) add(*piece);
    }
    if (read_.positions - submitted_positions_ >= kJobPositions || block->fragments.size() >= kJobPieces)
      submit();
  }
  ++input_;
}

void ArrayEngine::finish() {
  submit();
  pool_.deliver_all();
  backends_.gpu().check_choice();
}

void ArrayEngine::add(const Piece& piece) {
  const auto [start, end] = piece.context;
  if (piece.is_first() && piece.is_last && end - start < settings_.min_length) return;
  regions_ += static_cast<std::uint64_t>(piece.is_first());

  Job& job = *job_;
  const std::size_t target = job.words.size() * kWordLength;
  job.batch.add(end - start, piece.own.start - start, piece.own.end - piece.own.start);
  job.words.resize(job.batch.words());
  cutter_.visit(piece, [&](const auto& block, std::size_t from, std::size_t count, std::size_t at) {
    copy_positions(block->sequence.words(), from, count, job.words, target + at);
  });
  job.entries.push_back(
      {input_, read_.records, std::string(piece.name), regions_, piece.region_start, piece.is_last});
  job.bytes += sizeof(Job::Entry) + piece.name.size() + words_for(end - start) * sizeof(Word);
  comparisons_ += static_cast<double>((piece.own.end - piece.own.start) * grid_.kernels.reach);
  if (job.bytes >= kJobPositions / kWordLength * sizeof(Word) || job.entries.size() >= kJobPieces) submit();
}

void ArrayEngine::submit() {
  // Most of the work is the host's on either back end, so it goes on while a GPU starts.
  backends_.forecast(comparisons_ / read_.share_of(options_.expected_positions), false);
  submitted_positions_ = read_.positions;

  const std::shared_ptr<Job> job = std::exchange(job_, std::make_shared<Job>(grid_.kernels));
  job->on_gpu = backends_.plan(grid_.kernels).on_gpu;
  job->progress = read_;
  job->settled = arrived_;
  if (!cutter_.slices().empty()) job->settled.position = cutter_.slices().front().position;

  const auto second_half = [this, job]() -> Delivery {
    describe(*job);
    return [this, job] { deliver(*job); };
  };
  const auto first_half = [this, job, second_half]() -> Delivery {
    search(*job);
    return [this, job, second_half] {
      collect(*job);
      pool_.submit(second_half, job->bytes);
    };
  };
  pool_.submit(first_half, job->bytes);
  pool_.deliver(kJobsPerWorker * options_.threads, kMaxOutstandingBytes);
}

void ArrayEngine::search(Job& job) {
  if (job.entries.empty()) return;
  const std::vector<Word> words = std::move(job.words);
  std::vector<TileMatch> tiles;
  {
    const FinishedBatch finished = backends_.run(
        job.batch, job.on_gpu, [&](std::span<Word> staged) { std::ranges::copy(words, staged.begin()); });
    tiles.assign(finished.counts.tiles.begin(), finished.counts.tiles.end());
  }
  for (std::size_t i = 0; i < job.entries.size(); ++i) {
    const Segment& segment = job.batch.segments()[i];
    job.entries[i].searched = arrays::search_piece(
        std::span(words).subspan(segment.first_word, segment.context_words()), segment.context_length,
        {segment.start, Position{segment.start} + segment.length},
        std::span(tiles).subspan(segment.first_tile, segment.tiles), settings_);
  }
}

void ArrayEngine::collect(Job& job) {
  for (Job::Entry& entry : job.entries) {
    entry.candidates = collector_.add(std::move(entry.searched), entry.is_last);
    for (const arrays::Candidate& candidate : entry.candidates)
      job.bytes += candidate.sequence.words().size_bytes();
    held_.reset();
    if (!entry.is_last) held_ = {entry.record, entry.region_start + collector_.settled()};
  }
  if (held_) job.settled = std::min(job.settled, *held_);
}

void ArrayEngine::describe(Job& job) const {
  arrays::Describer describer(settings_);
  for (Job::Entry& entry : job.entries) {
    for (const arrays::Candidate& candidate : std::exchange(entry.candidates, {}))
      describer.describe(candidate, entry.described);
  }
}

void ArrayEngine::deliver(Job& job) {
  std::vector<FoundArray> found;
  for (Job::Entry& entry : job.entries) {
    if (std::exchange(delivered_region_, entry.region) != entry.region) delivered_end_ = 0;
    for (TandemArray& array : entry.described) {
      if (!arrays::trim_to_follow(array, delivered_end_, settings_)) continue;
      delivered_end_ = array.end;
      array.start += entry.region_start;
      array.end += entry.region_start;
      found.push_back({entry.input, entry.record, entry.name, std::move(array)});
    }
  }
  sink_(found, job.settled);
  if (options_.report) options_.report(job.progress);
}

}  // namespace dnaperiod
