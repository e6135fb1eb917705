#include "trf/aligner.hpp"

#include <algorithm>

namespace dnaperiod::trf {
namespace {

constexpr Position kMostCells = 1 << 24;
constexpr Position kMostRows = 1 << 15;

/// Entry i + 1 of a row is the score after phase i of the pattern, and entry 0 is the last once more.
void fill_row(char letter, std::string_view pattern, Weights weights, const std::vector<int>& before,
              std::vector<int>& scores, std::vector<int>& reached, Move* __restrict moves) {
  const std::size_t size = pattern.size();
  const int match = is_base(letter) ? weights.match : -weights.mismatch;
  for (std::size_t i = 0; i < size; ++i) {
    const int paired = before[i] + (pattern[i] == letter ? match : -weights.mismatch);
    const int inserted = before[i + 1] - weights.indel;
    moves[i] = inserted > paired ? Move::kInsertion : Move::kPair;
    scores[i + 1] = std::max(paired, inserted);
  }
  int left = scores[size];
  for (std::size_t i = 0; i < size; ++i) reached[i] = left = std::max(left - weights.indel, scores[i + 1]);
  for (std::size_t i = 0; i < size; ++i) {
    moves[i] = reached[i] > scores[i + 1] ? Move::kDeletion : moves[i];
    scores[i + 1] = reached[i];
  }
  for (std::size_t i = 0; (left -= weights.indel) > scores[i + 1]; ++i) {
    scores[i + 1] = left;
    moves[i] = Move::kDeletion;
  }
  scores[0] = scores[size];
}

}  // namespace

Alignment Aligner::through(std::string_view text, Range bounds, const std::string& pattern, Position at) {
  const std::int64_t own_copy = std::ssize(pattern) * weights_.match;
  Alignment all;
  all.pattern.assign(pattern.rbegin(), pattern.rend());
  moves_.clear();
  Band::Extension left;
  if (at > bounds.start)
    left = band_.extend({&text[at - 1], -1, at - bounds.start, own_copy}, all.pattern, moves_);
  std::ranges::reverse(moves_);
  const Band::Extension right = band_.extend({&text[at], 1, bounds.end - at, left.score}, pattern, moves_);
  all.tract = {at - left.bases, at + right.bases};
  std::ranges::rotate_copy(pattern, pattern.begin() + arrays::wrapped(-left.passed, all.size()),
                           all.pattern.begin());
  all.moves = moves_;
  all.score = left.score + right.score;
  if (left.score + right.lowest <= 0) trim(text, all);
  return all;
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
    if (move != Move::kPair) {
      score -= weights_.indel;
    } else {
      score += text[position] == alignment.pattern[phase] && is_base(text[position]) ? weights_.match
                                                                                     : -weights_.mismatch;
    }
    ++moves;
  });
  alignment.moves.erase(alignment.moves.begin(), alignment.moves.begin() + dropped);
  alignment.rotate(first_phase);
  alignment.tract.start = start;
  alignment.score = score - least;
}

bool Aligner::perfect(std::string_view text, Alignment& alignment) {
  const Position length = alignment.tract.length();
  const Position size = alignment.size();
  if (alignment.score == length * weights_.match || length * size > kMostCells || length > kMostRows)
    return false;
  table_.resize(length * size);
  std::vector<int> before(size + 1);
  std::vector<int> scores(size + 1);
  std::vector<int> reached(size);
  int best = 0;
  Position rows = 0;
  Position phase = 0;
  for (Position row = 0; row < length; ++row) {
    fill_row(text[alignment.tract.start + row], alignment.pattern, weights_, before, scores, reached,
             &table_[row * size]);
    std::swap(before, scores);
    int top = 0;
    for (const int score : before) top = std::max(top, score);
    if (top <= best) continue;
    best = top;
    rows = row + 1;
    phase = std::find(before.begin() + 1, before.end(), top) - before.begin() - 1;
  }
  if (best <= alignment.score) return false;
  alignment.tract.end = alignment.tract.start + rows;
  alignment.moves.clear();
  while (rows > 0) {
    const Move move = alignment.moves.emplace_back(table_[(rows - 1) * size + phase]);
    rows -= Position{move != Move::kDeletion};
    if (move != Move::kInsertion) phase = (phase == 0 ? size : phase) - 1;
  }
  std::ranges::reverse(alignment.moves);
  alignment.rotate((phase + 1) % size);
  trim(text, alignment);
  return true;
}

}  // namespace dnaperiod::trf
