#include "annotate/annotate_page.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include "report/page_data.hpp"

namespace dnaperiod::annotate {
namespace {

using report::Json;

constexpr std::size_t kMostDrawn = 100;
constexpr std::size_t kMostFamilies = 300;
constexpr std::size_t kMostLetters = 60;
constexpr std::size_t kLongestWarning = 300;
/// The figure is about so many pixels wide. A mark must fill one part in so many of a pixel.
constexpr std::uint64_t kPixels = 1000;
constexpr std::uint64_t kFaintest = 4;
constexpr std::size_t kMostMarks = 500;

/// A family's arrays that lie within a pixel of each other are one mark.
Json marks_json(const Annotation& annotation, std::uint32_t record, std::uint64_t pixel) {
  struct Mark {
    Interval place;
    std::uint32_t family;
    std::uint64_t bases;
  };
  std::vector<Mark> marks;
  std::map<std::uint32_t, std::size_t> latest;
  for (const Array& array : annotation.arrays_of(record)) {
    if (!array.is_listed) continue;
    const auto [entry, is_new] = latest.try_emplace(annotation.family_of(array));
    // Small arrays that are far apart must not grow into one wide mark.
    const auto reach = [&](const Mark& mark) {
      return std::min(pixel, kFaintest * (mark.bases + array.row.length()));
    };
    if (is_new || marks[entry->second].place.end + reach(marks[entry->second]) < array.row.start) {
      entry->second = marks.size();
      marks.push_back({{array.row.start, 0}, entry->first, 0});
    }
    marks[entry->second].place.end = array.row.end;
    marks[entry->second].bases += array.row.length();
  }
  std::ranges::stable_sort(marks, std::greater(), &Mark::bases);
  Json all = Json::array();
  for (const Mark& mark : marks) {
    if (all.size() < kMostMarks && kFaintest * mark.bases >= pixel)
      all.push_back({mark.place.start, mark.place.end, mark.family});
  }
  return all;
}

Json gaps_json(const Record& record, std::uint64_t pixel) {
  std::vector<std::array<std::uint64_t, 2>> marks;
  for (const Interval gap : record.gaps) {
    if (marks.empty() || marks.back()[1] + pixel < gap.start) marks.push_back({gap.start, 0});
    marks.back()[1] = gap.end;
  }
  return marks;
}

/// The longest records, in input order.
Json drawn_json(const Annotation& annotation) {
  const std::vector<Record>& records = annotation.survey.records;
  std::vector<std::uint32_t> drawn(records.size());
  std::iota(drawn.begin(), drawn.end(), 0);
  std::ranges::stable_sort(drawn, std::greater(),
                           [&](std::uint32_t number) { return records[number].length; });
  drawn.resize(std::min(drawn.size(), kMostDrawn));
  const std::uint64_t pixel = drawn.empty() ? 0 : records[drawn.front()].length / kPixels;
  std::ranges::sort(drawn);
  Json all = Json::array();
  for (const std::uint32_t number : drawn) {
    all.push_back({{"name", report::short_name(records[number].name)},
                   {"length", records[number].length},
                   {"left_telomere", annotation.records[number].left_telomere},
                   {"right_telomere", annotation.records[number].right_telomere},
                   {"gaps", gaps_json(records[number], pixel)},
                   {"marks", marks_json(annotation, number, pixel)}});
  }
  return all;
}

Json families_json(const std::vector<Family>& families) {
  Json all = Json::array();
  for (const Family& one : std::span(families).first(std::min(families.size(), kMostFamilies))) {
    all.push_back({{"family", one.family},
                   {"name", one.name ? Json(report::short_name(*one.name)) : Json()},
                   {"colour", report::css_colour(all.size())},
                   {"monomer", one.monomer},
                   {"arrays", one.arrays},
                   {"bases", one.bases},
                   {"fraction", one.fraction},
                   {"gc", one.gc},
                   {"records", one.records},
                   {"consensus",
                    one.consensus.substr(0, kMostLetters) + (one.monomer > kMostLetters ? "\u2026" : "")}});
  }
  return all;
}

Json large_arrays_json(const Annotation& annotation) {
  Json all = Json::array();
  for (const auto& [record, figure] : annotation.survey.large_arrays) {
    const Array& array = *std::ranges::find(annotation.arrays_of(record), figure.array.start,
                                            [](const Array& one) { return one.row.start; });
    const Family& family = annotation.families.list[annotation.family_of(array)];
    all.push_back(report::figure_json(figure));
    all.back()["name"] = report::short_name(annotation.survey.records[record].name);
    all.back()["family"] = family.family + (family.name ? " (" + report::short_name(*family.name) + ")" : "");
  }
  return all;
}

}  // namespace

std::string annotate_page(const Annotation& annotation, std::string_view version,
                          std::span<const std::string> files) {
  const Survey& survey = annotation.survey;
  Json warnings = Json::array();
  for (const std::string& warning : annotation.warnings)
    warnings.push_back(warning.substr(0, kLongestWarning));
  return report::filled_page(annotate_template(), {{"version", version},
                                                   {"files", report::short_paths(files)},
                                                   {"file_count", files.size()},
                                                   {"is_reads", survey.is_reads},
                                                   {"records", survey.record_count},
                                                   {"bases", survey.bases},
                                                   {"array_bases", annotation.totals.array_bases},
                                                   {"gaps", annotation.totals.gaps},
                                                   {"telomeres", annotation.totals.telomeres},
                                                   {"t2t_records", annotation.totals.t2t_records},
                                                   {"telomere_motif", annotation.telomere_motif.value_or("")},
                                                   {"warnings", warnings},
                                                   {"drawn", drawn_json(annotation)},
                                                   {"family_count", annotation.families.list.size()},
                                                   {"families", families_json(annotation.families.list)},
                                                   {"large_array_count", survey.large_array_count},
                                                   {"large_arrays", large_arrays_json(annotation)}});
}

}  // namespace dnaperiod::annotate
