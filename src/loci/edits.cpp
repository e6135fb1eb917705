#include "loci/edits.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <utility>

#include "sequence/packed_sequence.hpp"

namespace dnaperiod::loci {
namespace {

constexpr int kBits = 64;
constexpr int kMiddle = kBits / 2;
/// The band moves after so many letters.
constexpr Position kStretch = 64;

/// 0 for what matches nothing.
constexpr auto kSlots = [] {
  std::array<std::uint8_t, 256> slots{};
  for (std::uint8_t slot = 1; const char base : std::string_view("ACGT")) slots[base] = slot++;
  return slots;
}();

std::size_t slot_of(char letter) { return kSlots[static_cast<unsigned char>(letter)]; }

/// Four cells of a column, each less the first.
struct Four {
  std::int16_t lowest;
  std::int16_t place;  ///< of that
  std::int16_t sum;    ///< the cell after them
};

/// By half of the column, in which ties go towards the middle, and by the four rising and four falling bits.
constexpr auto kFours = [] {
  std::array<std::array<Four, 256>, 2> fours{};
  for (int i = 0; i < 512; ++i) {
    Four& four = fours[i / 256][i % 256];
    for (std::int16_t place = 0; place < 4; ++place) {
      if (four.sum < four.lowest + int{i < 256}) four = {four.sum, place, four.sum};
      four.sum = static_cast<std::int16_t>(four.sum + (i >> (4 + place) & 1) - (i >> place & 1));
    }
  }
  return fours;
}();

/// The differences between the cells of one column, and how the next column differs from it.
struct Column {
  std::uint64_t rising = 0;
  std::uint64_t falling = 0;

  struct Step {
    std::uint64_t level;  ///< along the diagonal
    std::uint64_t up;
    std::uint64_t down;
  };

  Step step(std::uint64_t equal) const {
    const std::uint64_t level = (((equal & rising) + rising) ^ rising) | equal | falling;
    return {level, falling | ~(level | rising), rising & level};
  }
  int difference(int bit) const {
    return static_cast<int>(rising >> bit & 1) - static_cast<int>(falling >> bit & 1);
  }

  /// The lowest cell less the first, and its place: of equal ones, the nearest to the middle.
  std::pair<int, int> lowest() const {
    constexpr int kRoom = 4 * kBits;
    int least = INT32_MAX;
    for (int bit = 0, value = kBits; bit < kBits; bit += 4) {
      const Four four = kFours[bit / kMiddle][(rising >> bit & 15) << 4 | (falling >> bit & 15)];
      const int place = bit + four.place;
      least = std::min(least, ((value + four.lowest) * kRoom + std::abs(place - kMiddle)) * kRoom + place);
      value += four.sum;
    }
    return {least / (kRoom * kRoom) - kBits, least % kRoom};
  }

  /// Starts at another cell, and returns that less the first.
  int move(int by) {
    if (by < 0) {
      rising <<= -by;
      falling = ~(~falling << -by);
      return -by;
    }
    const int value = std::popcount(rising & low_bits(by)) - std::popcount(falling & low_bits(by));
    rising = ~(~rising >> by);
    falling >>= by;
    return value;
  }
};

}  // namespace

Match best_match(std::string_view pattern, std::string_view text) {
  std::array<std::uint64_t, 5> places{};
  for (std::size_t i = 0; i < pattern.size(); ++i) places[slot_of(pattern[i])] |= std::uint64_t{1} << i;
  places[0] = 0;
  Column column{~std::uint64_t{0}, 0};
  Match best{0, std::ssize(pattern)};
  for (Match here = best; const char letter : text) {
    const auto [level, up, down] = column.step(places[slot_of(letter)]);
    here = {here.end + 1, here.edits + Column{up, down}.difference(static_cast<int>(pattern.size()) - 1)};
    column = {down << 1 | ~(up << 1 | level), up << 1 & level};
    if (here.edits < best.edits) best = here;
  }
  return best;
}

Ring::Ring(std::string_view motif) : size_(std::ssize(motif)), turns_(motif), places_(motif.size()) {
  for (int i = 0; i < kBits; ++i) turns_ += turns_[i];
  std::array<std::uint64_t, 5> places{};
  for (Position i = std::ssize(turns_) - 1; i >= 0; --i) {
    for (std::uint64_t& bits : places) bits <<= 1;
    places[slot_of(turns_[i])] |= 1;
    places[0] = 0;
    if (i < size_) places_[i] = places;
  }
}

Position Ring::edits(std::string_view text, Position most) const {
  Position phase = 0;
  if (size_ > kMiddle && !text.empty()) {
    const std::string_view head = text.substr(0, kBits);
    phase = arrays::wrapped(best_match(head, turns_).end - std::ssize(head) - kMiddle, size_);
  }
  Column column;
  for (Position first = 0;;) {
    for (const char letter : text.substr(0, kStretch)) {
      const auto [level, up, down] = column.step(places_[phase][slot_of(letter)]);
      first += static_cast<Position>(~level & 1);
      column = {down | ~(level >> 1 | up), level >> 1 & up};
      phase = phase + 1 == size_ ? 0 : phase + 1;
    }
    text.remove_prefix(std::min<std::size_t>(text.size(), kStretch));
    const auto [value, place] = column.lowest();
    if (text.empty() || first + value > most) return first + value;
    first += column.move(place - kMiddle);
    phase = arrays::wrapped(phase + place - kMiddle, size_);
  }
}

}  // namespace dnaperiod::loci
