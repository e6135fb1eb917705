// A row is one base of the text, and a lane one diagonal. Each lane's score is raised by a deletion for each
// lane before it, so that deletions are a running maximum. A block is the row that it starts from, and kRows
// more, which are filled without a branch. A long run is traced and started anew now and then.
#include "trf/band.hpp"

#include <algorithm>
#include <array>
#include <cstring>

namespace dnaperiod::trf {
namespace {

using Score = Band::Score;

constexpr int kRows = 8;
constexpr Position kMostRows = 1 << 15;
/// A block starts with its best score at this level, and 0 is out of reach.
constexpr int kLevel = 20'000;
/// A run ends when it has lost all that it scored, or as much as so many matches and a third of what it
/// scored.
constexpr int kMostDrop = 40;

/// Indels at a tenth of the bases seldom take a copy further off its diagonal than 0.7 times the root of its
/// length.
int lanes_for(Position size) { return size <= 130 ? 16 : (size <= 520 ? 32 : 64); }

constexpr int kVector = 8;
using Scores [[gnu::vector_size(kVector * sizeof(Score))]] = Score;
constexpr Scores kNumbers{0, 1, 2, 3, 4, 5, 6, 7};

Scores each(int value) { return Scores{} + static_cast<Score>(value); }
Scores higher(Scores a, Scores b) { return a > b ? a : b; }
void store(Scores scores, Score* first) { std::memcpy(first, &scores, sizeof scores); }

Scores load(const Score* first) {
  Scores scores;
  std::memcpy(&scores, first, sizeof scores);
  return scores;
}

/// Those lanes; number 8 is a zero.
template <int... kPicked>
Scores picked(Scores scores) {
#ifdef __clang__
  return __builtin_shufflevector(scores, Scores{}, kPicked...);
#else
  return __builtin_shuffle(scores, Scores{}, Scores{kPicked...});
#endif
}

/// In each lane, the highest of it and those before it. None stays negative.
Scores running_highest(Scores scores) {
  scores = higher(scores, picked<8, 0, 1, 2, 3, 4, 5, 6>(scores));
  scores = higher(scores, picked<8, 8, 0, 1, 2, 3, 4, 5>(scores));
  return higher(scores, picked<8, 8, 8, 8, 0, 1, 2, 3>(scores));
}

template <int kLanes>
struct Row {
  std::array<Scores, kLanes / kVector> parts{};

  void advance(const Score* letters, char letter, Weights weights) {
    Scores carried{};
#pragma GCC unroll 8
    for (std::size_t i = 0; i < kLanes / kVector; ++i) {
      const Scores gain =
          ((load(letters + i * kVector) == each(letter)) & each(weights.match + weights.mismatch)) -
          each(weights.mismatch);
      Scores above = picked<1, 2, 3, 4, 5, 6, 7, 8>(parts[i]);
      if (i + 1 < parts.size()) above |= picked<8, 8, 8, 8, 8, 8, 8, 0>(parts[i + 1]);
      parts[i] = running_highest(higher(parts[i] + gain, above - each(2 * weights.indel)));
      if (i > 0) parts[i] = higher(parts[i], carried);
      carried = picked<7, 7, 7, 7, 7, 7, 7, 7>(parts[i]);
    }
  }

