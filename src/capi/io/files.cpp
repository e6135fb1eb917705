// libdnaperiod-io: all that reads files.
#include "arrays/settings.hpp"
#include "capi/series_call.hpp"
#include "dnaperiod_io.h"
#include "io/read/file_input.hpp"
#include "loci/loci_table.hpp"

namespace dnaperiod::api {
namespace {

constexpr dnaperiod_file_options kDefaultFileOptions{
    sizeof(dnaperiod_file_options), nullptr, 0, nullptr, 0, nullptr, 0};
constexpr dnaperiod_loci_options kDefaultLociOptions{sizeof(dnaperiod_loci_options), loci::kDefaultMaxMotif};

std::vector<std::string> texts_of(const char* const* texts, std::size_t count) {
  require(texts != nullptr || count == 0, "a list is null");
  require(std::ranges::count(std::span(texts, count), nullptr) == 0, "a text of a list is null");
  return {texts, texts + count};
}

const FileInput& files_of(const dnaperiod_input* input) {
  const auto* files = input == nullptr ? nullptr : dynamic_cast<const FileInput*>(input->input.get());
  if (files == nullptr) throw StatusError(DNAPERIOD_BAD_ARGUMENT, "this needs an input of files");
  return *files;
}

}  // namespace
}  // namespace dnaperiod::api

using namespace dnaperiod;
using api::attempt;

void dnaperiod_file_options_init(dnaperiod_file_options* options, size_t size) {
  api::initialise(options, size, api::kDefaultFileOptions);
}
void dnaperiod_loci_options_init(dnaperiod_loci_options* options, size_t size) {
  api::initialise(options, size, api::kDefaultLociOptions);
}

dnaperiod_status dnaperiod_input_from_files(dnaperiod_context* context, const char* const* paths,
                                            size_t count, const dnaperiod_file_options* options,
                                            dnaperiod_input** input) {
  return attempt(context, input, [&] {
    const auto own = api::in_this_release(options, api::kDefaultFileOptions,
                                          DNAPERIOD_SIZE_TO(dnaperiod_file_options, with_filename));
    api::require(count != 0, "there is no file");
    const std::vector<std::string> files = api::texts_of(paths, count);
    for (const std::string& path : files) check_readable(path);
    std::vector<RegionRequest> regions;
    for (const std::string& text : api::texts_of(own.regions, own.region_count))
      regions.push_back(parse_region(text));
    RegionSelection selection(regions, api::texts_of(own.region_files, own.region_file_count),
                              [](const std::string& /*line*/) {});
    auto made = std::make_unique<dnaperiod_input>();
    made->input = std::make_unique<FileInput>(
        files, std::move(selection),
        own.reference == nullptr ? std::nullopt : std::optional<std::string>(own.reference));
    made->with_filename = own.with_filename != 0;
    return made;
  });
}

dnaperiod_status dnaperiod_series_of_files(dnaperiod_context* context, const dnaperiod_input* input,
                                           const char* column, const dnaperiod_series_options* options,
                                           dnaperiod_table** table) {
  return attempt(context, table, [&] {
    const dnaperiod_series_options own = api::checked(options);
    const FileInput& files = api::files_of(input);
    api::Call call(*context, files.paths(), input->with_filename, 0);
    const std::vector<series::Series> all = series::read_series(
        files.paths(), {column == nullptr ? "" : column, series::kMaxValues, call.tables.options().warn},
        files.selection(), own.window);
    return api::series_table(*context, call, series::values_of(all), own);
  });
}

dnaperiod_status dnaperiod_loci(dnaperiod_context* context, const dnaperiod_input* input,
                                const dnaperiod_loci_options* options, dnaperiod_table** reads,
                                dnaperiod_table** alleles) {
  if (alleles != nullptr) *alleles = nullptr;
  return attempt(context, reads, [&] {
    const auto own = api::in_this_release(options, api::kDefaultLociOptions,
                                          DNAPERIOD_SIZE_TO(dnaperiod_loci_options, max_period));
    api::require_range("max_period", own.max_period, 1, kDefaultMaxArrayPeriod);
    const FileInput& files = api::files_of(input);
    api::require(!files.selection().selects_all(), "name the loci, as regions or in a BED file");
    api::TableMaker tables(files.paths(), input->with_filename);
    loci::LociTable writer(tables.options(),
                           alleles == nullptr ? std::nullopt : std::optional<std::string>("alleles"));
    const unsigned threads = context->settings.threads;
    writer.write(files.selection(), {files.reference(), static_cast<std::uint32_t>(own.max_period),
                                     threads == 0 ? usable_processors() : threads,
                                     [&](double share) { context->report(share); }});
    std::unique_ptr<dnaperiod_table> table = tables.take();
    if (alleles != nullptr) *alleles = tables.take(false).release();
    return table;
  });
}
