#include "io/write/tracks.hpp"

#include <fmt/format.h>

#include <cctype>
#include <cmath>

namespace dnaperiod {
namespace {

/// BED scores run from 0 to this.
constexpr double kTopBedScore = 1000;

/// Okabe and Ito's colours, which suit all kinds of colour vision, and five more.
constexpr std::array<std::array<int, 3>, 12> kColours{{{0, 114, 178},
                                                       {213, 94, 0},
                                                       {0, 158, 115},
                                                       {204, 121, 167},
                                                       {230, 159, 0},
                                                       {86, 180, 233},
                                                       {215, 200, 40},
                                                       {106, 61, 154},
                                                       {140, 86, 75},
                                                       {150, 200, 100},
                                                       {160, 20, 60},
                                                       {30, 70, 80}}};

/// Percent encoding, of all but letters, digits and the `plain` signs.
std::string encoded(std::string_view text, std::string_view plain) {
  std::string escaped;
  for (const char c : text) {
    if (std::isalnum(static_cast<unsigned char>(c)) != 0 || plain.find(c) != std::string_view::npos) {
      escaped += c;
    } else {
      escaped += fmt::format("%{:02X}", static_cast<unsigned char>(c));
    }
  }
  return escaped;
}

}  // namespace

std::array<int, 3> track_colour(std::size_t number) {
  if (number < kColours.size()) return kColours[number];
  // Strides that share no factor with the range spread the later ones, and keep them off white.
  const auto channel = [number](std::size_t stride) { return static_cast<int>(30 + number * stride % 191); };
  return {channel(73), channel(118), channel(45)};
}

std::string bed_line(const TrackItem& item) {
  std::string line =
      fmt::format("{}\t{}\t{}\t{}\t{}\t{}", item.record, item.place.start, item.place.end, item.label,
                  std::isnan(item.score) ? 0 : std::lround(kTopBedScore * item.score), item.strand);
  if (!item.colour) return line + '\n';
  const auto [red, green, blue] = track_colour(*item.colour);
  return line + fmt::format("\t{}\t{}\t{},{},{}\n", item.place.start, item.place.end, red, green, blue);
}

std::string gff3_line(const TrackItem& item, std::string_view type, std::string_view id,
                      std::string_view attributes) {
  return fmt::format("{}\tdnaperiod\t{}\t{}\t{}\t{}\t{}\t.\tID={};Name={}{}\n",
                     encoded(item.record, ".:^*$@!+_?-|"), type, item.place.start + 1, item.place.end,
                     std::isnan(item.score) ? "." : fmt::format("{:.4f}", item.score), item.strand, id,
                     encoded(item.label, ".:^*$@!+_?-|()/#"), attributes);
}

}  // namespace dnaperiod
