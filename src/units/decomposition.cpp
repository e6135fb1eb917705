#include "units/decomposition.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <tuple>
#include <utility>

#include "units/array_set.hpp"
#include "units/classes/known_classes.hpp"
#include "units/classes/labeller.hpp"
#include "units/classes/starts.hpp"
#include "units/identity_map.hpp"
#include "units/monomers/spelling.hpp"
#include "units/names.hpp"

namespace dnaperiod::units {
namespace {

/// Turns one set's labels into rows.
class Describer {
 public:
  Describer(ArraySet& set, const Settings& settings, arrays::Aligner& aligner)
      : set_(set), settings_(settings) {
    if (settings.library != nullptr && settings.library->closest(set.consensus()))
      take_known_classes(aligner);
    if (known_.empty()) {
      set.settle();
      model_ = set.model();
    }
    labels_ = label_closely(set.copies(), model_);
    if (known_.empty() && model_.cycle > 0) first_ = surest_start(set.copies(), labels_, model_);
  }

  void describe(Decomposition& all) {
    described_.has_order = model_.cycle > 0;
    list_classes();
    const Copies copies = set_.copies();
    std::size_t start = 0;
    for (std::uint32_t run = 0; run < set_.members().size(); ++run) {
      std::size_t end = start;
      while (end < copies.size() && copies[end].run == run) ++end;
      const ArraySet::Member& member = set_.members()[run];
      DecomposedArray& array = all.arrays[member.number];
      array.set = all.sets.size();
      describe_array(member, start, end, array);
      start = end;
    }
    const std::vector<std::uint32_t> ranks = list_variants();
    for (const ArraySet::Member& member : set_.members()) {
      for (HigherUnit& unit : all.arrays[member.number].units) unit.variant = ranks[unit.variant];
    }
    all.sets.push_back(std::move(described_));
  }

 private:
  void take_known_classes(arrays::Aligner& aligner) {
    KnownClasses& library = library_.emplace(*settings_.library, set_.consensus(), aligner);
    if (library.empty()) return;
    set_.cut(0);
    const Position phase = library.phase_for(set_.copies());
    set_.cut(phase);
    model_ = library.model_for(set_.copies(), phase, known_);
    if (known_.empty()) set_.cut(0);
  }

  /// Plain classes by number, then hybrids.
  void list_classes() {
    std::vector<std::size_t> numbers = number_classes(model_, first_, labels_);
    for (std::size_t i = 0; i < known_.size(); ++i) numbers[i] = known_[i].number;
    const auto name = [&](ClassNumber i) {
      return known_.empty() ? std::to_string(numbers[i]) : settings_.library->name(numbers[i]);
    };
    std::map<std::tuple<bool, std::size_t, std::size_t>, Members> classes;
    for (std::uint32_t i = 0; i < labels_.size(); ++i)
      classes[{labels_[i].is_hybrid(), numbers[labels_[i].head], numbers[labels_[i].tail]}].push_back(i);
    class_of_.resize(labels_.size());
    for (const auto& [key, members] : classes) {
      for (const std::uint32_t i : members) class_of_[i] = static_cast<std::uint32_t>(spellings_.size());
      const Label& label = labels_[members.front()];
      MonomerClass& listed = described_.classes.emplace_back();
      listed.name = label.is_hybrid() ? hybrid_name(name(label.head), name(label.tail)) : name(label.head);
      listed.count = members.size();
      listed.is_known = !known_.empty() && !label.is_hybrid();
      if (listed.is_known) {
        spellings_.emplace_back(known_[label.head].copy);
        listed.is_reverse = known_[label.head].is_reverse;
        listed.consensus = letters_of(settings_.library->codes(numbers[label.head]));
      } else {
        spellings_.emplace_back(set_.copies(), members,
                                vote(set_.copies(), members, model_.classes[label.main]));
        listed.consensus = letters_of(spellings_.back().codes());
      }
    }
  }

