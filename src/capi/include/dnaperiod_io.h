/* libdnaperiod-io: files as the input of libdnaperiod. Plain C99.
 *
 * It needs htslib, and a libdnaperiod of the same release. It opens local files only, and writes none.
 * Besides the statuses of the tables in dnaperiod.h, its functions and their inputs give:
 *
 *   DNAPERIOD_NO_FILE    a file cannot be opened; errno says why
 *   DNAPERIOD_BAD_INPUT  a file or a region has a fault; the message is that of the command */
#ifndef DNAPERIOD_IO_H
#define DNAPERIOD_IO_H

#include "dnaperiod.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Start from dnaperiod_file_options_init(). All are empty or 0 by default. */
typedef struct dnaperiod_file_options {
  uint64_t size;
  const char* const* regions; /* as --region takes them, such as "chrX:1-5,000,000" */
  uint64_t region_count;
  const char* const* region_files; /* BED files */
  uint64_t region_file_count;
  const char* reference;  /* that of CRAM and of dnaperiod_loci(): FASTA with a .fai */
  uint64_t with_filename; /* if not 0, tables get a first column, file */
} dnaperiod_file_options;

typedef struct dnaperiod_loci_options {
  uint64_t size;
  uint64_t max_period; /* the longest motif [1000] */
} dnaperiod_loci_options;

/* As dnaperiod_options_init(). */
DNAPERIOD_API void dnaperiod_file_options_init(dnaperiod_file_options* options, size_t size);
DNAPERIOD_API void dnaperiod_loci_options_init(dnaperiod_loci_options* options, size_t size);

/* An input of one file or more, which the caller frees with dnaperiod_input_free(). It copies its arguments
 * and reads the BED files. The files themselves are read by each call that is given the input. */
DNAPERIOD_API DNAPERIOD_MUST_USE dnaperiod_status
dnaperiod_input_from_files(dnaperiod_context* context, const char* const* paths, size_t count,
                           const dnaperiod_file_options* options, dnaperiod_input** input);

/* The table of `dnaperiod series`, for an input of files of numbers. `column` is a name or a number, or null.
 */
DNAPERIOD_API DNAPERIOD_MUST_USE dnaperiod_status
dnaperiod_series_of_files(dnaperiod_context* context, const dnaperiod_input* input, const char* column,
                          const dnaperiod_series_options* options, dnaperiod_table** table);

/* The table of `dnaperiod loci`, for an input of indexed BAM or CRAM whose regions are the loci. Unless
 * `alleles` is null, it gets the table of --alleles. */
DNAPERIOD_API DNAPERIOD_MUST_USE dnaperiod_status dnaperiod_loci(dnaperiod_context* context,
                                                                 const dnaperiod_input* input,
                                                                 const dnaperiod_loci_options* options,
                                                                 dnaperiod_table** reads,
                                                                 dnaperiod_table** alleles);

#ifdef __cplusplus
}
#endif

#endif
