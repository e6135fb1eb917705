// A Viterbi pass with one state for each class, and one step for each column and each border between copies.
// The best score of each step is all that the way back needs.
#include "units/classes/labeller.hpp"

#include <algorithm>
#include <map>

#include "units/classes/column_steps.hpp"
#include "units/monomers/spelling.hpp"

namespace dnaperiod::units {
namespace {

/// A jump between copies costs so many edits, and more where the copies are noisy.
constexpr int kJump = 2;
constexpr int kDearestJump = 50;
/// A hybrid must fit better than a plain copy by so many edits.
constexpr int kHybrid = 4;
/// The consensus of so many copies has no chance edits, and needs fewer.
constexpr std::size_t kCommonJoint = 5;
constexpr int kCommonHybrid = 2;

class Labeller {
 public:
  explicit Labeller(const Model& model)
      : model_(model),
        states_(ceil_div(model.classes.size(), kStatesAtOnce) * kStatesAtOnce),
        between_(std::min(kJump + model.noise / 2, kDearestJump)),
        inside_(between_ + kHybrid),
        table_(states_ * model.columns(), -1) {
    for (std::size_t state = 0; state < model.classes.size(); ++state) {
      for (int i = 0; i < model.columns(); ++i) table_[i * states_ + state] = model.classes[state][i];
    }
  }

  /// Of neighbours.
  void label(Copies copies, std::span<Label> labels) {
    scores_.assign(states_, 0);
    bests_.assign(1, 0);
    for (const Copy& copy : copies) {
      cross_border(&copy == copies.data());
      const std::size_t border = bests_.size() - 1;
      bests_.resize(bests_.size() + copy.symbols.size());
      take_columns({table_.data(), scores_, inside_}, copy.symbols, &bests_[border]);
    }
    Place place{bests_.back() % kEdit, bests_.back() / kEdit};
    for (std::size_t i = copies.size(); i-- > 0;) labels[i] = go_back(copies[i], place);
  }

 private:
  struct Place {
    int state;
    int cost;
  };

  void cross_border(bool is_first) {
    before_ = scores_;
    for (std::size_t state = 0; state < states_; ++state) {
      const ClassNumber from = state < model_.previous.size() ? model_.previous[state] : kNoClass;
      const int cost = from == kNoClass ? between_ : before_[from] / kEdit - bests_.back() / kEdit;
      scores_[state] = static_cast<Score>((is_first ? 0 : std::min(cost, between_)) * kEdit + state);
    }
    bests_.push_back(std::ranges::min(scores_));
  }

  /// Undoes a step, whose own edit is already taken off.
  void step_back(Place& place, int jump, int usual_state) {
    bests_.pop_back();
    const Place best{bests_.back() % kEdit, bests_.back() / kEdit};
    place = place.cost >= jump || usual_state == kNoClass ? best : Place{usual_state, place.cost + best.cost};
  }

  Label go_back(const Copy& copy, Place& place) {
    Label label;
    label.tail = static_cast<ClassNumber>(place.state);
    int longest = 0;
    for (int i = model_.columns(), length = 0; i-- > 0;) {
      length = place.state == label.head ? length + 1 : 1;
      label.head = static_cast<ClassNumber>(place.state);
      if (length > longest) label.main = label.head;
      longest = std::max(longest, length);
      const int edit = int{differs(copy.symbols[i], model_.classes[label.head][i])};
      label.distance += edit;
      place.cost -= edit;
      step_back(place, inside_, place.state);
    }
    step_back(place, between_, model_.previous[place.state]);
    // A stranger can always be patched together from several classes.
    if (label.distance >= model_.far()) label.head = label.tail = label.main;
    if (!label.is_hybrid()) {
      label.main = label.head;
      label.distance = distance(copy.symbols, model_.classes[label.head]);
    }
    return label;
  }

