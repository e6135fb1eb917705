// An array is aligned with its unit in short chunks, each at the phase that suits it. So a copy with a part
// missing, or an insertion, spoils one chunk and not those after it.
#include "arrays/consensus.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <tuple>
#include <utility>
#include <vector>

#include "arrays/unit_aligner.hpp"

namespace dnaperiod::arrays {
namespace {

/// A chunk may fit better at another phase if it has this many edits per position more than is usual. A slip
/// by one monomer can cost less, and last, so now and then a smaller excess over the best chunk is enough.
constexpr double kSurprise = 0.07;
constexpr double kSuspicion = 0.03;

/// That check costs as much as the unit is long, so it is made once in this many chunks, and once in a copy.
constexpr std::size_t kChunksPerCheck = 4;

/// A chunk with more edits than this is no copy, and has no vote.
constexpr double kMaxVoterEdits = 0.4;

/// A long array is judged by evenly spaced stretches: enough for this many positions, and for a clear
/// majority.
constexpr Position kVotingSample = 1 << 13;
constexpr Position kIdentitySample = 1 << 17;
constexpr Position kMinStretches = 20;

/// The time of an exact alignment grows with the square of its length, so longer arrays go in such pieces.
constexpr Position kExactLength = 1 << 12;

/// In each round, an insertion needs one vote in this many. The votes for a base that the draft lacks scatter
/// over the places nearby, so some rounds are generous; the next deletes it again if most copies lack it.
constexpr std::array<std::size_t, 4> kInsertionBars = {2, 3, 2, 2};

/// Stretches that each pass through all phases of the unit.
std::vector<std::string> sample(std::span<const Word> words, Range array, Position period,
                                Position positions) {
  const Position length = std::max(period, UnitAligner::kMaxChunk);
  const Position count = std::max(kMinStretches, positions / length);
  if (array.length() <= count * length) return {unpack(words, array)};
  std::vector<std::string> stretches;
  for (Position i = 0; i < count; ++i)
    stretches.push_back(unpack(words, spaced_stretch(array, length, i, count)));
  return stretches;
}

/// What the chunks have at each position of a unit.
class Ballot {
 public:
  explicit Ballot(std::string_view unit) : unit_(unit), columns_(unit.size()) {}

  void add(std::string_view chunk, std::size_t phase, std::span<const Step> steps) {
    std::size_t inserted = 0;
    std::size_t next = 0;
    for (const Step step : steps) {
      if (step == Step::kInsertion) {
        ++inserted;
        ++next;
        continue;
      }
      if (inserted != 0 && inserted != next)
        insertions_.emplace_back(phase, chunk.substr(next - inserted, inserted));
      inserted = 0;
      const std::size_t choice = step == Step::kDeletion ? kDeleted : kBases.find(chunk[next++]);
      if (choice != std::string_view::npos) ++columns_[phase][choice];
      if (++phase == unit_.size()) phase = 0;
    }
  }

  /// Ties leave the unit as it is. An insertion needs more than one vote, and more than one in `one_in`.
  std::string majority(std::size_t one_in) {
    std::ranges::sort(insertions_, {},
                      [](const Insertion& i) { return std::tuple(i.first, i.second.size(), i.second); });
    std::string unit;
    std::size_t next = 0;
    for (std::size_t phase = 0; phase < unit_.size(); ++phase) {
      const Column& votes = columns_[phase];
      const std::size_t depth = std::accumulate(votes.begin(), votes.end(), std::size_t{0});
      const std::size_t first = next;
      while (next < insertions_.size() && insertions_[next].first == phase) ++next;
      const std::size_t count = next - first;
      if (count > 1 && one_in * count > depth) unit += insertions_[first + (count - 1) / 2].second;
      if (2 * votes[kDeleted] > depth) continue;
      const auto* const most = std::max_element(votes.begin(), votes.begin() + kDeleted);
      const std::size_t own = kBases.find(unit_[phase]);
      unit += *most > (own == std::string_view::npos ? 0 : votes[own]) ? kBases[most - votes.begin()]
                                                                       : unit_[phase];
    }
    return unit;
  }

