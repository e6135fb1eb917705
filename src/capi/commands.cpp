// The functions that give a command's table. Each checks its options, and runs the command's own feature.
#include <string_view>

#include "arrays/array_writer.hpp"
#include "capi/series_call.hpp"
#include "io/messages.hpp"
#include "periods/histogram_table.hpp"
#include "periods/periods_table.hpp"
#include "profile/profile_table.hpp"
#include "spectrum/spectrum_table.hpp"
#include "units/unit_files.hpp"

namespace dnaperiod::api {
namespace {

constexpr dnaperiod_array_options kDefaultArrayOptions{
    sizeof(dnaperiod_array_options), 1,      kDefaultMaxArrayPeriod, ArraySettings{}.min_length, 0, 0, 0, 0,
    units::kDefaultMinMonomer,       nullptr};
constexpr dnaperiod_profile_options kDefaultProfileOptions{
    sizeof(dnaperiod_profile_options), kTileLength, 0, 1, kDefaultMaxPeriod, 0, 0, 0, nullptr};
constexpr dnaperiod_spectrum_options kDefaultSpectrumOptions{
    sizeof(dnaperiod_spectrum_options), nullptr, 0, nullptr, nullptr, 0, 0};

dnaperiod_array_options checked_arrays(const dnaperiod_array_options* given) {
  const auto options =
      in_this_release(given, kDefaultArrayOptions, DNAPERIOD_SIZE_TO(dnaperiod_array_options, library));
  require_range("max_period", options.max_period, 1, kMaxPeriodLimit);
  require_range("min_period", options.min_period, 1, options.max_period);
  require_range("min_length", options.min_length, kShortestArray, kOpenEnd);
  require_range("min_monomer", options.min_monomer, 1, kMaxPeriodLimit);
  require(options.min_identity >= 0 && options.min_identity <= 1, "min_identity is not from 0 to 1");
  require(options.min_copies >= 0 && options.min_score >= 0, "min_copies or min_score is not 0 or more");
  return options;
}

ArraySettings settings_of(const dnaperiod_array_options& options) {
  return {static_cast<std::uint32_t>(options.min_period),
          static_cast<std::uint32_t>(options.max_period),
          options.min_length,
          options.min_copies,
          options.min_identity,
          options.min_score};
}

std::unique_ptr<dnaperiod_table> decomposed(const dnaperiod_context& context, const dnaperiod_input* input,
                                            const dnaperiod_array_options* given, bool lists_monomers) {
  const dnaperiod_array_options options = checked_arrays(given);
  Call call(context, input);
  std::optional<units::Library> library;
  if (options.library != nullptr) {
    const Input& known = *options.library->input;
    library.emplace(*known.open_first(1, call.tables.options().warn), input_label(known.paths().front()));
  }
  units::UnitFiles files(call.tables.options(),
                         {lists_monomers, TrackFormat::kTable, std::nullopt, std::nullopt});
  units::UnitWriter writer(call.gpu, settings_of(options), static_cast<std::uint32_t>(options.min_monomer),
                           {.library = library ? &*library : nullptr, .wants_identities = lists_monomers},
                           files);
  call.run(writer);
  return call.tables.take();
}

profile::Settings settings_of(const dnaperiod_profile_options& options, Call& call) {
  require_range("window", options.window, profile::kMinWindow, profile::kMaxWindow);
  require_range("step", options.step, 0, kMaxWindowLength);
  const std::uint64_t reach =
      options.max_period == DNAPERIOD_ALL ? profile::kWholeRegion : options.max_period;
  if (options.max_period != DNAPERIOD_ALL) require_range("max_period", reach, 1, kMaxPeriodLimit);
  require_range("min_period", options.min_period, 1, reach);
  profile::Settings settings{options.window,
                             options.step == 0 ? options.window : options.step,
                             options.min_period,
                             reach,
                             options.both_strands != 0,
                             nullptr};
  if (options.against == nullptr) return settings;
  require(options.min_period == 1 && (reach == kDefaultMaxPeriod || reach == profile::kWholeRegion),
          "against is searched whole, so it takes no max_period or min_period");
  const Input& other = *options.against->input;
  settings.reference =
      profile::read_reference(*other.open_first(call.gpu.threads(), call.tables.options().warn),
                              options.window, input_label(other.paths().front()));
  return settings;
}

spectrum::Settings settings_of(const dnaperiod_spectrum_options& options, const RegionLayout& layout) {
  require(options.signals != nullptr || options.signal_count == 0, "signals is null");
  spectrum::Settings settings;
  settings.full = options.full != 0;
  settings.pool = options.pool != 0;
  try {
    for (const char* signal : std::span(options.signals, options.signal_count))
      settings.signals.push_back(spectrum::parse_signal(signal == nullptr ? "" : signal));
    if (options.range != nullptr) settings.band = spectrum::parse_band(options.range);
    if (options.lags != nullptr) settings.lags = spectrum::parse_lags(options.lags);
    spectrum::complete(settings, layout.step < layout.window);
  } catch (const Error& error) {
    throw StatusError(DNAPERIOD_BAD_ARGUMENT, error.what());
  }
  return settings;
}

}  // namespace
}  // namespace dnaperiod::api

