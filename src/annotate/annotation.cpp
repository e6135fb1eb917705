#include "annotate/annotation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "annotate/telomere_motif.hpp"
#include "io/messages.hpp"
#include "pipeline/ordered_pool.hpp"

namespace dnaperiod::annotate {
namespace {

/// A telomere goes on with an array of its motif that lies within so many bases.
constexpr std::uint64_t kTelomereBreak = 200;
/// Shorter arrays of the motif are common inside chromosomes.
constexpr std::uint64_t kLongInnerTelomere = 1000;
constexpr std::uint64_t kLongInwardTelomere = 100;
constexpr std::size_t kMostWarnings = 20;

/// A satellite has a monomer of at least this length, and a cluster at least so many bases.
constexpr std::uint32_t kShortestSatellite = 5;
constexpr std::int64_t kSmallestCluster = 1000;
/// A cluster goes on across so many other bases for each of its own.
constexpr std::int64_t kLooseness = 2;

/// Records are described in about so many tasks for each thread.
constexpr std::size_t kTasksPerThread = 64;

/// The outermost `most` bases of an end.
units::Unit outward_text(const Record& record, std::size_t side, std::uint64_t most = kEndLength) {
  const PackedSequence& end = record.ends[side];
  const std::uint64_t length = std::min<std::uint64_t>(most, end.size());
  return side == 0 ? arrays::reverse_complement(units::codes_of(end, {0, length}))
                   : units::codes_of(end, {end.size() - length, end.size()});
}

/// A record's two telomeres. The motif reads outwards at the right end.
class Telomeres {
 public:
  Telomeres(const Record& record, std::span<const Array> arrays, const std::array<TelomereMotif, 2>& motif)
      : record_(record), motif_(motif), texts_{outward_text(record, 0), outward_text(record, 1)} {
    for (const Array& array : arrays) {
      if (array.row.monomer > kTelomereBreak && array.row.start > kEndLength &&
          array.row.end + kEndLength < record.length)
        continue;
      const units::Unit unit = units::codes_of(array.row.consensus);
      for (std::size_t side = 0; side < 2; ++side) {
        if (motif[1 - side].makes_up(unit)) arrays_[side].push_back({array.row.start, array.row.end});
      }
    }
    places = {find(0, 0), find(1, 0)};
  }

  /// Of long arrays of the motif that are no part of a telomere.
  void warn(std::vector<std::string>& warnings) const {
    const std::array inward{find(0, 1), find(1, 1)};
    const auto tell = [&](Interval place, std::string_view what) {
      warnings.push_back(fmt::format("{}:{}-{}: {} bases of telomere {}, which may mark a misjoin",
                                     printable(record_.name), place.start + 1, place.end, place.length(),
                                     what));
    };
    for (std::size_t side = 0; side < 2; ++side) {
      // A record that is all telomere points inwards at its other end.
      if (inward[side].length() >= kLongInwardTelomere && !overlap(inward[side], places[1 - side]))
        tell(inward[side], "point inwards");
      for (const Interval array : arrays_[side]) {
        if (array.length() >= kLongInnerTelomere && !overlap(array, places[side]) &&
            !overlap(array, inward[1 - side]))
          tell(array, "lie inside the record");
      }
    }
  }

  static bool overlap(Interval a, Interval b) { return a.start < b.end && b.start < a.end; }

  std::array<Interval, 2> places;

 private:
  /// The tract at one end. `way` is 0 for one that points outwards, and 1 for one that points inwards.
  Interval find(std::size_t side, std::size_t way) const {
    const units::Unit& text = texts_[side];
    const arrays::Range tract = motif_[way].tract(text);
    if (tract.length() == 0) return {0, 0};
    const std::uint64_t margin = text.size() - tract.end;
    const std::vector<Interval>& arrays = arrays_[side ^ way];
    if (side == 0) {
      Interval place{record_.bases.start + margin, record_.bases.start + margin + tract.length()};
      for (const Interval array : arrays) {
        if (array.start <= place.end + kTelomereBreak && array.end > place.end + kTelomereBreak / 2)
          place.end = array.end;
      }
      return place;
    }
    Interval place{record_.bases.end - margin - tract.length(), record_.bases.end - margin};
    for (std::size_t i = arrays.size(); i-- > 0;) {
      if (arrays[i].end + kTelomereBreak >= place.start && arrays[i].start + kTelomereBreak / 2 < place.start)
        place.start = arrays[i].start;
    }
    return place;
  }

