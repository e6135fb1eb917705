#include "io/read/region_selection.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "io/messages.hpp"
#include "io/words.hpp"
#include "sequence/error.hpp"

namespace dnaperiod {
namespace {

std::vector<Interval> joined(std::vector<Interval> intervals) {
  std::ranges::sort(intervals, {}, &Interval::start);
  std::vector<Interval> apart;
  for (const Interval& interval : intervals) {
    if (apart.empty() || interval.start >= apart.back().end) apart.push_back(interval);
    apart.back().end = std::max(apart.back().end, interval.end);
  }
  return apart;
}

}  // namespace

RegionSelection::RegionSelection(std::span<const RegionRequest> requests,
                                 std::span<const std::string> bed_files, const WarningHandler& warn)
    : selects_all_(requests.empty() && bed_files.empty()), requests_(requests.begin(), requests.end()) {
  for (const std::string& path : bed_files) read_bed(path, wanted_);
  for (const auto& entry : wanted_) bed_names_.push_back(entry.first);
  // A name with an apostrophe may be a record's own, or one that our tables have guarded.
  for (const std::string& name : bed_names_) {
    if (unguarded(name) == name) continue;
    std::vector<Interval>& plain = wanted_[std::string(unguarded(name))];
    plain.insert(plain.end(), wanted_[name].begin(), wanted_[name].end());
  }
  for (const RegionRequest& request : requests) {
    wanted_[request.name].push_back(request.interval);
    if (request.text != request.name) wanted_[request.text].emplace_back();
  }
  if (!selects_all_ && wanted_.empty()) warn("the regions file holds no region");
}

bool RegionSelection::has_overlaps() const {
  return std::ranges::any_of(
      wanted_, [](const auto& entry) { return joined(entry.second).size() < entry.second.size(); });
}

void RegionSelection::join_overlaps() {
  for (auto& [name, intervals] : wanted_) intervals = joined(std::move(intervals));
}

std::uint64_t RegionSelection::positions() const {
  std::uint64_t sum = 0;
  for (const auto& [name, intervals] : wanted_) {
    // A name that only stands for the other reading of a request is hardly ever there.
    const auto is_other_reading = [&name = name](const RegionRequest& r) {
      return r.text == name && r.name != name;
    };
    if (std::ranges::any_of(requests_, is_other_reading)) continue;
    for (const Interval& interval : intervals) sum = std::min(kOpenEnd, sum + interval.length());
  }
  return sum;
}

std::vector<Interval> RegionSelection::visit(const std::string& name) {
  const auto entry = wanted_.find(name);
  if (entry == wanted_.end()) return {};
  found_.insert(name);
  for (const RegionRequest& request : requests_) {
    if (request.text != request.name && found_.contains(request.text) && found_.contains(request.name)) {
      throw Error(fmt::format("region {} is ambiguous: both it and {} are records; put the name in braces",
                              excerpt(request.text), excerpt(request.name)));
    }
  }
  return entry->second;
}

std::vector<std::string> RegionSelection::unknown_names() const {
  std::vector<std::string> unknown;
  for (const RegionRequest& request : requests_) {
    if (!found_.contains(request.name) && !found_.contains(request.text)) unknown.push_back(request.name);
  }
  for (const std::string& name : bed_names_) {
    if (!found_.contains(name) && !found_.contains(unguarded(name))) unknown.push_back(name);
  }
  return unknown;
}

void RegionSelection::check_all_found(std::span<const std::string> inputs, std::string_view advice) const {
  const std::vector<std::string> unknown = unknown_names();
  if (unknown.empty()) return;
  throw Error(
      fmt::format("{}: unknown region name: no record is named {}{}{}",
                  inputs.size() == 1 ? input_label(inputs.front()) : "all inputs", excerpt(unknown.front()),
                  unknown.size() > 1 ? fmt::format(" (and {} more names)", unknown.size() - 1) : "", advice));
}

}  // namespace dnaperiod
