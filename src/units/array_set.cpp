#include "units/array_set.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "units/classes/cycle.hpp"
#include "units/classes/labeller.hpp"
#include "units/classes/starts.hpp"
#include "units/classes/variant_classes.hpp"

namespace dnaperiod::units {
namespace {

/// So many copies from the middle of an array decide whether it joins a set, and so many sets are tried.
constexpr std::size_t kTestedCopies = 48;
constexpr std::size_t kTestedSets = 8;

/// The middle `most` positions, or one more, on that strand.
Unit text_of(const ArrayText& source, bool is_reverse, std::size_t most = SIZE_MAX) {
  const std::size_t margin = (source.sequence.size() - std::min(most, source.sequence.size())) / 2;
  Unit codes = codes_of(source.sequence, {margin, source.sequence.size() - margin});
  return is_reverse ? arrays::reverse_complement(std::move(codes)) : codes;
}

/// An array's monomer. Where that reads the same on both strands, the array's own text picks the strand.
Oriented oriented_monomer(const ArrayText& source) {
  Oriented monomer = monomer_of(source.array);
  if (spelling(monomer.codes) == spelling(arrays::reverse_complement(monomer.codes)))
    monomer.is_reverse = text_of(source, true) < text_of(source, false);
  return monomer;
}

void drop_plain(std::vector<std::size_t>& numbers, std::span<const ArrayText> arrays,
                std::span<const Oriented> monomers, std::uint64_t least_mapped) {
  const auto has_order = [&](std::size_t i) { return arrays[i].array.period != arrays[i].array.monomer; };
  MonomerIndex ordered(Library::kMostPercent);
  for (const std::size_t i : numbers) {
    if (has_order(i)) ordered.add(monomers[i].codes);
  }
  std::erase_if(numbers, [&](std::size_t i) {
    return !has_order(i) && arrays[i].array.length() < least_mapped &&
           ordered.find(monomers[i].codes, kTestedSets).empty();
  });
}

}  // namespace

ArraySet::ArraySet(std::size_t number, const ArrayText& first, Oriented consensus, arrays::Aligner& aligner)
    : aligner_(aligner), consensus_(std::move(consensus.codes)) {
  add(number, first, consensus.is_reverse);
  cut(0);
  learn();
}

void ArraySet::add(std::size_t number, const ArrayText& other, bool is_reverse) {
  members_.push_back({number, &other, is_reverse, Layout(text_of(other, is_reverse), consensus_, aligner_)});
}

void ArraySet::cut(Position phase) {
  phase_ = phase;
  copies_.clear();
  for (std::uint32_t i = 0; i < members_.size(); ++i) members_[i].layout.cut(phase, i, copies_);
}

std::optional<int> ArraySet::misfit(const ArrayText& other, bool is_reverse) {
  Layout layout(text_of(other, is_reverse, kTestedCopies * consensus_.size()), consensus_, aligner_);
  std::vector<Copy> copies;
  layout.cut(phase_, 0, copies);
  if (copies.empty()) return std::nullopt;
  std::vector<int> distances;
  distances.reserve(copies.size());
  for (const Copy& copy : copies) distances.push_back(nearest(copy.symbols, model_.classes).second);
  std::ranges::sort(distances);
  // It may also have classes that the set lacks so far.
  const int typical = distances[distances.size() / 3];
  const int own = static_cast<int>((1 - other.array.identity) * model_.columns());
  const int expected = model_.cycle > 0 ? model_.noise : own;
  return typical < expected + model_.subtype() ? std::optional(typical) : std::nullopt;
}

/// The copies in one turn of an array's own unit.
std::vector<Symbols> ArraySet::classes_of_unit(const Member& member) {
  Unit unit = codes_of(member.source->array.consensus);
  unit = codes_of(spelling(member.is_reverse ? arrays::reverse_complement(unit) : unit));
  Layout layout(unit + unit + unit, consensus_, aligner_);
  std::vector<Copy> copies;
  layout.cut(phase_, 0, copies);
  const Unit from_phase = arrays::rotated(consensus_, phase_);
  std::vector<Symbols> classes;
  for (std::uint32_t i = 0; i < copies.size(); ++i) {
    if (copies[i].range().middle() / std::ssize(unit) == 1)
      classes.push_back(vote(copies, {i}, {from_phase.begin(), from_phase.end()}));
  }
  return classes;
}

void ArraySet::learn() {
  const Unit from_phase = arrays::rotated(consensus_, phase_);
  const Symbols consensus(from_phase.begin(), from_phase.end());
  const TandemArray& longest = members_.front().source->array;
  std::optional<Model> ordered;
  if (longest.period != longest.monomer)
    ordered = learn_cycle(copies_, classes_of_unit(members_.front()), consensus);
  model_ = ordered ? std::move(*ordered) : variant_classes(copies_, consensus);
}

void ArraySet::settle() {
  if (members_.size() > 1) {
    cut(0);
    learn();
  }
  const std::vector<Position> ends = members_.front().layout.end_columns();
  const Position phase = model_.cycle > 0 ? plainest_phase(copies_, label(copies_, model_), model_, ends)
                                          : plainest_phase(copies_, ends);
  if (phase == 0) return;
  cut(phase);
  learn();
}

std::vector<ArraySet> group_arrays(std::span<const ArrayText> arrays, const Settings& settings,
                                   arrays::Aligner& aligner) {
  std::vector<Oriented> monomers;
  for (const ArrayText& source : arrays) monomers.push_back(oriented_monomer(source));
  std::vector<std::size_t> order(arrays.size());
  std::iota(order.begin(), order.end(), 0);
  if (settings.skips_plain) drop_plain(order, arrays, monomers, settings.least_mapped);
  std::ranges::stable_sort(order, [&](std::size_t a, std::size_t b) {
    if (arrays[a].sequence.size() != arrays[b].sequence.size())
      return arrays[a].sequence.size() > arrays[b].sequence.size();
    return text_of(arrays[a], monomers[a].is_reverse) < text_of(arrays[b], monomers[b].is_reverse);
  });

  std::vector<ArraySet> sets;
  const Library* library = settings.library;
  MonomerIndex index(Library::kMostPercent);
  for (const std::size_t number : order) {
    Oriented& monomer = monomers[number];
    std::optional<std::tuple<int, std::size_t, bool>> best;
    for (const MonomerMatch& match : index.find(monomer.codes, kTestedSets)) {
      const auto misfit = sets[match.number].misfit(arrays[number], match.is_reverse != monomer.is_reverse);
      if (misfit && (!best || std::tuple(*misfit, match.number, match.is_reverse) < *best))
        best = {*misfit, match.number, match.is_reverse};
    }
    if (best) {
      sets[std::get<1>(*best)].add(number, arrays[number], std::get<2>(*best) != monomer.is_reverse);
      continue;
    }
    if (const auto known = library != nullptr ? library->closest(monomer.codes) : std::nullopt;
        known && known->is_reverse)
      monomer = {arrays::reverse_complement(monomer.codes), !monomer.is_reverse};
    index.add(monomer.codes);
    sets.emplace_back(number, arrays[number], std::move(monomer), aligner);
  }
  return sets;
}

}  // namespace dnaperiod::units
