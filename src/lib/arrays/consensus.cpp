// An array is aligned with its unit in short chunks, each at the phase that suits it. So a copy with a part
// missing, or an insertion, spoils one chunk and not those after it.
#include "lib/arrays/consensus.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <functional>
#include <limits>
#include <numeric>
#include <tuple>
#include <utility>
#include <vector>

namespace dnaperiod::arrays {
namespace {

/// Long enough to tell the monomers of a higher-order unit apart, and a whole number of edlib's words.
constexpr Position kChunk = 256;

/// How far indels may shift a chunk from where the one before it ended.
constexpr Position kDrift = 32;

/// A chunk with one edit more in this many positions than is usual may fit better at another phase.
constexpr Position kPositionsPerSurprise = 12;

/// A chunk with more edits than this is no copy, and has no vote.
constexpr double kMaxVoterEdits = 0.4;

/// A long array is judged by evenly spaced stretches: enough for this many positions, and for a clear
/// majority.
constexpr Position kVotingSample = 1 << 14;
constexpr Position kIdentitySample = 1 << 17;
constexpr Position kMinStretches = 24;

/// A consensus has nearly always settled after this many votes.
constexpr int kMaxRounds = 4;

/// The first draft is the best of this many copies, each judged by this many letters after its start.
constexpr Position kDraftTrials = 24;
constexpr Position kProbe = 64;

/// Copies differ in length by up to one part in this many.
constexpr Position kLengthDivisor = 16;

/// Stretches that each pass through all phases of the unit.
std::vector<std::string> sample(std::span<const Word> words, Range array, Position period,
                                Position positions) {
  const Position length = std::max(period, kChunk);
  const Position count = std::max(kMinStretches, positions / length);
  if (array.length() <= count * length) return {unpack(words, array)};
  std::vector<std::string> stretches;
  for (Position i = 0; i < count; ++i) {
    const Position start = array.start + i * (array.length() - length) / (count - 1);
    stretches.push_back(unpack(words, {start, start + length}));
  }
  return stretches;
}

Alignment align_near(std::string_view text, std::string_view unit, Position phase) {
  const Position period = std::ssize(unit);
  const Position start = ((phase - kDrift) % period + period) % period;
  Alignment alignment = align_within(text, unroll(unit, start, std::ssize(text) + 2 * kDrift));
  alignment.target = alignment.target.shifted(start);
  return alignment;
}

std::optional<Alignment> align_anywhere(std::string_view text, std::string_view unit, Position max_edits) {
  const auto end = end_within(text, unroll(unit, 0, std::ssize(unit) + std::ssize(text) + kDrift), max_edits);
  if (!end) return std::nullopt;
  return align_near(text, unit, *end - std::ssize(text));
}

using ChunkVisitor = std::function<void(std::string_view, const Alignment&)>;

/// Aligns all chunks, and returns their identity.
double align_chunks(std::span<const std::string> stretches, std::string_view unit,
                    const ChunkVisitor& visit) {
  Position edits = 0;
  Position columns = 0;
  for (const std::string_view stretch : stretches) {
    const Position count = (std::ssize(stretch) + kChunk - 1) / kChunk;
    Position phase = 0;
    for (Position i = 0; i < count; ++i) {
      const Position start = i * std::ssize(stretch) / count;
      const std::string_view chunk = stretch.substr(start, (i + 1) * std::ssize(stretch) / count - start);
      Alignment alignment = i == 0 ? align_to_unit(chunk, unit) : align_near(chunk, unit, phase);
      if (i > 0 && std::ssize(unit) > kDrift &&
          alignment.edits > std::ssize(chunk) * edits / columns + std::ssize(chunk) / kPositionsPerSurprise) {
        if (auto better = align_anywhere(chunk, unit, alignment.edits - 1)) alignment = std::move(*better);
      }
      phase = alignment.target.end;
      edits += alignment.edits;
      columns += std::ssize(alignment.steps);
      if (visit) visit(chunk, alignment);
    }
  }
  return 1 - static_cast<double>(edits) / static_cast<double>(columns);
}

/// The copy whose start recurs most faithfully, and most nearly one period later.
std::string draft_unit(std::span<const Word> words, Range array, Position period) {
  const Position probe = std::min(kProbe, array.length() - period);
  const Position slack = period / kLengthDivisor;
  const Position room = array.length() - period - probe;
  const Position trials = std::clamp<Position>(room / kProbe, 1, kDraftTrials);
  Range best{array.start, array.start + period};
  Position least = std::numeric_limits<Position>::max();
  for (Position i = 0; i < trials && least > 0; ++i) {
    const Position start = array.start + (2 * i + 1) * room / (2 * trials);
    const Range near{start + period - slack, std::min(array.end, start + period + probe + slack)};
    const std::string letters = unroll(unpack(words, {start, start + probe}), 0, probe);
    const Alignment again = align_within(letters, unpack(words, near));
    const Position misfit = std::abs(again.target.start - slack);
    // A probe of unrelated sequence finds some place too, with half of its positions edited.
    const Position cost = again.edits + std::min(misfit, kProbe / 8) + misfit * kProbe / 8 / (slack + 1);
    if (cost >= least) continue;
    least = cost;
    best = {start, near.start + again.target.start};
  }
  return unpack(words, best);
}

/// What the chunks have at each position of a unit.
class Ballot {
 public:
  explicit Ballot(std::string_view unit) : unit_(unit), columns_(unit.size()) {}

  void add(std::string_view chunk, const Alignment& alignment) {
    if (static_cast<double>(alignment.edits) > kMaxVoterEdits * static_cast<double>(chunk.size())) return;
    std::size_t phase = alignment.target.start % unit_.size();
    std::size_t inserted = 0;
    std::size_t next = 0;
    for (const Step step : alignment.steps) {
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

  /// Ties leave the unit as it is.
  std::string majority() {
    std::ranges::sort(insertions_, {},
                      [](const Insertion& i) { return std::tuple(i.first, i.second.size(), i.second); });
    std::string unit;
    for (std::size_t phase = 0; phase < unit_.size(); ++phase) {
      const Column& votes = columns_[phase];
      const std::size_t depth = std::accumulate(votes.begin(), votes.end(), std::size_t{0});
      const auto before = std::ranges::equal_range(insertions_, phase, {}, &Insertion::first);
      if (2 * before.size() > depth) unit += before[(before.size() - 1) / 2].second;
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

}  // namespace

Alignment align_to_unit(std::string_view text, std::string_view unit) {
  if (std::ssize(unit) <= kDrift) return align_near(text, unit, 0);
  return *align_anywhere(text, unit, -1);
}

Consensus find_consensus(std::span<const Word> words, Range array, Position period) {
  const std::vector<std::string> stretches = sample(words, array, period, kVotingSample);
  Consensus consensus{.unit = draft_unit(words, array, period)};
  for (int round = 0; round < kMaxRounds; ++round) {
    Ballot ballot(consensus.unit);
    consensus.identity = align_chunks(
        stretches, consensus.unit,
        [&](std::string_view chunk, const Alignment& alignment) { ballot.add(chunk, alignment); });
    const std::string majority = ballot.majority();
    if (majority.empty() || majority == consensus.unit) break;
    consensus.unit = majority;
  }
  consensus.unit.resize(primitive_root(consensus.unit).size());
  return consensus;
}

double measure_identity(std::span<const Word> words, Range array, std::string_view unit) {
  return align_chunks(sample(words, array, std::ssize(unit), kIdentitySample), unit, {});
}

}  // namespace dnaperiod::arrays