  const Model& model_;
  std::size_t states_;  ///< with some to fill a vector, which match nothing
  int between_;
  int inside_;
  std::vector<Score> table_;  ///< by column, then by state
  std::vector<Score> scores_;
  std::vector<Score> before_;
  std::vector<Score> bests_;
};

/// The edits that a copy of `own` is spared if it starts, or else ends, as `other`.
int spared_as_hybrid(const Symbols& symbols, const Symbols& own, const Symbols& other, bool at_start) {
  int spared = 0;
  int most = 0;
  for (std::size_t n = 0; n < symbols.size(); ++n) {
    const std::size_t i = at_start ? n : symbols.size() - 1 - n;
    spared += int{symbols[i] != own[i]} - int{symbols[i] != other[i]};
    most = std::max(most, spared);
  }
  return most;
}

/// A joint near the border of a copy leaves too little trace in it. Where many copies have the same jump,
/// their consensus decides whether it lies just before that border or just after.
void place_common_joints(Copies copies, const Model& model, Labels& labels) {
  std::map<std::pair<ClassNumber, ClassNumber>, Members> jumps;
  for (std::uint32_t i = 1; i < copies.size(); ++i) {
    const ClassNumber from = labels[i - 1].tail;
    const ClassNumber to = labels[i].head;
    if (copies[i - 1].run == copies[i].run && std::max(from, to) < model.cycle && !model.follows(from, to) &&
        !labels[i - 1].is_hybrid() && !labels[i].is_hybrid())
      jumps[{from, to}].push_back(i);
  }
  for (const auto& [jump, after] : jumps) {
    if (after.size() < kCommonJoint) continue;
    Members before = after;
    for (std::uint32_t& i : before) --i;
    const Symbols& from = model.classes[jump.first];
    const Symbols& to = model.classes[jump.second];
    const auto head = static_cast<ClassNumber>((jump.first + 1U) % model.cycle);
    const ClassNumber tail = model.previous[jump.second];
    const int if_before = spared_as_hybrid(vote(copies, before, from), from, model.classes[tail], false);
    const int if_after = spared_as_hybrid(vote(copies, after, to), to, model.classes[head], true);
    if (std::max(if_before, if_after) < kCommonHybrid) continue;
    for (const std::uint32_t i : after)
      (if_before > if_after ? labels[i - 1].tail : labels[i].head) = if_before > if_after ? tail : head;
  }
}

}  // namespace

Labels label(Copies copies, const Model& model) {
  Labels labels(copies.size());
  if (model.previous.empty()) {
    std::ranges::transform(copies, labels.begin(), [&](const Copy& copy) {
      const auto [number, edits] = nearest(copy.symbols, model.classes);
      const auto only = static_cast<ClassNumber>(number);
      return Label{only, only, only, edits};
    });
    return labels;
  }
  Labeller labeller(model);
  for (std::size_t start = 0, end = 0; start < copies.size(); start = end) {
    while (end < copies.size() && copies[end].run == copies[start].run) ++end;
    labeller.label(copies.subspan(start, end - start), std::span(labels).subspan(start));
  }
  return labels;
}

Labels label_closely(Copies copies, const Model& model) {
  Labels labels = label(copies, model);
  if (model.cycle == 0) return labels;
  std::vector<Members> members(model.classes.size());
  for (std::uint32_t i = 0; i < copies.size(); ++i) members[labels[i].main].push_back(i);
  std::vector<Spelling> spellings;
  for (std::size_t i = 0; i < members.size(); ++i)
    spellings.emplace_back(copies, members[i], model.classes[i]);
  bool is_changed = false;
  for (std::size_t i = 0; i < copies.size(); ++i) {
    const Label& read = labels[i];
    const std::int64_t cost = read.distance + (read.is_hybrid() ? kJump + kHybrid : 0);
    if (cost <= kJump) continue;
    const auto [edits, closest] = std::min(std::pair(spellings[read.head].edits(copies[i], cost), read.head),
                                           std::pair(spellings[read.tail].edits(copies[i], cost), read.tail));
    if (edits >= cost) continue;
    spellings[closest].redraw(copies[i]);
    is_changed = true;
  }
  if (is_changed) labels = label(copies, model);
  place_common_joints(copies, model, labels);
  return labels;
}

bool is_in_place(Copies copies, const Labels& labels, const Model& model, std::size_t i) {
  const auto is_usual = [&](std::size_t after) {
    return after == 0 || after == copies.size() || copies[after - 1].run != copies[after].run ||
           model.follows(labels[after - 1].tail, labels[after].head);
  };
  return !labels[i].is_hybrid() && is_usual(i) && is_usual(i + 1);
}

void learn_previous(Copies copies, const Labels& labels, Model& model) {
  std::map<std::pair<ClassNumber, ClassNumber>, int> links;
  for (std::size_t i = 1; i < copies.size(); ++i) {
    if (copies[i - 1].run == copies[i].run) ++links[{labels[i - 1].tail, labels[i].head}];
  }
  model.previous.resize(model.classes.size(), kNoClass);
  std::vector<int> most(model.classes.size());
  for (const auto& [link, count] : links) {
    if (link.second < model.cycle || count <= most[link.second]) continue;
    most[link.second] = count;
    model.previous[link.second] = link.first;
  }
}

}  // namespace dnaperiod::units
