// A window's copy seldom starts where a window does. So a sequence is cut into half windows, and a window's
// k-mers are looked for in the other window and the half on either side of it.
#include "report/sketch.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <tuple>

namespace dnaperiod::report {
namespace {

constexpr std::size_t kMostWindows = 128;
constexpr std::size_t kLeastWindows = 8;
constexpr std::size_t kLeastHalf = 32;
/// A sample has at least about so many k-mers, which measure a window's share to 2% or so.
constexpr std::size_t kSampled = 1 << 17;
constexpr unsigned kMostLevels = Sketch::kLength / 2;
constexpr std::uint64_t kMask = low_bits(Sketch::kLength);

/// A plane of two words, from a position of the first on.
std::uint64_t from(const std::array<Word, 2>& words, std::uint64_t Word::*plane, unsigned position) {
  return words[0].*plane >> position | words[1].*plane << 1 << (kWordLength - 1 - position);
}

/// Half of the k-mers that start in the first word: those in which two places, equally far from the ends, are
/// both G or C or both not, or else differ in that. So the other strand picks the same k-mers.
std::uint64_t half_of_kmers(const std::array<Word, 2>& words, unsigned level) {
  const auto is_strong = [&](unsigned at) {
    return from(words, &Word::high, at) ^ from(words, &Word::low, at);
  };
  const std::uint64_t differs = is_strong(level) ^ is_strong(Sketch::kLength - 1 - level);
  return level % 2 == 0 ? differs : ~differs;
}

/// The smaller of a k-mer and its reverse complement, each as its two planes.
std::uint64_t either_strand(std::uint64_t high, std::uint64_t low) {
  std::uint64_t other = 0;
  const std::uint64_t ends = std::uint64_t{1} << Sketch::kLength | 1;
  const std::uint64_t own = high << Sketch::kLength | low;
  for (int i = 0; i < Sketch::kLength; ++i) other = other << 1 | (~own >> i & ends);
  return std::min(own, other);
}

/// Adds a window to a rising list, unless it is there or past the last.
void note(std::vector<std::size_t>& list, std::size_t window, std::size_t windows) {
  if (window < windows && (list.empty() || list.back() < window)) list.push_back(window);
}

std::uint16_t identity_of(double share) {
  return static_cast<std::uint16_t>(std::lround(1e4 * std::pow(share, 1.0 / Sketch::kLength)));
}

}  // namespace

Sketch::Sketch(const PackedSequence& sequence, std::uint64_t origin)
    : origin_(origin),
      half_length_(std::max(kLeastHalf, ceil_div(sequence.size(), 2 * kMostWindows))),
      windows_((sequence.size() + half_length_) / (2 * half_length_)),
      length_(sequence.size()),
      level_(std::min(kMostLevels, static_cast<unsigned>(std::bit_width(sequence.size() / (2 * kSampled))))) {
  if (windows_ < kLeastWindows) windows_ = 0;
  const std::span<const Word> all = sequence.words();
  for (std::size_t i = 0; i < all.size() && windows_ != 0; ++i) {
    const std::array words{all[i], i + 1 < all.size() ? all[i + 1] : Word{}};
    std::uint64_t picked = words[0].valid;
    for (unsigned level = 0; level < level_; ++level) picked &= half_of_kmers(words, level);
    for (; picked != 0; picked &= picked - 1) {
      const auto at = static_cast<unsigned>(std::countr_zero(picked));
      if ((from(words, &Word::valid, at) & kMask) != kMask) continue;
      unsigned level = level_;
      while (level < kMostLevels && (half_of_kmers(words, level) >> at & 1) != 0) ++level;
      entries_.push_back(
          {either_strand(from(words, &Word::high, at) & kMask, from(words, &Word::low, at) & kMask),
           static_cast<std::uint16_t>((i * kWordLength + at) / half_length_),
           static_cast<std::uint16_t>(level)});
    }
  }
  std::ranges::stable_sort(entries_, {}, &Entry::kmer);
}

std::vector<std::uint64_t> Sketch::edges() const {
  std::vector<std::uint64_t> all;
  for (std::size_t i = 0; i <= windows_; ++i)
    all.push_back(origin_ + std::min(length_, 2 * i * half_length_));
  return all;
}

Sketch::Shares Sketch::shares_in(const Sketch& other) const {
  Shares shares(windows_, std::vector<double>(other.windows_));
  std::vector<double> totals(windows_);
  std::vector<std::size_t> inside;
  std::vector<std::size_t> around;
  auto match = other.entries_.begin();
  for (auto entry = entries_.begin(); entry != entries_.end();) {
    const Entry first = *entry;
    inside.clear();
    around.clear();
    for (; entry != entries_.end() && entry->kmer == first.kmer; ++entry)
      note(inside, entry->half / 2, windows_);
    if (first.level < other.level_) continue;
    for (; match != other.entries_.end() && match->kmer <= first.kmer; ++match) {
      if (match->kmer < first.kmer) continue;
      note(around, std::max(match->half - 1, 0) / 2, other.windows_);
      note(around, (match->half + 1) / 2, other.windows_);
    }
    for (const std::size_t own : inside) {
      ++totals[own];
      for (const std::size_t window : around) ++shares[own][window];
    }
  }
  for (std::size_t own = 0; own < windows_; ++own) {
    for (double& share : shares[own]) share /= std::max(totals[own], 1.0);
  }
  return shares;
}

units::IdentityMap Sketch::self_map() const {
  units::IdentityMap map = map_against(*this);
  map.column_edges.clear();
  for (std::size_t row = 0; row < map.identities.size(); ++row) map.identities[row].resize(row + 1);
  return map;
}

units::IdentityMap Sketch::map_against(const Sketch& columns) const {
  if (windows_ == 0 || columns.windows_ == 0) return {};
  units::IdentityMap map{edges(), columns.edges(), {}};
  const Shares forth = shares_in(columns);
  const Shares back = &columns == this ? forth : columns.shares_in(*this);
  for (std::size_t row = 0; row < windows_; ++row) {
    std::vector<std::uint16_t>& identities = map.identities.emplace_back();
    for (std::size_t column = 0; column < columns.windows_; ++column)
      identities.push_back(identity_of(std::max(forth[row][column], back[column][row])));
  }
  return map;
}

}  // namespace dnaperiod::report
