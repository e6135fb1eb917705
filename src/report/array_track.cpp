#include "report/array_track.hpp"

#include <algorithm>
#include <utility>

namespace dnaperiod::report {
namespace {

/// Enough for a human centromere, in 3 MB.
constexpr std::size_t kMaxSequence = 8'000'000;

std::uint64_t length_of(const TandemArray& array) { return array.end - array.start; }

/// Whether two calls are of one unit: indels move a call by up to 2%.
bool is_near(std::uint64_t a, std::uint64_t b) { return 50 * (std::max(a, b) - std::min(a, b)) <= a; }

/// The little that one stretch sees of a higher-order array may show only its monomer, or another multiple.
bool is_same_unit(const TandemArray& a, const TandemArray& b) {
  return is_near(a.period, b.period) || is_near(a.monomer, b.monomer);
}

/// The longer part names the unit.
TandemArray joined(const TandemArray& first, const TandemArray& second) {
  TandemArray whole = length_of(first) >= length_of(second) ? first : second;
  const auto length = [](const TandemArray& array) { return static_cast<double>(length_of(array)); };
  const double sum = length(first) + length(second);
  whole.copies *= sum / length(whole);
  whole.identity = (first.identity * length(first) + second.identity * length(second)) / sum;
  whole.start = first.start;
  whole.end = second.end;
  return whole;
}

}  // namespace

bool ArrayTrack::IsLonger::operator()(const TandemArray& a, const TandemArray& b) const {
  return length_of(a) != length_of(b) ? length_of(a) > length_of(b) : a.start < b.start;
}

void ArrayTrack::add(const Stretch& stretch) {
  for (const TandemArray& array : stretch.arrays) {
    if (open_ && open_->end == stretch.start && array.start == stretch.start && is_same_unit(*open_, array)) {
      open_ = joined(*open_, array);
    } else {
      close();
      open_ = array;
    }
    keep_sequence(stretch, array);
  }
}

void ArrayTrack::keep_sequence(const Stretch& stretch, const TandemArray& part) {
  const std::size_t count = std::min<std::size_t>(length_of(part), kMaxSequence - open_length_);
  open_words_.resize(words_for(open_length_ + count));
  copy_positions(stretch.sequence.words(), part.start - stretch.start, count, open_words_, open_length_);
  open_length_ += count;
}

void ArrayTrack::close() {
  if (!open_) return;
  const std::uint64_t length = length_of(*open_);
  region_.total += {1, length};
  tally_.add_call(length, open_->period, open_->monomer);
  if (length > longest_length_) {
    longest_length_ = length;
    region_.sequence = PackedSequence(std::exchange(open_words_, {}), open_length_);
  }
  longest_.add(std::move(*open_));
  open_.reset();
  open_length_ = 0;
}

RegionArrays ArrayTrack::end_region() {
  close();
  longest_length_ = 0;
  region_.longest = longest_.take();
  return std::exchange(region_, {});
}

}  // namespace dnaperiod::report
