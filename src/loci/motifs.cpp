#include "loci/motifs.hpp"

#include <algorithm>
#include <map>

#include "units/monomers/monomer.hpp"

namespace dnaperiod::loci {
namespace {

using arrays::Bits;

/// The motifs of other reads that a read may take.
constexpr std::size_t kMostShared = 4;
/// What an edit costs, beside the bits that name a motif.
constexpr Bits kEditCost = 6 * arrays::kBit;
/// A tract that is less like any motif has none.
constexpr double kLeastIdentity = 0.65;
/// The repeat of an open tract goes on across so many other bases.
constexpr Position kLongestBreak = 30;
/// Up to this length, a tract may be too short for the engine.
constexpr Position kShortTract = 60;
/// A longer tract is judged by so many cells of its alignment.
constexpr Position kMostCells = 1 << 22;

/// The edits in each base that turn a text into repetitions of a motif.
double edit_rate(std::string_view text, const std::string& motif) {
  text = text.substr(0, std::max(kMostCells / motif.size(), motif.size()));
  const std::size_t size = motif.size();
  const std::string twice = motif + motif;
  if (text.size() >= size && text.substr(size) == text.substr(0, text.size() - size) &&
      twice.find(text.substr(0, size)) != std::string::npos)
    return 0;
  std::vector<int> before(size);
  std::vector<int> row(size);
  for (const char letter : text) {
    int left = INT32_MAX - 1;
    int diagonal = before.back();
    for (std::size_t i = 0; i < size; ++i) {
      row[i] = left = std::min({diagonal + int{letter != motif[i]}, before[i] + 1, left + 1});
      diagonal = before[i];
    }
    for (std::size_t i = 0; i < size && ++left < row[i]; ++i) row[i] = left;
    std::swap(before, row);
  }
  return fraction(std::ranges::min(before), text.size());
}

/// The first copy at the shortest lag at which a text is all but like itself.
std::string plain_unit(const std::string& text) {
  for (std::size_t lag = 1; 2 * lag <= text.size(); ++lag) {
    std::size_t unequal = 0;
    for (std::size_t i = lag; i < text.size(); ++i) unequal += std::size_t{text[i] != text[i - lag]};
    if (10 * unequal <= text.size() - lag) return text.substr(0, lag);
  }
  return "";
}

/// The rotation with which a text starts, as far as its first exact copy tells.
std::string in_phase(const std::string& motif, std::string_view text) {
  const std::string twice = motif + motif;
  for (std::size_t at = 0; at + motif.size() <= text.size() && at < kShortTract; ++at) {
    const std::size_t phase = twice.find(text.substr(at, motif.size()));
    if (phase != std::string::npos)
      return twice.substr((phase + motif.size() - at % motif.size()) % motif.size(), motif.size());
  }
  return motif;
}

struct Motif {
  std::string letters;
  Position votes = 0;
};

/// The motifs of a locus, by their first rotation.
class Ballot {
 public:
  const Motif* add(const std::string& letters, std::string_view text) {
    if (letters.empty()) return nullptr;
    Motif& motif = motifs_[spelling(units::codes_of(letters))];
    if (motif.votes++ == 0) motif.letters = in_phase(letters, text);
    ++votes_;
    if (std::ranges::count(leaders_, &motif) == 0) leaders_.push_back(&motif);
    std::ranges::stable_sort(leaders_, std::greater(), &Motif::votes);
    leaders_.resize(std::min(leaders_.size(), kMostShared));
    return &motif;
  }

  /// One from which the text has under half an edit in a copy, so that its own consensus can be no other.
  const Motif* sure_of(std::string_view text) const {
    const auto found = std::ranges::find_if(leaders_, [&](const Motif* motif) {
      const double rate = edit_rate(text, motif->letters);
      return text.size() >= 2 * motif->letters.size() && rate < 0.1 &&
             2 * rate * static_cast<double>(motif->letters.size()) < 1;
    });
    return found == leaders_.end() ? nullptr : *found;
  }

