#include "profile/digest.hpp"

namespace dnaperiod::cli {
namespace {

/// Each pick looks at every block of the profile, so far more than anyone reads would take long.
constexpr std::uint64_t kMaxTop = 10'000;

}  // namespace

void DigestOptions::declare(CommandLine& line) {
  line.length({"--top", "K", "List only the K best motifs and K discords of each record or region"}, top, 1,
              kMaxTop);
  line.flag("--quantiles", quantiles, "Give only one row of quantiles for each record or region");
}

void DigestOptions::check() const {
  if (top != 0 && quantiles)
    throw UsageError("--top and --quantiles write different tables; give one of them");
}

std::vector<std::string_view> DigestOptions::columns(std::span<const std::string_view> of_window) const {
  if (quantiles)
    return {"name", "start", "end", "windows", "scored", "min", "q05", "q25", "median", "q75", "q95", "max"};
  std::vector<std::string_view> names(of_window.begin(), of_window.end());
  if (top == 0) return names;
  names.emplace_back("kind");
  names.emplace_back("rank");
  return names;
}

void add_top_rows(Rows& rows, const profile::TopWindows& top,
                  const std::function<void(std::uint64_t)>& add_window) {
  const auto add_kind = [&](std::string_view kind, std::span<const std::uint64_t> windows) {
    for (std::size_t i = 0; i < windows.size(); ++i) {
      add_window(windows[i]);
      rows.text(kind).number(i + 1).end_row();
    }
  };
  add_kind("motif", top.motifs);
  add_kind("discord", top.discords);
}

void end_quantile_row(Rows& rows, std::uint64_t windows, const profile::Quantiles& quantiles,
                      const std::function<void(double)>& add_value) {
  rows.number(windows).number(quantiles.scored);
  for (const double value : quantiles.values) add_value(value);
  rows.end_row();
}

}  // namespace dnaperiod::cli
