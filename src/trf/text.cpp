#include "trf/text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace dnaperiod::trf {

std::string credit() {
  return "Tandem repeats found by dnaperiod\n\nThese are the formats of Tandem Repeats Finder,\n"
         "but not its program: the rows are comparable, not identical.\nThe formats are those of\nVersion "
         "4.09\n";
}

std::vector<std::string> measures(const Record& record, const Repeat& repeat) {
  const auto tract = std::string_view(record.letters).substr(repeat.tract().start, repeat.tract().length());
  std::vector<std::string> fields{fmt::to_string(repeat.period),
                                  fmt::format("{:.1f}", repeat.copies),
                                  fmt::to_string(repeat.alignment.size()),
                                  fmt::to_string(repeat.percent(repeat.matches)),
                                  fmt::to_string(repeat.percent(repeat.indels)),
                                  fmt::to_string(repeat.alignment.score)};
  double entropy = 0;
  for (const char base : std::string_view("ACGT")) {
    const auto count = std::ranges::count(tract, base);
    const double share = static_cast<double>(count) / static_cast<double>(tract.size());
    if (count != 0) entropy += share * std::log2(1 / share);
    fields.push_back(fmt::to_string(100 * count / std::ssize(tract)));
  }
  fields.push_back(fmt::format("{:.2f}", entropy));
  return fields;
}

std::string data_row(const Record& record, const Repeat& repeat, bool has_flanks) {
  constexpr Position kFlank = 50;
  const auto letters = [&](Range range) {
    range = range.within({0, std::ssize(record.letters)});
    return range.length() == 0 ? "." : std::string_view(record.letters).substr(range.start, range.length());
  };
  const auto [start, end] = repeat.tract();
  const std::string flanks =
      has_flanks ? fmt::format(" {} {}", letters({start - kFlank, start}), letters({end, end + kFlank})) : "";
  return fmt::format("{} {} {} {} {}{}\n", start + 1, end, fmt::join(measures(record, repeat), " "),
                     repeat.alignment.pattern, letters(repeat.tract()), flanks);
}

std::string masked(const Record& record, std::span<const Repeat> repeats) {
  constexpr std::size_t kLine = 60;
  std::string letters = record.letters;
  for (const Repeat& repeat : repeats)
    std::fill_n(letters.begin() + repeat.tract().start, repeat.tract().length(), 'N');
  std::string text = ">" + record.title + "\n";
  for (std::size_t at = 0; at < letters.size(); at += kLine) text.append(letters, at, kLine) += '\n';
  return text + '\n';
}

}  // namespace dnaperiod::trf
