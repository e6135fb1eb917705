#include "io/read/regions.hpp"

#include <fmt/format.h>

#include "tests/fuzz/support.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace dnaperiod;
  const auto request = fuzz::accepted([&] { return parse_region(fuzz::as_text(data, size)); });
  if (!request) return 0;
  const Interval interval = request->interval;
  fuzz::require(!request->name.empty(), "a region has a name");
  fuzz::require(interval.start < interval.end && interval.end <= kOpenEnd, "a region is in order");
  const RegionRequest again =
      parse_region(fmt::format("{{{}}}:{}-{}", request->name, interval.start + 1, interval.end));
  fuzz::require(again.name == request->name && again.interval == interval,
                "a region reads back as it is written");
  return 0;
}
