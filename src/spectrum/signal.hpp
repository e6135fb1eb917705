// What `spectrum` looks for, and the counts that it needs of a region.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace dnaperiod::spectrum {

inline constexpr std::size_t kMaxTracks = 3;

/// A signal marks sites of the sequence on one or more tracks. A set of dinucleotides has one track, whose
/// sites are the positions at which two bases start. The codon signal has three (G/T, C/T and C/G), whose
/// sites are the bases; together they say whether two bases are equal.
struct Signal {
  std::string name;
  std::uint16_t dinucleotides = 0;  ///< bit 4a + b for the base a followed by b; none for the codon signal

  bool is_codon() const { return dinucleotides == 0; }
  std::size_t tracks() const { return is_codon() ? kMaxTracks : 1; }
};

inline Signal codon_signal() { return {"codon", 0}; }
inline Signal helical_signal() { return {"AA/TT", 0x8001}; }

/// The lags that a wave is fitted to, both ends included. The default starts past the 10.8 bp that
/// amphipathic helices put into genes, and ends where the helical signal has faded.
struct LagRange {
  std::uint32_t first = 30;
  std::uint32_t last = 100;

  std::size_t size() const { return last - first + 1; }
};

/// Lags up to this one measure how marks cluster, which colours the noise. Overlap ties a dinucleotide to the
/// next, and neighbouring bases' preferences to the two after that.
inline constexpr std::size_t kNearLags = 3;

/// Pairs of sites at one near lag.
struct NearCounts {
  std::uint64_t pairs = 0;
  /// Those with the first site marked on one track, and the second on another.
  std::array<std::array<std::uint64_t, kMaxTracks>, kMaxTracks> both{};

  friend bool operator==(const NearCounts&, const NearCounts&) = default;
};

/// Pairs of sites at one lag of the range.
struct FarCounts {
  std::uint64_t pairs = 0;
  std::array<std::uint64_t, kMaxTracks> both{};  ///< those with both sites marked
  std::array<std::uint64_t, kMaxTracks> ends{};  ///< the marked sites among their two ends

  friend bool operator==(const FarCounts&, const FarCounts&) = default;
};

/// They add up over the pieces of a region, and over regions, in any order.
struct SignalCounts {
  std::array<NearCounts, kNearLags + 1> near{};  ///< by lag, so the first counts sites and marks
  std::vector<FarCounts> far;                    ///< from the range's first lag; it may end early

  void add(const SignalCounts& other);
  void clear();

  std::uint64_t sites() const { return near[0].pairs; }
  std::uint64_t marks(std::size_t track) const { return near[0].both[track][track]; }
  std::uint64_t far_pairs() const;

  friend bool operator==(const SignalCounts&, const SignalCounts&) = default;
};

}  // namespace dnaperiod::spectrum