  const Record& record_;
  const std::array<TelomereMotif, 2>& motif_;
  std::array<units::Unit, 2> texts_;
  std::array<std::vector<Interval>, 2> arrays_;  ///< that point outwards at the left end, and at the right
};

/// The stretch in which one family's bases most outweigh the others.
void find_main_cluster(const Annotation& annotation, std::span<const Array> arrays,
                       const std::array<Interval, 2>& telomeres, RecordRow& row) {
  struct Cluster {
    Interval place{0, 0};
    std::int64_t score = 0;
  };
  std::map<std::uint32_t, Cluster> open;
  std::int64_t best = kLooseness * kSmallestCluster - 1;
  for (const Array& array : arrays) {
    const Interval place{array.row.start, array.row.end};
    if (!array.is_listed || Telomeres::overlap(place, telomeres[0]) ||
        Telomeres::overlap(place, telomeres[1]))
      continue;
    const Family& family = annotation.families.list[annotation.family_of(array)];
    if (family.monomer < kShortestSatellite) continue;
    Cluster& cluster = open[annotation.family_of(array)];
    cluster.score -= static_cast<std::int64_t>(place.start - cluster.place.end);
    if (cluster.score <= 0) cluster = {place, 0};
    cluster.place.end = place.end;
    cluster.score += kLooseness * static_cast<std::int64_t>(place.length());
    if (cluster.score <= best) continue;
    best = cluster.score;
    row.main_family = family.family;
    row.main_start = cluster.place.start;
    row.main_end = cluster.place.end;
  }
}

std::optional<TelomereMotif> motif_of(const Survey& survey, const Settings& settings) {
  const std::string& given = settings.telomere;
  std::vector<units::Unit> ends(2 * survey.records.size());
  for (std::size_t i = 0; i < ends.size(); ++i)
    ends[i] = outward_text(survey.records[i / 2], i % 2, kSearchedEnd);
  if (given.empty()) return find_telomere_motif(ends, settings.threads);
  units::Unit codes = units::codes_of(given);
  arrays::cut_to_root(codes);
  const TelomereMotif motif(codes);
  const bool is_inwards = std::ranges::count(given, 'C') > std::ranges::count(given, 'G');
  return (is_inwards ? motif.reversed() : motif).among(ends, settings.threads);
}

struct Described {
  RecordRow row;
  std::vector<std::string> warnings;
};

Described describe(const Annotation& annotation, std::uint32_t number,
                   const std::optional<std::array<TelomereMotif, 2>>& motif) {
  const Record& record = annotation.survey.records[number];
  const std::span<const Array> arrays = annotation.arrays_of(number);
  RecordRow row;
  std::vector<std::string> warnings;
  row.length = record.length;
  row.gaps = record.gaps.size();
  std::uint64_t in_arrays = 0;
  for (const Array& array : arrays) in_arrays += array.is_listed ? array.row.length() : 0;
  row.tandem_fraction = fraction(in_arrays, record.length);
  std::array<Interval, 2> places{{{0, 0}, {0, 0}}};
  if (motif) {
    const Telomeres telomeres(record, arrays, *motif);
    telomeres.warn(warnings);
    places = telomeres.places;
  }
  row.left_telomere = places[0].length();
  row.right_telomere = places[1].length();
  if (row.left_telomere + row.right_telomere > 0) row.telomere_motif = annotation.telomere_motif;
  row.t2t = std::uint32_t{row.left_telomere > 0 && row.right_telomere > 0 && row.gaps == 0};
  find_main_cluster(annotation, arrays, places, row);
  return {std::move(row), std::move(warnings)};
}

}  // namespace

std::span<const Array> Annotation::arrays_of(std::uint32_t record) const {
  return {std::ranges::lower_bound(survey.arrays, record, {}, &Array::record),
          std::ranges::upper_bound(survey.arrays, record, {}, &Array::record)};
}

Annotation annotate(Survey survey, Families families, const Settings& settings) {
  Annotation all;
  all.survey = std::move(survey);
  all.families = std::move(families);
  for (const Family& family : all.families.list) {
    all.totals.arrays += family.arrays;
    all.totals.array_bases += family.bases;
  }
  std::optional<std::array<TelomereMotif, 2>> both_ways;
  if (const std::optional<TelomereMotif> motif = motif_of(all.survey, settings)) {
    all.telomere_motif = motif->letters();
    both_ways = {*motif, motif->reversed()};
  }
  const std::size_t records = all.survey.records.size();
  const auto describe_record = [&](std::size_t number) {
    return describe(all, static_cast<std::uint32_t>(number), both_ways);
  };
  map_in_order(settings.threads, records, 1 + records / (kTasksPerThread * settings.threads), describe_record,
               [&](Described one) {
                 all.warnings.insert(all.warnings.end(), one.warnings.begin(), one.warnings.end());
                 const RecordRow& row = all.records.emplace_back(std::move(one.row));
                 all.totals.gaps += row.gaps;
                 all.totals.telomeres +=
                     std::uint64_t{row.left_telomere > 0} + std::uint64_t{row.right_telomere > 0};
                 all.totals.t2t_records += row.t2t;
               });
  if (const std::size_t count = all.warnings.size(); count > kMostWarnings) {
    all.warnings.resize(kMostWarnings);
    all.warnings.push_back(fmt::format("{} more such telomere arrays are not listed", count - kMostWarnings));
  }
  return all;
}

}  // namespace dnaperiod::annotate