  /// The one that describes it in the fewest bits, and its edits in each base.
  std::pair<const Motif*, double> best_for(std::string_view text, const Motif* own) const {
    std::pair<const Motif*, double> best{nullptr, 1};
    double least = 0;
    std::vector<const Motif*> choices = leaders_;
    if (own != nullptr && std::ranges::count(choices, own) == 0) choices.push_back(own);
    for (const Motif* motif : choices) {
      const double rate = edit_rate(text, motif->letters);
      const Bits name = arrays::cost_of_one_in(votes_) - arrays::cost_of_one_in(motif->votes) +
                        2 * arrays::kBit * std::ssize(motif->letters) / motif->votes;
      const double cost =
          rate * static_cast<double>(std::ssize(text) * kEditCost) + static_cast<double>(name);
      if (best.first != nullptr && cost >= least) continue;
      best = {motif, rate};
      least = cost;
      if (rate == 0 && motif == leaders_.front()) break;
    }
    return best;
  }

 private:
  std::map<std::string, Motif> motifs_;
  std::vector<const Motif*> leaders_;
  Position votes_ = 0;
};

}  // namespace

MotifFinder::MotifFinder(std::uint32_t max_period)
    : max_period_(max_period),
      seeds_(max_period),
      describer_({.max_period = max_period, .min_length = kShortestArray}) {}

std::vector<arrays::Repeat> MotifFinder::repeats_in(const std::string& letters) {
  const PackedSequence packed(letters);
  const Position length = std::ssize(letters);
  if (length < Position{kShortestArray}) return {};
  return describer_
      .describe(cells_.assign(packed.words()), length, seeds_.find(packed.words(), {length, {0, length}}))
      .repeats;
}

/// What follows the one flank may hold the other flank too, unseen. So only the repeat beside the flank
/// counts.
void MotifFinder::cut_to_repeat(Tract& tract) {
  if (!tract.has_left && !tract.has_right) return;
  std::vector<arrays::Repeat> repeats = repeats_in(tract.letters);
  if (tract.has_right) std::ranges::reverse(repeats);
  for (const arrays::Repeat& repeat : repeats) {
    const Range place =
        tract.has_left ? repeat.place : repeat.place.flipped().shifted(std::ssize(tract.letters));
    if (place.start <= tract.length + kLongestBreak) tract.length = std::max(tract.length, place.end);
  }
  const std::size_t kept = std::min<std::size_t>(tract.length, tract.letters.size());
  tract.letters = tract.letters.substr(tract.has_left ? 0 : tract.letters.size() - kept, kept);
}

/// The monomer of the longest array.
std::string MotifFinder::propose(const std::string& letters) {
  const std::vector<arrays::Repeat> repeats = repeats_in(letters);
  if (repeats.empty()) {
    const std::string unit = std::ssize(letters) <= kShortTract ? plain_unit(letters) : "";
    return unit.size() <= max_period_ ? unit : "";
  }
  const arrays::Repeat& longest =
      *std::ranges::max_element(repeats, {}, [](const auto& one) { return one.place.length(); });
  const units::Oriented monomer = units::monomer_of(row_of(longest, 0));
  return units::letters_of(monomer.is_reverse ? arrays::reverse_complement(monomer.codes) : monomer.codes);
}

std::vector<ReadRow> MotifFinder::rows_of(std::vector<Tract> tracts, const std::string& reference) {
  for (Tract& tract : tracts) {
    if (!tract.is_spanning()) cut_to_repeat(tract);
  }
  std::erase_if(tracts, [](const Tract& tract) { return !tract.is_spanning() && tract.length == 0; });
  Ballot ballot;
  ballot.add(propose(reference), reference);
  std::vector<const Motif*> own;
  for (const Tract& tract : tracts) {
    const Motif* known = ballot.sure_of(tract.letters);
    own.push_back(ballot.add(known != nullptr ? known->letters : propose(tract.letters), tract.letters));
  }
  std::vector<ReadRow> rows;
  for (std::size_t i = 0; i < tracts.size(); ++i) {
    Tract& tract = tracts[i];
    ReadRow& row = rows.emplace_back();
    row.read = std::move(tract.read);
    row.strand = strand_sign(tract.is_reverse);
    row.length = tract.length;
    row.spanning = std::uint32_t{tract.is_spanning()};
    row.haplotype = tract.haplotype;
    if (tract.letters.empty()) continue;
    const auto [motif, rate] = ballot.best_for(tract.letters, own[i]);
    if (motif == nullptr || 1 - rate < kLeastIdentity) continue;
    row.period = motif->letters.size();
    row.motif = motif->letters;
    row.copies = fraction(row.length, motif->letters.size());
    row.identity = 1 - rate;
  }
  return rows;
}

}  // namespace dnaperiod::loci
