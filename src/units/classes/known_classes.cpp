#include "units/classes/known_classes.hpp"

#include <algorithm>
#include <cstdlib>

#include "units/classes/cycle.hpp"

namespace dnaperiod::units {
namespace {

constexpr std::size_t kSample = 6000;
/// Of a larger family, only the monomers that some copy of the sample is nearest to become classes.
constexpr std::size_t kFewClasses = 64;

}  // namespace

KnownClasses::KnownClasses(const Library& library, const Unit& consensus, arrays::Aligner& aligner)
    : consensus_(consensus.begin(), consensus.end()) {
  const Position slack = std::ssize(consensus) * Library::kMostPercent / 100;
  for (std::size_t number = 0; number < library.size(); ++number) {
    const Unit& codes = library.codes(number);
    if (std::abs(std::ssize(codes) - std::ssize(consensus)) > slack) continue;
    for (const bool is_reverse : {false, true}) {
      const Unit one = is_reverse ? arrays::reverse_complement(codes) : codes;
      Laid laid{number, is_reverse, std::ssize(one),
                Layout(Unit(one).append(one).append(one), consensus, aligner)};
      const std::optional<Copy> copy = middle_copy(laid, 0);
      if (!copy || 4 * distance(copy->symbols, consensus_) > 5 * slack) continue;
      laid_.push_back(std::move(laid));
      break;
    }
  }
}

/// The one that holds the middle of the text, if that is a whole turn.
std::optional<Copy> KnownClasses::middle_copy(Laid& laid, Position phase) {
  std::vector<Copy> copies;
  laid.thrice.cut(phase, 0, copies);
  for (const Copy& copy : copies) {
    if (2 * copy.range().end > 3 * laid.length && 4 * copy.range().length() > 3 * laid.length) return copy;
  }
  return std::nullopt;
}

std::vector<std::size_t> KnownClasses::count_uses(Copies copies, Position phase,
                                                  std::vector<Symbols>& classes) {
  for (Laid& laid : laid_) {
    const std::optional<Copy> copy = middle_copy(laid, phase);
    classes.push_back(copy ? Symbols(copy->symbols.begin(), copy->symbols.end())
                           : Symbols(consensus_.size(), kNothing));
  }
  std::vector<std::size_t> uses(laid_.size());
  for (const Copy& copy : sample(copies, kSample, 1)) ++uses[nearest(copy.symbols, classes).first];
  return uses;
}

Position KnownClasses::phase_for(Copies copies) {
  std::vector<Symbols> classes;
  const std::vector<std::size_t> uses = count_uses(copies, 0, classes);
  std::vector<std::size_t> votes(consensus_.size());
  for (std::size_t i = 0; i < laid_.size(); ++i) {
    const std::optional<Copy> copy = middle_copy(laid_[i], 0);
    for (std::size_t column = 0; copy && column < votes.size(); ++column) {
      if (copy->starts[column] % laid_[i].length == 0) votes[column] += uses[i];
    }
  }
  return std::ranges::max_element(votes) - votes.begin();
}

Model KnownClasses::model_for(Copies copies, Position phase, std::vector<Known>& known) {
  std::vector<Symbols> all;
  const std::vector<std::size_t> uses = count_uses(copies, phase, all);
  std::vector<Known> chosen;
  std::vector<Symbols> classes;
  for (std::size_t i = 0; i < laid_.size() && chosen.size() < kMostClasses; ++i) {
    const std::optional<Copy> copy = middle_copy(laid_[i], phase);
    if (!copy || (uses[i] == 0 && laid_.size() > kFewClasses)) continue;
    chosen.push_back({laid_[i].number, laid_[i].is_reverse, *copy});
    classes.push_back(std::move(all[i]));
  }
  known.clear();
  if (chosen.empty()) return {};
  std::vector<std::size_t> sources;
  Model model = order_classes(copies, std::move(classes), sources);
  for (const std::size_t source : sources) known.push_back(chosen[source]);
  return model;
}

}  // namespace dnaperiod::units