  /// The highest plain score, and its first lane.
  std::pair<int, int> best(int indel) const {
    const auto numbers = [](std::size_t i) { return kNumbers + each(static_cast<int>(i) * kVector); };
    Scores top{};
    for (std::size_t i = 0; i < parts.size(); ++i) top = higher(top, parts[i] - numbers(i) * each(indel));
    top = picked<7, 7, 7, 7, 7, 7, 7, 7>(running_highest(top));
    Scores first{};
    for (std::size_t i = 0; i < parts.size(); ++i)
      first = higher(first, (parts[i] - numbers(i) * each(indel) == top) & (each(kLanes) - numbers(i)));
    return {int{top[0]}, kLanes - running_highest(first)[kVector - 1]};
  }
};

Move move_to(const Score* cell, int lane, int lanes, int gain, int indel) {
  if (*cell == cell[-lanes] + gain) return Move::kPair;
  const bool is_inserted = lane + 1 < lanes && *cell == cell[1 - lanes] - 2 * indel;
  return is_inserted || lane == 0 ? Move::kInsertion : Move::kDeletion;
}

}  // namespace

/// False if it has given up.
template <int kLanes>
bool Band::fill(const Run& run, Position size, Position phase, Cell& best) {
  constexpr int kMiddle = kLanes / 2;
  constexpr Position kCells = (kRows + 1) * Position{kLanes};
  const Weights weights = weights_;
  Row<kLanes> row;
  for (std::size_t i = row.parts.size() / 2; i < row.parts.size(); ++i)
    row.parts[i] = each(kLevel + kMiddle * weights.indel);
  Block block{arrays::wrapped(phase - kMiddle, size), 0, 0};
  blocks_.clear();
  best = {0, kMiddle, 0};
  for (Position done = 0; done < run.length; done += kRows) {
    const Position number = std::ssize(blocks_);
    blocks_.push_back(block);
    if (std::ssize(table_) < (number + 1) * kCells) table_.resize(2 * (number + 1) * kCells);
    Score* const cells = &table_[number * kCells];
    const Score* const letters = &turns_[block.phase];
    std::memcpy(cells, &row, sizeof row);
    Row<kLanes> tops;
    for (Position i = 0, rows = std::min<Position>(kRows, run.length - done); i < rows; ++i) {
      row.advance(letters + i, run.first[(done + i) * run.step], weights);
      for (std::size_t j = 0; j < row.parts.size(); ++j) {
        store(row.parts[j], cells + (i + 1) * kLanes + j * kVector);
        tops.parts[j] = higher(tops.parts[j], row.parts[j]);
      }
    }
    const auto [top, top_lane] = tops.best(weights.indel);
    if (block.base + top - kLevel > best.score) best = {number, top_lane, block.base + top - kLevel};
    const auto [last, lane] = row.best(weights.indel);
    block.base += last - kLevel;
    if (block.base <= best.score - most_drop(run.credit + best.score)) return false;
    block.shift = std::clamp(lane - kMiddle, -kRows, kRows);
    block.phase += kRows + block.shift;
    if (block.phase >= size)
      block.phase = static_cast<std::uint32_t>(block.phase) % static_cast<std::uint32_t>(size);
    if (block.shift != 0) {
      std::array<Score, kLanes + 2 * kRows> wide{};
      std::memcpy(&wide[kRows], &row, sizeof row);
      std::memcpy(row.parts.data(), &wide[kRows + block.shift], sizeof row);
    }
    for (Scores& part : row.parts)
      part = higher(part - each(last - kLevel + block.shift * weights.indel), Scores{});
  }
  return true;
}

std::int64_t Band::most_drop(std::int64_t scored) const {
  const std::int64_t usual = std::int64_t{kMostDrop} * weights_.match;
  // A start that is no repeat by itself may be given up for what follows it.
  const std::int64_t patience = scored < min_score_ ? weights_.mismatch + weights_.indel : 0;
  return std::min({scored + patience, usual + scored / 3, 20 * usual});
}

/// Adds the way to a cell.
void Band::trace(const Run& run, int lanes, Cell from, Extension& done, std::vector<Move>& moves) const {
  const Weights weights = weights_;
  const std::size_t known = moves.size();
  int lane = from.lane;
  int lowest = 0;
  for (Position number = from.block; number >= 0; --number) {
    const Block block = blocks_[number];
    const Score* const cells = &table_[number * (kRows + 1) * lanes];
    const auto score = [&](Position row) {
      return block.base + cells[row * lanes + lane] - kLevel - lane * weights.indel;
    };
    Position row = number == from.block ? 1 : kRows;
    while (number == from.block && score(row) != from.score) ++row;
    done.bases += row;
    done.passed += row;
    while (row > 0) {
      lowest = std::min(lowest, score(row));
      const bool is_match =
          turns_[block.phase + row - 1 + lane] == run.first[(number * kRows + row - 1) * run.step];
      const Move move = move_to(cells + row * lanes + lane, lane, lanes,
                                is_match ? weights.match : -weights.mismatch, weights.indel);
      const int aside = int{move == Move::kInsertion} - int{move == Move::kDeletion};
      lane += aside;
      done.passed -= aside;
      moves.push_back(move);
      row -= Position{move != Move::kDeletion};
    }
    lane = std::clamp(lane + block.shift, 0, lanes - 1);
  }
  const int deleted = std::max(0, lane - lanes / 2);
  moves.insert(moves.end(), deleted, Move::kDeletion);
  std::reverse(moves.begin() + static_cast<std::ptrdiff_t>(known), moves.end());
  done.passed += deleted;
  done.lowest = std::min(done.lowest, done.score + std::min(lowest, -deleted * weights.indel));
  done.score += from.score;
}

template <int kLanes>
Band::Extension Band::follow(Run run, Position size, Extension done, std::vector<Move>& moves) {
  for (bool goes_on = true; goes_on;) {
    const Run part{run.first + done.bases * run.step, run.step, std::min(kMostRows, run.length - done.bases),
                   run.credit + done.score};
    Cell best;
    goes_on = fill<kLanes>(part, size, done.passed, best) && done.bases + part.length < run.length;
    if (best.score == 0) break;
    trace(part, kLanes, best, done, moves);
  }
  return done;
}

Band::Extension Band::extend(Run run, std::string_view pattern, std::vector<Move>& moves) {
  const Position size = std::ssize(pattern);
  const int lanes = lanes_for(size);
  turns_.resize(size + lanes + kRows);
  for (Position i = 0; i < size; ++i) turns_[i] = is_base(pattern[i]) ? Score{pattern[i]} : Score{0};
  for (Position i = size; i < std::ssize(turns_); ++i) turns_[i] = turns_[i - size];
  // Matches at the start are part of a best alignment, and a draft's own copy is all matches.
  Position same = 0;
  for (Position phase = 0; same < run.length && run.first[same * run.step] == turns_[phase]; ++same)
    phase = phase + 1 == size ? 0 : phase + 1;
  moves.insert(moves.end(), same, Move::kPair);
  const Extension done{same * weights_.match, same * weights_.match, same, same};
  if (same == run.length) return done;
  if (lanes == 16) return follow<16>(run, size, done, moves);
  return lanes == 32 ? follow<32>(run, size, done, moves) : follow<64>(run, size, done, moves);
}

}  // namespace dnaperiod::trf
