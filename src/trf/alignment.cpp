// A row is one base of the text, and a lane one diagonal. The lanes are all phases of a short pattern, as a
// ring, or else a band that follows its best lane. A long run is traced and started anew now and then.
#include "trf/alignment.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

namespace dnaperiod::trf {
namespace {

/// Scores are held as their distance below the best of the row before.
constexpr Aligner::Score kLost = -20'000;
constexpr Position kMostCells = 1 << 23;
constexpr Position kMostRows = 1 << 15;
/// A run ends when it has lost all that it scored, or as much as so many matches and a third of what it
/// scored.
constexpr int kMostDrop = 40;

/// Indels at a tenth of the bases seldom take a copy further off its diagonal.
int radius(Position size) {
  return std::max(7, static_cast<int>(0.7 * std::sqrt(static_cast<double>(size))));
}

using Score = Aligner::Score;
constexpr int kVector = 8;
using Scores [[gnu::vector_size(kVector * sizeof(Score))]] = Score;
using Bytes [[gnu::vector_size(kVector)]] = std::uint8_t;
constexpr Scores kLanes{0, 1, 2, 3, 4, 5, 6, 7};

Scores each(int value) { return Scores{} + static_cast<Score>(value); }
Scores higher(Scores a, Scores b) { return a > b ? a : b; }

Scores load(const Score* first) {
  Scores scores;
  std::memcpy(&scores, first, sizeof scores);
  return scores;
}

/// In each lane, the highest of it and those before it. None may be negative.
Scores running_highest(Scores scores) {
  scores = higher(scores, __builtin_shufflevector(scores, Scores{}, 8, 0, 1, 2, 3, 4, 5, 6));
  scores = higher(scores, __builtin_shufflevector(scores, Scores{}, 8, 8, 0, 1, 2, 3, 4, 5));
  return higher(scores, __builtin_shufflevector(scores, Scores{}, 8, 8, 8, 8, 0, 1, 2, 3));
}

}  // namespace

/// `before` is the row before, from the lane that the first one follows, and its best score is `floor`.
Aligner::Cell Aligner::fill_row(char letter, const Score* letters, const Score* before, int floor,
                                Score* scores, Move* moves) const {
  const Scores indel = each(weights_.indel);
  const Scores ramp = kLanes * indel - kLost;
  Scores carried{};
  Scores highest = each(kLost);
  for (int lane = 0; lane < lanes_; lane += kVector) {
    const Scores gain = ((load(letters + lane) == each(letter)) & each(weights_.match + weights_.mismatch)) -
                        each(weights_.mismatch);
    const Scores paired = load(before + lane) + gain;
    const Scores inserted = load(before + lane + 1) - indel;
    const Scores direct = higher(higher(paired, inserted) - each(floor), each(kLost));
    const Scores reached = higher(running_highest(direct + ramp), carried);
    const Scores best = kLanes < each(lanes_ - lane) ? reached - ramp : each(kLost);
    const Scores move = best > direct ? each(static_cast<int>(Move::kDeletion))
                                      : (inserted > paired) & each(static_cast<int>(Move::kInsertion));
    const Bytes narrow = __builtin_convertvector(move, Bytes);
    std::memcpy(moves + lane, &narrow, sizeof narrow);
    std::memcpy(scores + lane, &best, sizeof best);
    carried = each(reached[kVector - 1] - kVector * weights_.indel);
    highest = higher(highest, best);
  }
  Cell best{0, 0, running_highest(highest - kLost)[kVector - 1] + kLost};
  while (scores[best.lane] != best.score) ++best.lane;
  int left = scores[lanes_ - 1];
  for (int lane = 0; is_ring_ && lane < lanes_ && (left -= weights_.indel) > scores[lane]; ++lane) {
    scores[lane] = static_cast<Score>(left);
    moves[lane] = Move::kDeletion;
  }
  scores[lanes_] = is_ring_ ? scores[0] : kLost;
  return best;
}

/// Appends the moves that lead to a cell, and returns the lane that they start in.
int Aligner::trace(Cell from, std::vector<Move>& moves) const {
  const std::size_t known = moves.size();
  while (from.row > 0) {
    const Move move = table_[(from.row - 1) * lanes_ + from.lane];
    moves.push_back(move);
    if (move == Move::kDeletion) {
      --from.lane;
    } else {
      from.lane += int{move == Move::kInsertion} + shifts_[--from.row];
    }
    if (is_ring_) from.lane += from.lane < 0 ? lanes_ : (from.lane == lanes_ ? -lanes_ : 0);
  }
  std::reverse(moves.begin() + static_cast<std::ptrdiff_t>(known), moves.end());
  return from.lane;
}

void Aligner::prepare(std::string_view pattern, bool is_exact) {
  const Position size = std::ssize(pattern);
  is_ring_ = is_exact || size <= 2 * radius(size) + 1;
  lanes_ = is_ring_ ? static_cast<int>(size) : 2 * radius(size) + 1;
  turns_.resize(size + lanes_ + kVector);
  for (Position i = 0; i < size; ++i) turns_[i] = is_base(pattern[i]) ? Score{pattern[i]} : Score{0};
  std::copy_n(turns_.begin(), lanes_, turns_.begin() + size);
}

/// Fills rows from a position of the run, and a phase of the pattern there.
Aligner::Stretch Aligner::fill(const Run& run, Position done, Position phase, std::int64_t credit) {
  const Position size = std::ssize(turns_) - lanes_ - kVector;
  const int middle = lanes_ / 2;
  const int stride = lanes_ + kVector + 2;
  rows_.assign(2 * stride, kLost);
  Score* before = &rows_[1];
  Score* scores = before + stride;
  std::fill_n(before, run.is_exact ? lanes_ : 0, 0);
  before[middle] = 0;
  before[lanes_] = is_ring_ ? before[0] : kLost;
  const Position rows =
      std::min(run.length - done, run.is_exact ? run.length : std::min(kMostRows, kMostCells / lanes_));
  Stretch stretch{{0, middle, 0}, phase, arrays::wrapped(phase - middle, size), false};
  phase = stretch.first_phase;
  shifts_.assign(1, 0);
  std::int64_t drop = 0;
  for (int row = 0, score = 0, floor = 0; row < rows; ++row) {
    if (std::ssize(table_) < Position{row + 1} * lanes_ + kVector)
      table_.resize(2 * (Position{row + 1} * lanes_ + kVector));
    const Cell best = fill_row(run.first[(done + row) * run.step], &turns_[phase], before + shifts_.back(),
                               floor, scores, &table_[Position{row} * lanes_]);
    floor = best.score;
    score += floor;
    if (score > stretch.best.score) {
      stretch.best = {row + 1, best.lane, score};
      stretch.best_phase = phase + 1 + best.lane;
    }
    if (row == 0 || score == stretch.best.score) drop = most_drop(credit + stretch.best.score);
    if (!run.is_exact && score <= stretch.best.score - drop) return stretch;
    shifts_.push_back(static_cast<std::int8_t>(is_ring_ ? 0 : std::clamp(best.lane - middle, -1, 1)));
    phase += 1 + shifts_.back();
    phase -= phase >= size ? size : 0;
    std::swap(before, scores);
  }
  stretch.goes_on = stretch.best.row > 0 && done + rows < run.length;
  return stretch;
}

std::int64_t Aligner::most_drop(std::int64_t scored) const {
  const std::int64_t usual = kMostDrop * weights_.match;
  // A start that is no repeat by itself may be given up for what follows it.
  const std::int64_t patience = scored < min_score_ ? weights_.mismatch + weights_.indel : 0;
  return std::min({scored + patience, usual + scored / 3, 20 * usual});
}

std::int64_t Aligner::extend(const Run& run, std::string_view pattern, std::vector<Move>& moves) {
  const Position size = std::ssize(pattern);
  // Matches at the start are part of a best alignment, and a draft's own copy is all matches.
  Position done = 0;
  Position phase = 0;
  for (; !run.is_exact && done < run.length && run.first[done * run.step] == pattern[phase] &&
         is_base(pattern[phase]);
       ++done)
    phase = phase + 1 == size ? 0 : phase + 1;
  // No deletion can come before the first row, so that gets the last of them.
  if (done > 0) phase = --done % size;
  moves.insert(moves.end(), done, Move::kPair);
  std::int64_t total = done * weights_.match;
  prepare(pattern, run.is_exact);
  for (bool goes_on = true; goes_on;) {
    const Stretch stretch = fill(run, done, phase, run.credit + total);
    first_phase_ = (stretch.first_phase + trace(stretch.best, moves)) % size;
    total += stretch.best.score;
    done += stretch.best.row;
    phase = stretch.best_phase;
    goes_on = stretch.goes_on;
  }
  return total;
}

Alignment Aligner::through(std::string_view text, Range bounds, const std::string& pattern, Position at) {
  const std::int64_t own_copy = std::ssize(pattern) * weights_.match;
  Alignment all;
  all.pattern.assign(pattern.rbegin(), pattern.rend());
  if (at > bounds.start)
    all.score = extend({&text[at - 1], -1, at - bounds.start, own_copy, false}, all.pattern, all.moves);
  std::ranges::reverse(all.moves);
  const auto bases = [&] { return std::ssize(all.moves) - std::ranges::count(all.moves, Move::kDeletion); };
  all.tract.start = at - bases();
  all.pattern = pattern;
  std::ranges::rotate(all.pattern, all.pattern.begin() + arrays::wrapped(-all.passed(), all.size()));
  all.score += extend({&text[at], 1, bounds.end - at, all.score, false}, pattern, all.moves);
  all.tract.end = all.tract.start + bases();
  trim(text, all);
  return all;
}

int Aligner::score_of(std::string_view text, const Alignment& alignment, Move move, Position position,
                      Position phase) const {
  if (move != Move::kPair) return -weights_.indel;
  return text[position] == alignment.pattern[phase] && is_base(text[position]) ? weights_.match
                                                                               : -weights_.mismatch;
}

/// Takes off a start that loses more than it gains.
void Aligner::trim(std::string_view text, Alignment& alignment) const {
  std::int64_t score = 0;
  std::int64_t least = 0;
  Position moves = 0;
  Position dropped = 0;
  Position start = alignment.tract.start;
  Position first_phase = 0;
  alignment.walk([&](Move move, Position position, Position phase) {
    if (score <= least) {
      least = score;
      dropped = moves;
      start = position;
      first_phase = phase;
    }
    score += score_of(text, alignment, move, position, phase);
    ++moves;
  });
  alignment.moves.erase(alignment.moves.begin(), alignment.moves.begin() + dropped);
  std::ranges::rotate(alignment.pattern, alignment.pattern.begin() + first_phase);
  alignment.tract.start = start;
  alignment.score = score - least;
}

void Aligner::perfect(std::string_view text, Alignment& alignment) {
  const Position length = alignment.tract.length();
  if (alignment.score == length * weights_.match || length * alignment.size() > 2 * kMostCells ||
      length > kMostRows)
    return;
  alignment.moves.clear();
  extend({&text[alignment.tract.start], 1, length, 0, true}, alignment.pattern, alignment.moves);
  std::ranges::rotate(alignment.pattern, alignment.pattern.begin() + first_phase_);
  alignment.tract.end = alignment.tract.start + std::ssize(alignment.moves) -
                        std::ranges::count(alignment.moves, Move::kDeletion);
  trim(text, alignment);
}

}  // namespace dnaperiod::trf