using namespace dnaperiod;
using api::attempt;
using api::Call;

void dnaperiod_array_options_init(dnaperiod_array_options* options, size_t size) {
  api::initialise(options, size, api::kDefaultArrayOptions);
}
void dnaperiod_profile_options_init(dnaperiod_profile_options* options, size_t size) {
  api::initialise(options, size, api::kDefaultProfileOptions);
}
void dnaperiod_spectrum_options_init(dnaperiod_spectrum_options* options, size_t size) {
  api::initialise(options, size, api::kDefaultSpectrumOptions);
}
void dnaperiod_series_options_init(dnaperiod_series_options* options, size_t size) {
  api::initialise(options, size, api::kDefaultSeriesOptions);
}

dnaperiod_status dnaperiod_periods(dnaperiod_context* context, const dnaperiod_input* input,
                                   dnaperiod_table** table) {
  return attempt(context, table, [&] {
    Call call(*context, input);
    PeriodsTable writer(call.gpu, context->settings.periods, call.tables.options(), false);
    call.run(writer, true);
    return call.tables.take();
  });
}

dnaperiod_status dnaperiod_histogram(dnaperiod_context* context, const dnaperiod_input* input,
                                     dnaperiod_table** table) {
  return attempt(context, table, [&] {
    Call call(*context, input);
    const PeriodsSettings& lags = context->settings.periods;
    HistogramTable writer(call.gpu, lags.min_period, lags.max_period, call.tables.options());
    call.run(writer, true);
    return call.tables.take();
  });
}

dnaperiod_status dnaperiod_arrays(dnaperiod_context* context, const dnaperiod_input* input,
                                  const dnaperiod_array_options* options, dnaperiod_table** table) {
  return attempt(context, table, [&] {
    const dnaperiod_array_options own = api::checked_arrays(options);
    Call call(*context, input);
    ArrayOutputs outputs;
    outputs.no_consensus = own.no_consensus != 0;
    ArrayWriter writer(call.gpu, api::settings_of(own), call.tables.options(), outputs);
    call.run(writer);
    return call.tables.take();
  });
}

dnaperiod_status dnaperiod_monomers(dnaperiod_context* context, const dnaperiod_input* input,
                                    const dnaperiod_array_options* options, dnaperiod_table** table) {
  return attempt(context, table, [&] { return api::decomposed(*context, input, options, true); });
}

dnaperiod_status dnaperiod_units(dnaperiod_context* context, const dnaperiod_input* input,
                                 const dnaperiod_array_options* options, dnaperiod_table** table) {
  return attempt(context, table, [&] { return api::decomposed(*context, input, options, false); });
}

dnaperiod_status dnaperiod_profile(dnaperiod_context* context, const dnaperiod_input* input,
                                   const dnaperiod_profile_options* options, dnaperiod_table** table) {
  return attempt(context, table, [&] {
    const auto own = api::in_this_release(options, api::kDefaultProfileOptions,
                                          DNAPERIOD_SIZE_TO(dnaperiod_profile_options, against));
    const profile::RankingOptions ranked = api::ranking_of(own.top, own.quantiles);
    Call call(*context, input);
    profile::ProfileTable writer(call.gpu, api::settings_of(own, call), call.tables.options(), ranked, false);
    call.run(writer);
    return call.tables.take();
  });
}

dnaperiod_status dnaperiod_spectrum(dnaperiod_context* context, const dnaperiod_input* input,
                                    const dnaperiod_spectrum_options* options, dnaperiod_table** table) {
  return attempt(context, table, [&] {
    const spectrum::Settings settings =
        api::settings_of(api::in_this_release(options, api::kDefaultSpectrumOptions,
                                              DNAPERIOD_SIZE_TO(dnaperiod_spectrum_options, pool)),
                         context->settings.layout);
    Call call(*context, input);
    spectrum::SpectrumTable writer(settings, call.tables.options());
    call.run(writer, true, settings.pool);
    writer.write_pools();
    return call.tables.take();
  });
}

dnaperiod_status dnaperiod_series(dnaperiod_context* context, const double* values, size_t count,
                                  const dnaperiod_series_options* options, dnaperiod_table** table) {
  return attempt(context, table, [&] {
    const dnaperiod_series_options own = api::checked(options);
    api::require(values != nullptr || count == 0, "values is null");
    api::require_range("the number of values", count, 0, series::kMaxValues);
    if (count < own.window)
      throw Error("the window of " + std::to_string(own.window) + " is longer than the " +
                  counted(count, "value"));
    Call call(*context, {"values"}, false, count);
    const series::Series plain{};
    return api::series_table(*context, call, std::array{series::Values{&plain, {values, count}}}, own);
  });
}