 private:
  static constexpr std::size_t kDeleted = kBases.size();
  using Column = std::array<std::size_t, kDeleted + 1>;
  using Insertion = std::pair<std::size_t, std::string_view>;  ///< the phase that it comes before

  std::string_view unit_;
  std::vector<Column> columns_;
  std::vector<Insertion> insertions_;
};

/// Aligns all chunks, and returns their edits per position. `ballot` may be null.
double align_chunks(std::span<const std::string> stretches, std::string_view unit, Ballot* ballot) {
  const UnitAligner aligner(unit);
  std::vector<Step> steps;
  std::vector<Step>* const wanted_steps = ballot != nullptr ? &steps : nullptr;
  Position edits = 0;
  Position positions = 0;
  double least = 1;
  const std::size_t chunks_per_check = std::max(kChunksPerCheck, unit.size() / UnitAligner::kMaxChunk);
  for (const std::string_view stretch : stretches) {
    const std::size_t count = ceil_div(stretch.size(), UnitAligner::kMaxChunk);
    Position phase = 0;
    for (std::size_t i = 0; i < count; ++i) {
      const std::size_t start = i * stretch.size() / count;
      const std::string_view chunk = stretch.substr(start, (i + 1) * stretch.size() / count - start);
      const Position length = std::ssize(chunk);
      if (i == 0) phase = aligner.find_start(chunk).position;
      Fit fit = aligner.align(chunk, phase, wanted_steps);
      const double divergence = ratio(fit.edits, length);
      if (i > 0 && (divergence > ratio(edits, positions) + kSurprise ||
                    (divergence > least + kSuspicion && i % chunks_per_check == 0))) {
        if (const auto other = aligner.find_start(chunk, fit.edits - 1)) {
          phase = other->position;
          fit = aligner.align(chunk, phase, wanted_steps);
        }
      }
      if (ballot != nullptr && ratio(fit.edits, length) <= kMaxVoterEdits) ballot->add(chunk, phase, steps);
      phase = fit.position;
      edits += fit.edits;
      positions += length;
      least = std::min(least, ratio(fit.edits, length));
    }
  }
  return ratio(edits, positions);
}

}  // namespace

Consensus find_consensus(std::span<const Word> words, Range array, std::string draft) {
  const std::vector<std::string> stretches = sample(words, array, std::ssize(draft), kVotingSample);
  Consensus best{.unit = draft};
  for (const std::size_t bar : kInsertionBars) {
    Ballot ballot(draft);
    const double divergence = align_chunks(stretches, draft, &ballot);
    if (divergence <= best.divergence) best = {draft, divergence};
    std::string majority = ballot.majority(bar);
    if (majority.empty() || majority == draft) break;
    draft = std::move(majority);
  }
  best.unit.resize(primitive_root(best.unit).size());
  return best;
}

double measure_divergence(std::span<const Word> words, Range array, std::string_view unit) {
  return align_chunks(sample(words, array, std::ssize(unit), kIdentitySample), unit, nullptr);
}

double measure_identity(std::span<const Word> words, Range array, std::string_view unit) {
  const auto pieces = static_cast<Position>(ceil_div(array.length(), kExactLength));
  const Position length = array.length() / pieces;
  const Position count = std::min(pieces, kIdentitySample / kExactLength);
  // Any phase, with room for deletions of a quarter of the length.
  const std::string repetition = unroll(unit, 0, std::ssize(unit) + length + length / 4);
  Position edits = 0;
  for (Position i = 0; i < count; ++i)
    edits += fit_within(unpack(words, spaced_stretch(array, length, i, count)), repetition).edits;
  return 1 - ratio(edits, count * length);
}

}  // namespace dnaperiod::arrays
