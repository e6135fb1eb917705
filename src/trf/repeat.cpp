#include "trf/repeat.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <tuple>
#include <utility>

namespace dnaperiod::trf {
namespace {

/// What one copy has at one place of the pattern: a base or none, and the bases after it.
struct Column {
  Range inserted;
  Position base = -1;
};

/// The four bases in some order, without a search.
std::size_t slot_of(char base) { return static_cast<std::size_t>(base) >> 1 & 3; }
constexpr std::string_view kBySlot = "ACTG";

struct Ballot {
  std::array<int, 4> bases{};
  int gaps = 0;
  int copies = 0;
  std::array<int, 4> inserted{};  ///< the first base of each insertion after it
  int insertions = 0;
};

}  // namespace

Repeat describe(std::string_view text, Alignment alignment) {
  Repeat repeat;
  std::map<Position, Position> distances;
  auto usual = distances.emplace(alignment.size(), 0).first;
  const auto compare = [&](Position earlier, Position later) {
    const bool is_match = text[earlier] == text[later] && is_base(text[later]);
    ++(is_match ? repeat.matches : repeat.mismatches);
    if (is_match && usual->first != later - earlier) usual = distances.try_emplace(later - earlier).first;
    usual->second += Position{is_match};
  };
  std::vector<Column> columns(alignment.size());
  Position passed = 0;
  Position last_phase = 0;
  Column open;
  const auto close = [&] {
    const Column above = std::exchange(columns[last_phase], open);
    if (passed <= alignment.size()) return;
    if (above.base >= 0 && open.base >= 0) compare(above.base, open.base);
    const Position both = std::min(above.inserted.length(), open.inserted.length());
    for (Position i = 0; i < both; ++i) compare(above.inserted.start + i, open.inserted.start + i);
    repeat.indels += Position{(above.base < 0) != (open.base < 0)} + above.inserted.length() +
                     open.inserted.length() - 2 * both;
  };
  alignment.walk([&](Move move, Position position, Position phase) {
    if (move == Move::kInsertion) {
      ++open.inserted.end;
      return;
    }
    if (passed > 0) close();
    ++passed;
    last_phase = phase;
    const Position next = position + Position{move == Move::kPair};
    open = {{next, next}, move == Move::kPair ? position : -1};
  });
  close();
  repeat.period = std::ranges::max_element(distances, {}, [&](const auto& entry) {
                    return std::pair(entry.second, entry.first == alignment.size());
                  })->first;
  repeat.copies = static_cast<double>(passed) / static_cast<double>(alignment.size());
  repeat.alignment = std::move(alignment);
  return repeat;
}

std::optional<Draft> consensus(std::string_view text, const Alignment& alignment) {
  std::vector<Ballot> ballots(alignment.size());
  Position run = 0;
  std::tuple<Position, Position, Position> surest{0, alignment.tract.start, 0};  // length, end, phase there
  Move before = Move::kPair;
  alignment.walk([&](Move move, Position position, Position phase) {
    const char letter = move == Move::kDeletion ? '-' : text[position];
    run = move == Move::kPair && letter == alignment.pattern[phase] ? run + 1 : 0;
    if (run > std::get<0>(surest)) surest = {run, position, phase};
    if (move != Move::kInsertion) {
      ++ballots[phase].copies;
      ballots[phase].gaps += int{move == Move::kDeletion};
      ballots[phase].bases[slot_of(letter)] += int{is_base(letter)};
    } else if (before != Move::kInsertion) {
      Ballot& ballot = ballots[(phase == 0 ? alignment.size() : phase) - 1];
      ++ballot.insertions;
      ballot.inserted[slot_of(letter)] += int{is_base(letter)};
    }
    before = move;
  });
  const auto [length, end, end_phase] = surest;
  const Position first = arrays::wrapped(end_phase - length / 2, alignment.size());
  Draft draft{{}, end - length / 2};
  bool is_changed = false;
  for (Position i = 0; i < alignment.size(); ++i) {
    const Position phase = (first + i) % alignment.size();
    const Ballot& ballot = ballots[phase];
    const char own = alignment.pattern[phase];
    const auto* most = std::ranges::max_element(ballot.bases);
    const std::size_t known = draft.pattern.size();
    if (ballot.gaps <= *most)
      draft.pattern +=
          is_base(own) && ballot.bases[slot_of(own)] == *most ? own : kBySlot[most - ballot.bases.begin()];
    if (2 * ballot.insertions > ballot.copies)
      draft.pattern += kBySlot[std::ranges::max_element(ballot.inserted) - ballot.inserted.begin()];
    is_changed = is_changed || draft.pattern.size() != known + 1 || draft.pattern.back() != own;
  }
  return is_changed && !draft.pattern.empty() ? std::optional(draft) : std::nullopt;
}

void reduce(std::vector<Repeat>& repeats, bool keeps_redundant) {
  const auto key = [](const Repeat& one) {
    return std::tuple(one.tract().start, one.tract().end, one.period);
  };
  std::ranges::stable_sort(repeats, {},
                           [&](const Repeat& one) { return std::pair(key(one), -one.alignment.score); });
  repeats.erase(std::unique(repeats.begin(), repeats.end(),
                            [&](const Repeat& a, const Repeat& b) { return key(a) == key(b); }),
                repeats.end());
  if (keeps_redundant) return;
  const auto makes_redundant = [](const Repeat& better, const Repeat& other) {
    if (10 * better.tract().within(other.tract()).length() < 9 * other.tract().length()) return false;
    if (better.period == other.period) return better.alignment.score >= other.alignment.score;
    return other.period % better.period == 0 && 11 * better.alignment.score >= 10 * other.alignment.score;
  };
  std::vector<bool> is_gone(repeats.size());
  for (std::size_t i = 0; i < repeats.size(); ++i) {
    for (std::size_t j = i + 1;
         !is_gone[i] && j < repeats.size() && repeats[j].tract().start < repeats[i].tract().end; ++j) {
      if (is_gone[j]) continue;
      is_gone[j] = makes_redundant(repeats[i], repeats[j]);
      is_gone[i] = !is_gone[j] && makes_redundant(repeats[j], repeats[i]);
    }
  }
  std::vector<Repeat> kept;
  for (std::size_t i = 0; i < repeats.size(); ++i) {
    if (!is_gone[i]) kept.push_back(std::move(repeats[i]));
  }
  repeats = std::move(kept);
}

}  // namespace dnaperiod::trf
