#include "series/series_run.hpp"

namespace dnaperiod::series {

std::vector<Values> values_of(std::span<const Series> all) {
  std::vector<Values> values;
  values.reserve(all.size());
  for (const Series& one : all) values.push_back({&one, one.track.values});
  return values;
}

void write_profiles(std::span<const Values> all, std::uint32_t window, GpuPolicy& gpu, SeriesTable& table,
                    const std::function<void(double, double)>& report) {
  double pairs = 0;
  for (const Values& one : all) pairs += count_pairs(one.values.size(), window);
  gpu.forecast(seconds_for_pairs(pairs), 1);
  gpu.await();
  gpu.warn_if_long(seconds_for_pairs(pairs));

  double done = 0;
  const PairsDone add = [&](double more) {
    done += more;
    report(done / pairs, done);
  };
  SeriesProfiler profiler(gpu);
  for (const auto& [series, values] : all)
    table.write(*series, values.size() < window ? Profile{} : profiler.compute(values, window, add));
}

}  // namespace dnaperiod::series
