// What released binaries rely on. Lines may be added here, and none may change but the two sizes.
#include <gmock/gmock.h>

#include <array>
#include <cstddef>
#include <vector>

#include "dnaperiod_io.h"

namespace {

using ::testing::ElementsAre;

/// Holds a field's offset and its size.
#define EXPECT_FIELD(type, field, offset, bytes) \
  EXPECT_EQ(offsetof(type, field), offset##U);   \
  EXPECT_EQ(sizeof(std::array<decltype(type::field), 1>), bytes##U)

TEST(Layout, Options) {
  EXPECT_EQ(sizeof(dnaperiod_options), 56U);
  EXPECT_FIELD(dnaperiod_options, size, 0, 4);
  EXPECT_FIELD(dnaperiod_options, backend, 4, 4);
  EXPECT_FIELD(dnaperiod_options, threads, 8, 4);
  EXPECT_FIELD(dnaperiod_options, method, 12, 4);
  EXPECT_FIELD(dnaperiod_options, min_period, 16, 4);
  EXPECT_FIELD(dnaperiod_options, max_period, 20, 4);
  EXPECT_FIELD(dnaperiod_options, min_identity, 24, 8);
  EXPECT_FIELD(dnaperiod_options, window, 32, 8);
  EXPECT_FIELD(dnaperiod_options, step, 40, 8);
  EXPECT_FIELD(dnaperiod_options, keep, 48, 8);
}

TEST(Layout, Row) {
  EXPECT_EQ(sizeof(dnaperiod_row), 240U);
  EXPECT_FIELD(dnaperiod_row, size, 0, 8);
  EXPECT_FIELD(dnaperiod_row, sequence, 8, 8);
  EXPECT_FIELD(dnaperiod_row, start, 16, 8);
  EXPECT_FIELD(dnaperiod_row, end, 24, 8);
  EXPECT_FIELD(dnaperiod_row, valid_bases, 32, 8);
  EXPECT_FIELD(dnaperiod_row, gc, 40, 8);
  EXPECT_FIELD(dnaperiod_row, period, 48, 4);
  EXPECT_FIELD(dnaperiod_row, monomer, 52, 4);
  EXPECT_FIELD(dnaperiod_row, strength, 56, 8);
  EXPECT_FIELD(dnaperiod_row, score, 64, 8);
  EXPECT_FIELD(dnaperiod_row, top_periods, 72, 20);
  EXPECT_FIELD(dnaperiod_row, reserved, 92, 4);
  EXPECT_FIELD(dnaperiod_row, repeat_tile_fraction, 96, 8);
  EXPECT_FIELD(dnaperiod_row, longest_tile_run, 104, 8);
  EXPECT_FIELD(dnaperiod_row, median_identity, 112, 8);
  EXPECT_FIELD(dnaperiod_row, max_identity, 120, 8);
  EXPECT_FIELD(dnaperiod_row, max_identity_pos, 128, 8);
  EXPECT_FIELD(dnaperiod_row, min_identity, 136, 8);
  EXPECT_FIELD(dnaperiod_row, min_identity_pos, 144, 8);
  EXPECT_FIELD(dnaperiod_row, max_lag, 152, 8);
  EXPECT_FIELD(dnaperiod_row, matches, 160, 8);
  EXPECT_FIELD(dnaperiod_row, pairs, 168, 8);
  EXPECT_FIELD(dnaperiod_row, excess, 176, 8);
  EXPECT_FIELD(dnaperiod_row, tiles, 184, 8);
  EXPECT_FIELD(dnaperiod_row, tile_equal, 192, 8);
  EXPECT_FIELD(dnaperiod_row, tile_offset, 200, 8);
  EXPECT_FIELD(dnaperiod_row, confidence, 208, 8);
  EXPECT_FIELD(dnaperiod_row, period_bases, 216, 8);
  EXPECT_FIELD(dnaperiod_row, period_start, 224, 8);
  EXPECT_FIELD(dnaperiod_row, period_end, 232, 8);
}

TEST(Layout, Column) {
  EXPECT_FIELD(dnaperiod_column, size, 0, 8);
  EXPECT_FIELD(dnaperiod_column, name, 8, 8);
  EXPECT_FIELD(dnaperiod_column, type, 16, 8);
  EXPECT_FIELD(dnaperiod_column, integers, 24, 8);
  EXPECT_FIELD(dnaperiod_column, reals, 32, 8);
  EXPECT_FIELD(dnaperiod_column, texts, 40, 8);
  EXPECT_FIELD(dnaperiod_column, missing, 48, 8);
  EXPECT_FIELD(dnaperiod_column, may_be_missing, 56, 8);
}

TEST(Layout, OptionsOfCommands) {
  EXPECT_FIELD(dnaperiod_array_options, size, 0, 8);
  EXPECT_FIELD(dnaperiod_array_options, min_period, 8, 8);
  EXPECT_FIELD(dnaperiod_array_options, max_period, 16, 8);
  EXPECT_FIELD(dnaperiod_array_options, min_length, 24, 8);
  EXPECT_FIELD(dnaperiod_array_options, min_copies, 32, 8);
  EXPECT_FIELD(dnaperiod_array_options, min_identity, 40, 8);
  EXPECT_FIELD(dnaperiod_array_options, min_score, 48, 8);
  EXPECT_FIELD(dnaperiod_array_options, no_consensus, 56, 8);
  EXPECT_FIELD(dnaperiod_array_options, min_monomer, 64, 8);
  EXPECT_FIELD(dnaperiod_array_options, library, 72, 8);
  EXPECT_FIELD(dnaperiod_profile_options, size, 0, 8);
  EXPECT_FIELD(dnaperiod_profile_options, window, 8, 8);
  EXPECT_FIELD(dnaperiod_profile_options, step, 16, 8);
  EXPECT_FIELD(dnaperiod_profile_options, min_period, 24, 8);
  EXPECT_FIELD(dnaperiod_profile_options, max_period, 32, 8);
  EXPECT_FIELD(dnaperiod_profile_options, both_strands, 40, 8);
  EXPECT_FIELD(dnaperiod_profile_options, top, 48, 8);
  EXPECT_FIELD(dnaperiod_profile_options, quantiles, 56, 8);
  EXPECT_FIELD(dnaperiod_profile_options, against, 64, 8);
  EXPECT_FIELD(dnaperiod_spectrum_options, size, 0, 8);
  EXPECT_FIELD(dnaperiod_spectrum_options, signals, 8, 8);
  EXPECT_FIELD(dnaperiod_spectrum_options, signal_count, 16, 8);
  EXPECT_FIELD(dnaperiod_spectrum_options, range, 24, 8);
  EXPECT_FIELD(dnaperiod_spectrum_options, lags, 32, 8);
  EXPECT_FIELD(dnaperiod_spectrum_options, full, 40, 8);
  EXPECT_FIELD(dnaperiod_spectrum_options, pool, 48, 8);
  EXPECT_FIELD(dnaperiod_series_options, size, 0, 8);
  EXPECT_FIELD(dnaperiod_series_options, window, 8, 8);
  EXPECT_FIELD(dnaperiod_series_options, top, 16, 8);
  EXPECT_FIELD(dnaperiod_series_options, quantiles, 24, 8);
  EXPECT_FIELD(dnaperiod_file_options, size, 0, 8);
  EXPECT_FIELD(dnaperiod_file_options, regions, 8, 8);
  EXPECT_FIELD(dnaperiod_file_options, region_count, 16, 8);
  EXPECT_FIELD(dnaperiod_file_options, region_files, 24, 8);
  EXPECT_FIELD(dnaperiod_file_options, region_file_count, 32, 8);
  EXPECT_FIELD(dnaperiod_file_options, reference, 40, 8);
  EXPECT_FIELD(dnaperiod_file_options, with_filename, 48, 8);
  EXPECT_FIELD(dnaperiod_loci_options, size, 0, 8);
  EXPECT_FIELD(dnaperiod_loci_options, max_period, 8, 8);
}

TEST(Layout, Constants) {
  EXPECT_THAT(std::vector<int>({DNAPERIOD_BAD_INPUT, DNAPERIOD_NO_FILE, DNAPERIOD_CANCELLED}),
              ElementsAre(6, 7, 8));
  EXPECT_THAT(std::vector<int>({DNAPERIOD_INTEGER, DNAPERIOD_REAL, DNAPERIOD_TEXT}), ElementsAre(0, 1, 2));
  EXPECT_THAT(std::vector<int>({DNAPERIOD_OK, DNAPERIOD_BAD_ARGUMENT, DNAPERIOD_BAD_SEQUENCE,
                                DNAPERIOD_NO_MEMORY, DNAPERIOD_NO_GPU, DNAPERIOD_FAILED}),
              ElementsAre(0, 1, 2, 3, 4, 5));
  EXPECT_THAT(std::vector<int>({DNAPERIOD_BACKEND_AUTO, DNAPERIOD_BACKEND_CPU, DNAPERIOD_BACKEND_CUDA}),
              ElementsAre(0, 1, 2));
  EXPECT_THAT(std::vector<int>({DNAPERIOD_METHOD_ROBUST, DNAPERIOD_METHOD_CLASSIC}), ElementsAre(0, 1));
  EXPECT_THAT(std::vector<int>({DNAPERIOD_KEEP_HISTOGRAM, DNAPERIOD_KEEP_TILES}), ElementsAre(1, 2));
}

}  // namespace