  /// Whether a unit ends before copy `i`, which is not its array's first.
  bool is_border(std::size_t i) const {
    return model_.cycle == 0 || labels_[i].head == first_ || labels_[i - 1].tail == model_.previous[first_] ||
           set_.copies()[i - 1].range().end != set_.copies()[i].range().start;
  }

  void describe_array(const ArraySet::Member& member, std::size_t start, std::size_t end,
                      DecomposedArray& array) {
    array.is_reverse = member.is_reverse;
    const auto place = [&](Position from, Position to) {
      const std::uint64_t origin = member.source->array.start;
      const std::uint64_t last = origin + member.source->sequence.size();
      return member.is_reverse ? Interval{last - to, last - from} : Interval{origin + from, origin + to};
    };
    const Copies copies = set_.copies();
    for (std::size_t i = start, first = start; i < end; ++i) {
      const double identity =
          settings_.wants_identities ? spellings_[class_of_[i]].identity(copies[i]) : kMissing;
      array.monomers.push_back(
          {place(copies[i].range().start, copies[i].range().end), class_of_[i], identity});
      if (i + 1 < end && !is_border(i + 1)) continue;
      const Interval of_unit = place(copies[first].range().start, copies[i].range().end);
      array.units.push_back({of_unit, count_variant(first, i + 1, of_unit.length())});
      first = i + 1;
    }
    if (member.is_reverse) {
      std::ranges::reverse(array.monomers);
      std::ranges::reverse(array.units);
    }
    if (member.source->array.length() < settings_.least_mapped) return;
    std::vector<Copy> own(copies.begin() + start, copies.begin() + end);
    Labels labels(labels_.begin() + start, labels_.begin() + end);
    if (member.is_reverse) {
      std::ranges::reverse(own);
      std::ranges::reverse(labels);
    }
    array.map = identity_map(own, labels, array.monomers, model_);
  }

  std::uint32_t count_variant(std::size_t first, std::size_t end, std::uint64_t bases) {
    word_.assign(class_of_.begin() + first, class_of_.begin() + end);
    const auto [entry, is_new] = variants_.try_emplace(word_, static_cast<std::uint32_t>(variants_.size()));
    if (is_new) {
      std::vector<std::string_view> names;
      for (const std::uint32_t number : word_) names.emplace_back(described_.classes[number].name);
      described_.variants.push_back({variant_name(names), static_cast<std::uint32_t>(word_.size())});
    }
    ++described_.variants[entry->second].count;
    described_.variants[entry->second].bases += bases;
    return entry->second;
  }

  /// Sorts them, and returns the new place of each.
  std::vector<std::uint32_t> list_variants() {
    std::vector<std::uint32_t> order;
    for (const auto& [word, number] : variants_) order.push_back(number);
    std::ranges::stable_sort(order, std::greater(),
                             [&](std::uint32_t i) { return described_.variants[i].count; });
    std::vector<std::uint32_t> ranks(order.size());
    std::vector<Variant> sorted;
    for (const std::uint32_t number : order) {
      ranks[number] = static_cast<std::uint32_t>(sorted.size());
      sorted.push_back(std::move(described_.variants[number]));
    }
    described_.variants = std::move(sorted);
    return ranks;
  }

  ArraySet& set_;
  const Settings& settings_;
  std::optional<KnownClasses> library_;
  std::vector<KnownClasses::Known> known_;  ///< by class of the model; empty without a library
  Model model_;
  Labels labels_;
  ClassNumber first_ = 0;

  ClassSet described_;
  std::vector<Spelling> spellings_;
  std::vector<std::uint32_t> class_of_;  ///< by copy
  std::map<std::vector<std::uint32_t>, std::uint32_t> variants_;
  std::vector<std::uint32_t> word_;
};

}  // namespace

Decomposition decompose(std::span<const ArrayText> arrays, const Settings& settings) {
  arrays::Aligner aligner;
  Decomposition all;
  all.arrays.resize(arrays.size());
  for (ArraySet& set : group_arrays(arrays, settings, aligner))
    Describer(set, settings, aligner).describe(all);
  return all;
}

}  // namespace dnaperiod::units
