#include "units/classes/cycle.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <numeric>
#include <set>

#include "units/classes/labeller.hpp"

namespace dnaperiod::units {
namespace {

using Word = std::vector<ClassNumber>;

constexpr std::size_t kSample = 12'000;
constexpr std::size_t kSampleStretch = 1500;
constexpr int kRounds = 4;
/// Classes outside the unit, and the copies that are tried as their seeds.
constexpr std::size_t kMostOthers = 64;
constexpr std::size_t kMostSeeds = 400;
constexpr std::size_t kLongestCycle = kMostClasses - kMostOthers;
/// A variant that defines the unit holds at least one in so many copies.
constexpr std::size_t kRarestVariant = 32;

/// A variant, and where each of its occurrences starts.
struct Variant {
  Word word;
  Members starts;
};

/// What lies from one copy of a class to the next.
std::map<Word, Members> words_from(ClassNumber first, Copies copies, const Labels& labels) {
  std::map<Word, Members> words;
  Word word;
  for (std::uint32_t i = 0; i < copies.size(); ++i) {
    if (i > 0 && copies[i].run != copies[i - 1].run) word.clear();
    if (labels[i].main == first) {
      if (!word.empty() && word.size() <= kLongestCycle)
        words[word].push_back(i - static_cast<std::uint32_t>(word.size()));
      word.assign(1, first);
    } else if (!word.empty()) {
      word.push_back(labels[i].main);
    }
  }
  return words;
}

/// Of the variants that are not rare, the one with most classes, less one for each that it repeats; then the
/// commonest.
Variant fullest_variant(Copies copies, const Labels& labels, std::size_t classes) {
  Variant best;
  std::pair<std::ptrdiff_t, std::size_t> best_rank;
  for (std::size_t first = 0; first < classes; ++first) {
    for (const auto& [word, starts] : words_from(static_cast<ClassNumber>(first), copies, labels)) {
      if (starts.size() < 2 || kRarestVariant * starts.size() * word.size() < copies.size()) continue;
      const std::pair rank(2 * std::ssize(std::set(word.begin(), word.end())) - std::ssize(word),
                           starts.size());
      if (rank <= best_rank) continue;
      best_rank = rank;
      best = {word, starts};
    }
  }
  return best;
}

/// From the nearest class, or the nearest that begins as one class and ends as another.
int distance_from_hybrids(const Symbols& symbols, std::span<const Symbols> classes) {
  std::vector<int> heads(symbols.size() + 1, INT32_MAX);
  std::vector<int> tails = heads;
  for (const Symbols& one : classes) {
    const int all = distance(symbols, one);
    int before = 0;
    for (std::size_t i = 0; i < heads.size(); ++i) {
      heads[i] = std::min(heads[i], before);
      tails[i] = std::min(tails[i], all - before);
      if (i < symbols.size()) before += int{differs(symbols[i], one[i])};
    }
  }
  std::ranges::transform(heads, tails, heads.begin(), std::plus());
  return std::ranges::min(heads);
}

/// Adds a class for each group of copies that no class fits. A copy in its expected place may be `leeway`
/// times as far from its class.
void add_other_classes(Copies copies, const Labels& labels, int leeway, Model& model) {
  Members strangers;
  for (std::uint32_t i = 0; i < copies.size(); ++i) {
    const int subtypes = is_in_place(copies, labels, model, i) ? leeway - 1 : 0;
    if (labels[i].distance >= model.far() + subtypes * model.subtype()) strangers.push_back(i);
  }
  std::vector<Members> groups;
  for (std::size_t seeds = 0; !strangers.empty() && seeds < kMostSeeds; ++seeds) {
    const std::uint32_t seed = strangers[seeds * 0x9E3779B1U % strangers.size()];
    const Symbols centre = vote(copies, {seed}, model.classes[labels[seed].main]);
    const auto near = std::stable_partition(strangers.begin(), strangers.end(), [&](std::uint32_t i) {
      return distance(copies[i].symbols, centre) >= model.far();
    });
    if (strangers.end() - near > 1) groups.emplace_back(near, strangers.end());
    strangers.erase(near, strangers.end());
  }
  std::ranges::stable_sort(groups, std::greater(), &Members::size);
  groups.resize(std::min(groups.size(), kMostOthers));
  for (const Members& group : groups) {
    Symbols centre = vote(copies, group, model.classes[labels[group.front()].main]);
    if (distance_from_hybrids(centre, model.classes) >= model.subtype())
      model.classes.push_back(std::move(centre));
  }
  model.previous.resize(model.classes.size(), kNoClass);
}

/// Each class of the unit becomes what its copies are where they stand in their expected place.
void vote_in_place(Copies copies, const Labels& labels, Model& model) {
  std::vector<Members> members(model.classes.size());
  for (std::uint32_t i = 0; i < copies.size(); ++i) {
    if (is_in_place(copies, labels, model, i)) members[labels[i].head].push_back(i);
  }
  for (std::size_t i = 0; i < model.cycle; ++i) model.classes[i] = vote(copies, members[i], model.classes[i]);
}

/// A variant's own copies vote for each of its places, so that two classes that were taken for one part.
std::vector<Symbols> classes_of(const Variant& variant, Copies copies, const Model& model) {
  std::vector<Symbols> classes;
  Members members = variant.starts;
  for (const ClassNumber number : variant.word) {
    classes.push_back(vote(copies, members, model.classes[number]));
    for (std::uint32_t& member : members) ++member;
  }
  return classes;
}

/// Cuts a unit that is several turns of a shorter one, in subtypes, to one turn.
void fold(Model& model) {
  const auto distances = [&](std::size_t shift) {
    std::size_t sum = 0;
    for (std::size_t i = 0; i < model.cycle; ++i)
      sum += distance(model.classes[i], model.classes[(i + shift) % model.cycle]);
    return sum;
  };
  for (std::size_t turn = 2; 2 * turn <= model.cycle; ++turn) {
    if (model.cycle % turn != 0 || distances(turn) >= model.cycle * model.subtype()) continue;
    if (3 * distances(turn) < distances(1))
      model.set_cycle({model.classes.begin(), model.classes.begin() + turn});
  }
}

/// Takes out the later of two classes that are all but the same, if many units lack what lies between them:
/// the unit was then a variant with a duplication.
void drop_duplicates(Copies copies, const Labels& labels, Model& model) {
  const std::size_t cycle = model.cycle;
  std::vector<std::size_t> skips(cycle);
  for (std::size_t i = 1; i < copies.size(); ++i) {
    if (copies[i - 1].run == copies[i].run)
      ++skips[(labels[i].tail + cycle - labels[i - 1].tail - 1) % cycle];
  }
  std::vector<Symbols> kept;
  for (std::size_t i = 0; i < cycle; ++i) {
    bool is_duplicate = false;
    for (std::size_t back = 1; back <= i && !is_duplicate; ++back) {
      is_duplicate = kRarestVariant * (skips[back] + skips[cycle - back]) * cycle >= 2 * copies.size() &&
                     3 * distance(model.classes[i], model.classes[i - back]) < model.subtype();
    }
    if (!is_duplicate) kept.push_back(model.classes[i]);
  }
  model.set_cycle(std::move(kept));
}

/// Whether most copies follow the one before as expected.
bool is_orderly(Copies copies, const Labels& labels, const Model& model) {
  std::size_t usual = 0;
  for (std::size_t i = 1; i < copies.size(); ++i)
    usual += std::size_t{labels[i].head < model.cycle && model.follows(labels[i - 1].tail, labels[i].head)};
  return model.cycle > 1 && 2 * usual >= copies.size();
}

/// Whether the classes spare a third of the edits that one consensus for all leaves.
bool are_distinct(Copies copies, const Labels& labels, const Symbols& consensus) {
  std::size_t with = 0;
  std::size_t without = 0;
  for (std::size_t i = 0; i < copies.size(); ++i) {
    with += labels[i].distance;
    without += distance(copies[i].symbols, consensus);
  }
  return 3 * with < 2 * without;
}

}  // namespace

std::optional<Model> learn_cycle(Copies copies, std::vector<Symbols> guess, const Symbols& consensus) {
  if (guess.size() < 2 || guess.size() > kLongestCycle) return std::nullopt;
  const std::vector<Copy> some = sample(copies, kSample, kSampleStretch);
  Model model;
  model.set_cycle(std::move(guess));
  Labels labels;
  const auto relabel = [&] {
    labels = label(some, model);
    model.noise = median_distance(labels);
  };
  labels = label_closely(some, model);
  model.noise = median_distance(labels);
  for (int round = 0; round < kRounds; ++round) {
    const std::size_t before = model.cycle;
    add_other_classes(some, labels, 1, model);
    if (model.classes.size() > before) relabel();
    const Variant variant = fullest_variant(some, labels, model.classes.size());
    model.classes.resize(variant.word.empty() ? before : model.classes.size());
    model.set_cycle(variant.word.empty() ? model.classes : classes_of(variant, some, model));
    fold(model);
    relabel();
    const std::size_t with_duplicates = model.cycle;
    drop_duplicates(some, labels, model);
    if (model.cycle != with_duplicates) relabel();
    vote_in_place(some, labels, model);
    labels = label_closely(some, model);
    if (model.cycle == before) break;
  }
  if (!is_orderly(some, labels, model) || !are_distinct(some, labels, consensus)) return std::nullopt;
  add_other_classes(some, labels, 2, model);
  if (model.classes.size() > model.cycle) learn_previous(some, label(some, model), model);
  return model;
}

Model order_classes(Copies copies, std::vector<Symbols> classes, std::vector<std::size_t>& sources) {
  const std::vector<Copy> some = sample(copies, kSample, kSampleStretch);
  Model plain{.classes = std::move(classes), .previous = {}};
  const Labels nearest_classes = label(some, plain);
  plain.noise = median_distance(nearest_classes);
  Word word = fullest_variant(some, nearest_classes, plain.classes.size()).word;
  std::rotate(word.begin(), std::ranges::min_element(word), word.end());

  sources.clear();
  Model model = plain;
  model.classes.clear();
  const auto take = [&](std::size_t number) {
    if (std::ranges::count(sources, number) != 0) return;
    sources.push_back(number);
    model.classes.push_back(plain.classes[number]);
  };
  for (const ClassNumber number : word) take(number);
  model.set_cycle(model.classes);
  for (std::size_t number = 0; number < plain.classes.size(); ++number) take(number);
  model.previous.resize(model.classes.size(), kNoClass);
  const Labels labels = label(some, model);
  if (is_orderly(some, labels, model)) {
    learn_previous(some, labels, model);
    return model;
  }
  std::iota(sources.begin(), sources.end(), 0);
  return plain;
}

}  // namespace dnaperiod::units
