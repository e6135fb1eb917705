#include "loci/motifs.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>

#include "loci/edits.hpp"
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
  Ring ring{letters};
  Position votes = 0;
  double usual_rate = 0;  ///< the most edits in each base of a tract for which the engine found none better
};

/// A tract, and how far it is from the motifs that it has met.
class Voter {
 public:
  explicit Voter(std::string_view letters) : text(letters) {}

  /// Any number over `most` if there are more.
  Position edits_from(const Motif& motif, Position most) {
    auto known = std::ranges::find(met_, &motif, &Meeting::motif);
    if (known == met_.end()) known = met_.insert(known, {&motif, 0, -1});
    if (known->edits > known->most && known->edits <= most)
      *known = {&motif, motif.ring.edits(text, most), most};
    return known->edits;
  }

  std::string_view text;
  Motif* own = nullptr;

 private:
  struct Meeting {
    const Motif* motif;
    Position edits;
    Position most;
  };

  std::vector<Meeting> met_;
};

/// The motifs of a locus, by their first rotation.
class Ballot {
 public:
  Motif& enter(const std::string& letters, std::string_view text) {
    std::string key = spelling(units::codes_of(letters));
    auto known = motifs_.find(key);
    if (known == motifs_.end()) known = motifs_.emplace(std::move(key), Motif{in_phase(letters, text)}).first;
    return known->second;
  }

  void vote(Motif& motif, Voter& voter) {
    voter.own = &motif;
    ++motif.votes;
    ++votes_;
    if (std::ranges::count(leaders_, &motif) == 0) leaders_.push_back(&motif);
    for (std::size_t i = leaders_.size() - 1; i > 0; --i) {
      if (leaders_[i]->votes > leaders_[i - 1]->votes) std::swap(leaders_[i], leaders_[i - 1]);
    }
    leaders_.resize(std::min(leaders_.size(), kMostShared));
  }

  /// One that leaves the engine nothing to find: the tract has under half an edit in a copy, or no more than
  /// chance allows beside that motif's other tracts.
  Motif* sure_of(Voter& voter) const {
    const auto length = static_cast<double>(voter.text.size());
    const auto found = std::ranges::find_if(leaders_, [&](const Motif* motif) {
      const double usual = motif->usual_rate * length;
      const double in_copies =
          std::min(0.1 * length, length / static_cast<double>(2 * motif->letters.size() + 1));
      const auto most = static_cast<Position>(std::max(in_copies, usual + 2 * std::sqrt(usual)));
      return voter.text.size() >= motif->letters.size() && voter.edits_from(*motif, most) <= most;
    });
    return found == leaders_.end() ? nullptr : *found;
  }

  /// Of the leaders and one other, the one that describes it in the fewest bits, and its edits.
  std::pair<Motif*, Position> best_for(Voter& voter, Motif* other) const {
    std::pair<Motif*, Position> best{nullptr, 0};
    const auto most = static_cast<Position>((1 - kLeastIdentity) * static_cast<double>(voter.text.size()));
    Bits least = INT64_MAX;
    const auto offer = [&](Motif* motif) {
      const Bits name = arrays::cost_of_one_in(votes_) - arrays::cost_of_one_in(motif->votes) +
                        2 * arrays::kBit * std::ssize(motif->letters) / motif->votes;
      if (name >= least) return;
      const Position allowed = std::min(most, (least - name - 1) / kEditCost);
      const Position edits = voter.edits_from(*motif, allowed);
      if (edits > allowed) return;
      best = {motif, edits};
      least = edits * kEditCost + name;
    };
    if (other != nullptr) offer(other);
    std::ranges::for_each(leaders_, offer);
    return best;
  }

 private:
  std::map<std::string, Motif> motifs_;
  std::vector<Motif*> leaders_;
  Position votes_ = 0;
};

/// `propose` runs the engine.
void take_vote(Ballot& ballot, Voter& voter, const std::function<std::string()>& propose) {
  if (voter.text.empty()) return;
  if (Motif* known = ballot.sure_of(voter)) return ballot.vote(*known, voter);
  const std::string letters = propose();
  Motif* const proposed = letters.empty() ? nullptr : &ballot.enter(letters, voter.text);
  if (proposed != nullptr) ballot.vote(*proposed, voter);
  const auto [best, edits] = ballot.best_for(voter, proposed);
  if (best != nullptr) best->usual_rate = std::max(best->usual_rate, fraction(edits, voter.text.size()));
}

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
  if ((!tract.has_left && !tract.has_right) || tract.length >= std::ssize(tract.letters)) return;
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
  std::map<std::string_view, std::string> proposals;
  const auto proposal_for = [&](const std::string& letters) {
    const auto [entry, is_new] = proposals.try_emplace(letters);
    if (is_new) entry->second = propose(letters);
    return entry->second;
  };
  Voter first(reference);
  take_vote(ballot, first, [&] { return proposal_for(reference); });
  std::vector<Voter> voters;
  for (const Tract& tract : tracts)
    take_vote(ballot, voters.emplace_back(tract.letters), [&] { return proposal_for(tract.letters); });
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
    const auto [motif, edits] = ballot.best_for(voters[i], voters[i].own);
    if (motif == nullptr) continue;
    row.period = motif->letters.size();
    row.motif = motif->letters;
    row.copies = fraction(row.length, motif->letters.size());
    row.identity = 1 - fraction(edits, tract.letters.size());
  }
  return rows;
}

}  // namespace dnaperiod::loci
