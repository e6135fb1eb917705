#include "report/page_data.hpp"

#include <fmt/format.h>

#include "io/messages.hpp"
#include "io/write/tracks.hpp"

namespace dnaperiod::report {
namespace {

constexpr std::size_t kMaxText = 100;
constexpr std::size_t kMaxListedFiles = 10;

bool is_inside_character(char byte) { return (static_cast<unsigned char>(byte) & 0xc0) == 0x80; }

}  // namespace

std::string short_name(std::string_view name) {
  if (name.size() <= kMaxText) return std::string(name);
  std::size_t end = kMaxText;
  while (end > 0 && is_inside_character(name[end])) --end;
  return std::string(name.substr(0, end)) + "\u2026";
}

std::string short_path(const std::string& path) {
  const std::string label = input_label(path);
  if (label.size() <= kMaxText) return std::string(label);
  return "\u2026" +
         std::string(std::find_if_not(label.end() - kMaxText, label.end(), is_inside_character), label.end());
}

Json short_paths(std::span<const std::string> paths) {
  Json all = Json::array();
  for (const std::string& path : paths.first(std::min(kMaxListedFiles, paths.size())))
    all.push_back(short_path(path));
  return all;
}

std::string css_colour(std::size_t number) {
  const auto [red, green, blue] = track_colour(number);
  return fmt::format("#{:02x}{:02x}{:02x}", red, green, blue);
}

Json map_json(const units::IdentityMap& map) {
  return {{"edges", map.edges}, {"column_edges", map.column_edges}, {"identity_per_10000", map.identities}};
}

Json figure_json(const ArrayFigure& figure) {
  Json all = with_columns({}, figure.array, std::tuple_cat(kPlaceColumns, kUnitColumns));
  all["has_order"] = figure.has_order;
  all["map"] = map_json(figure.map);
  all["variants"] = all["bars"] = Json::array();
  for (const auto& [name, colour, count] : figure.variants)
    all["variants"].push_back({{"name", short_name(name)}, {"colour", css_colour(colour)}, {"count", count}});
  for (const auto& [place, counts] : figure.bars) all["bars"].push_back({place.start, place.end, counts});
  return all;
}

std::string filled_page(std::string_view blank, const Json& data) {
  constexpr std::string_view kPlaceholder = "DATA_GOES_HERE";
  const std::size_t at = blank.find(kPlaceholder);
  std::string page(blank.substr(0, at));
  // Only "<" can end a script element, and in JSON it can stand only inside a string.
  for (const char byte : data.dump(-1, ' ', false, Json::error_handler_t::replace)) {
    page += byte == '<' ? std::string_view("\\u003c") : std::string_view(&byte, 1);
  }
  return page += blank.substr(at + kPlaceholder.size());
}

}  // namespace dnaperiod::report
