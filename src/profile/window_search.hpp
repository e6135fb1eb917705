// The unit of work of the DNA profile: some query windows, each with a range of a target to search.
//
// The other strand is a query's reverse complement, and a join is a query from another sequence, so the
// kernels know of neither. Only integers come back, and all back ends agree to the bit.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "sequence/packed_sequence.hpp"

namespace dnaperiod::profile {

inline constexpr std::uint32_t kMinWindow = 8;
inline constexpr std::uint32_t kMaxWindow = 1024;

/// The starts of some windows of the target, half-open. It is empty if `end` is not past `first`.
struct Range {
  std::int64_t first = 0;
  std::int64_t end = 0;

  constexpr std::int64_t size() const { return end > first ? end - first : 0; }
  constexpr Range within(Range other) const {
    return {std::max(first, other.first), std::min(end, other.end)};
  }
};

/// The sequence that is searched.
struct Target {
  /// The non-bases that follow it, so that no kernel needs a loop for its last windows.
  static constexpr std::size_t kPaddingWords = 32;

  std::vector<Word> words;
  std::vector<std::uint64_t> starts;  ///< a bit for each position: whether a window may start there
  std::size_t size = 0;

  /// Adds positions of `source` at the end.
  void append(std::span<const Word> source, std::size_t from, std::size_t count);

  /// Lets windows start anywhere in `range`.
  void allow(Range range);
};

/// A match as one number, the higher the better: most equal bases, then nearest, then before.
using Key = std::uint64_t;
inline constexpr int kNearnessBits = 48;
inline constexpr Key kNearest = low_bits(kNearnessBits);

constexpr Key make_key(int equal, std::int64_t offset) {
  return (static_cast<Key>(equal) << kNearnessBits) + kNearest - (offset > 0 ? 2 * offset + 1 : -2 * offset);
}

constexpr int equal_in(Key key) { return static_cast<int>(key >> kNearnessBits); }

constexpr std::int64_t offset_in(Key key) {
  const auto rank = static_cast<std::int64_t>(~key & kNearest);
  return rank % 2 == 0 ? -rank / 2 : rank / 2;
}

/// Where one window's match may lie. There is at least one candidate.
struct Query {
  std::int64_t centre;  ///< offsets count from here
  Range before;
  Range after;

  /// The match that it has until one with an equal base turns up.
  constexpr Key nearest() const {
    return std::max(before.size() == 0 ? 0 : make_key(0, before.end - 1 - centre),
                    after.size() == 0 ? 0 : make_key(0, after.first - centre));
  }
};

struct WindowSearch {
  std::shared_ptr<const Target> target;
  std::uint32_t window = 0;
  std::vector<Query> queries;  ///< neither `before.first` nor `after.end` ever falls from one to the next
  std::vector<Word> bases;     ///< words_for(window) for each query, with zeros past the window
};

/// A back end. Any number of threads may call it.
class WindowSearcher {
 public:
  virtual ~WindowSearcher() = default;

  /// The best match of each query.
  virtual std::vector<Key> search(const WindowSearch& search) = 0;
};

/// Writes the reverse complement of `length` bases. Both spans have words_for(length) words.
void reverse_complement(std::span<const Word> bases, std::size_t length, std::span<Word> result);

}  // namespace dnaperiod::profile
