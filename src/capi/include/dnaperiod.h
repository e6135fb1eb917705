/* libdnaperiod: finds the periods and the tandem repeats of DNA. Plain C99.
 *
 * No function prints, exits or lets an exception out. A program that was built with this header runs with
 * every later library of the same SONAME: functions, statuses and flags are only added, and structs grow only
 * at their end. */
#ifndef DNAPERIOD_H
#define DNAPERIOD_H

#include <stddef.h>
#include <stdint.h>

#if defined(__GNUC__)
#define DNAPERIOD_API __attribute__((visibility("default")))
#define DNAPERIOD_MUST_USE __attribute__((warn_unused_result))
#else
#define DNAPERIOD_API
#define DNAPERIOD_MUST_USE
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Statuses ---- */

typedef int32_t dnaperiod_status;

enum {
  DNAPERIOD_OK = 0,
  DNAPERIOD_BAD_ARGUMENT = 1, /* a null pointer, or an option out of its range */
  DNAPERIOD_BAD_SEQUENCE = 2, /* a byte that is no nucleotide code */
  DNAPERIOD_NO_MEMORY = 3,
  DNAPERIOD_NO_GPU = 4,    /* CUDA was demanded, but there is no GPU, or it does not start, or it is full */
  DNAPERIOD_FAILED = 5,    /* any other fault, such as one of the GPU while it works */
  DNAPERIOD_BAD_INPUT = 6, /* a fault in a file, a region or a library of monomers */
  DNAPERIOD_NO_FILE = 7,   /* a file cannot be opened */
  DNAPERIOD_CANCELLED = 8  /* by the function that dnaperiod_set_progress() was given */
};

/* A few words for any status. The text is static. Any thread may call it. */
DNAPERIOD_API const char* dnaperiod_status_text(dnaperiod_status status);

/* The library's release, such as "1.2.3". The text is static. Any thread may call it. */
DNAPERIOD_API const char* dnaperiod_version(void);

/* ---- Options ---- */

enum { DNAPERIOD_BACKEND_AUTO = 0, DNAPERIOD_BACKEND_CPU = 1, DNAPERIOD_BACKEND_CUDA = 2 };
enum { DNAPERIOD_METHOD_ROBUST = 0, DNAPERIOD_METHOD_CLASSIC = 1 };
enum { DNAPERIOD_KEEP_HISTOGRAM = 1, DNAPERIOD_KEEP_TILES = 2 };

/* The options of `dnaperiod periods`. Start from dnaperiod_options_init(); defaults are in brackets. */
typedef struct dnaperiod_options {
  uint32_t size;       /* of the caller's struct, in bytes */
  uint32_t backend;    /* a DNAPERIOD_BACKEND_ value [AUTO] */
  uint32_t threads;    /* up to 4096 [0: the processors that the process may use] */
  uint32_t method;     /* a DNAPERIOD_METHOD_ value [ROBUST] */
  uint32_t min_period; /* 1 to max_period [1] */
  uint32_t max_period; /* up to 1,000,000 [6000] */
  double min_identity; /* 0 to 1: what makes a tile a repeat tile [0.75] */
  uint64_t window;     /* under 2^62 [0: one row for each sequence] */
  uint64_t step;       /* between the starts of windows, under 2^62; it needs a window [0: the window] */
  uint64_t keep;       /* DNAPERIOD_KEEP_ flags: the arrays that each row gets [0] */
} dnaperiod_options;

/* Fills the caller's struct with the defaults. Pass sizeof(dnaperiod_options) as `size`. Any thread may call
 * it. It does nothing if `options` is null. */
DNAPERIOD_API void dnaperiod_options_init(dnaperiod_options* options, size_t size);

/* ---- Contexts ---- */

/* Options, and the threads, buffers and GPU streams that serve them from call to call. A context serves one
 * thread at a time; different contexts work side by side. After any status it can be used again, and so it
 * can in the child of a fork() between two calls. CUDA itself does not survive that: the child of a process
 * that has used the GPU gets the CPU, or DNAPERIOD_NO_GPU if it demands CUDA. */
typedef struct dnaperiod_context dnaperiod_context;

/* A context with the default options, which the caller frees with dnaperiod_context_free(); null if memory is
 * lacking. It starts neither threads nor CUDA before there is work for them. Any thread may call it. */
DNAPERIOD_API DNAPERIOD_MUST_USE dnaperiod_context* dnaperiod_context_new(void);

/* Ends the context's threads and frees it. Its results stay good. No other thread may be using it, and it
 * must come before exit(), after which CUDA may be gone. It does nothing if `context` is null. */
DNAPERIOD_API void dnaperiod_context_free(dnaperiod_context* context);

/* Copies the options into the context, and drops its threads and buffers. One thread at a time for a context.
 *
 *   DNAPERIOD_OK
 *   DNAPERIOD_BAD_ARGUMENT  a null pointer, a value out of range, or a later release's option that is set
 *   DNAPERIOD_NO_GPU        the back end is CUDA, and it does not start
 *   DNAPERIOD_NO_MEMORY, DNAPERIOD_FAILED
 *
 * After a failure the earlier options still hold. */
DNAPERIOD_API DNAPERIOD_MUST_USE dnaperiod_status dnaperiod_set_options(dnaperiod_context* context,
                                                                        const dnaperiod_options* options);

/* One line with the cause of the last status that this context gave; "" after DNAPERIOD_OK, or if `context`
 * is null. The context owns the text, until its next status. One thread at a time for a context. */
DNAPERIOD_API const char* dnaperiod_message(const dnaperiod_context* context);

/* Gets the share of a call that is done, from 0 to 1, or a negative number if there is no telling. It runs on
 * the calling thread, many times a second. If it returns other than 0, the call ends with DNAPERIOD_CANCELLED
 * once the work in hand is done. It must not use the context. */
typedef int (*dnaperiod_progress)(double share, void* data);

/* Sets that function for all later calls, or with null removes it. It does nothing if `context` is null. */
DNAPERIOD_API void dnaperiod_set_progress(dnaperiod_context* context, dnaperiod_progress progress,
                                          void* data);

/* ---- Analysis ---- */

/* One row of `dnaperiod periods`. Where the command prints NA, a double is NaN, and a period or a position is
 * 0. Positions are 0-based and half-open, on the sequence. Only the library makes rows. */
typedef struct dnaperiod_row {
  uint64_t size;     /* of the library's struct, in bytes: it tells whether a later field is there */
  uint64_t sequence; /* its place in the batch, from 0 */
  uint64_t start;
  uint64_t end;
  uint64_t valid_bases;
  double gc;
  uint32_t period;
  uint32_t monomer;
  double strength;
  double score;
  uint32_t top_periods[5]; /* padded with 0 */
  uint32_t reserved;
  double repeat_tile_fraction;
  uint64_t longest_tile_run;
  double median_identity;
  double max_identity;
  uint64_t max_identity_pos;
  double min_identity;
  uint64_t min_identity_pos;

  /* With DNAPERIOD_KEEP_HISTOGRAM, the columns of `dnaperiod histogram`, indexed by lag from 1 to max_lag,
   * which is min(max_period, length - 2), or 0. Without it, 0 and null. */
  uint64_t max_lag;
  const uint64_t* matches;
  const uint64_t* pairs;
  const float* excess;

  /* With DNAPERIOD_KEEP_TILES, the tile profile: entry i is that of the 64 positions from start + 64 i. Both
   * values are 0 for a tile that is not scored. Without it, or without a whole tile, 0 and null. */
  uint64_t tiles;
  const uint8_t* tile_equal;  /* equal bases against the best match, 0 to 64 */
  const int32_t* tile_offset; /* that match's start less the tile's */

  /* More columns. With no stretch, period_start and period_end are both 0. */
  double confidence;
  uint64_t period_bases;
  uint64_t period_start;
  uint64_t period_end;
} dnaperiod_row;

/* The rows of one call, by sequence and then by start. They never change, so any number of threads may read
 * them at once. */
typedef struct dnaperiod_results dnaperiod_results;

/* Analyses `length` letters: IUPAC nucleotide codes or X in either case, '-', '.' or '*', with no line ends.
 * They are only read, and only during the call; `letters` may be null if `length` is 0. One thread at a time
 * for a context. The rows are the same for every back end and number of threads.
 *
 *   DNAPERIOD_OK            *results has one row or more; the caller frees it with dnaperiod_results_free()
 *   DNAPERIOD_BAD_ARGUMENT  a null pointer
 *   DNAPERIOD_BAD_SEQUENCE  another byte; the message says where
 *   DNAPERIOD_NO_GPU        the back end is CUDA, and the GPU is full (AUTO goes on with the CPU)
 *   DNAPERIOD_NO_MEMORY, DNAPERIOD_CANCELLED, DNAPERIOD_FAILED
 *
 * After a failure *results is null. */
DNAPERIOD_API DNAPERIOD_MUST_USE dnaperiod_status dnaperiod_analyse(dnaperiod_context* context,
                                                                    const char* letters, size_t length,
                                                                    dnaperiod_results** results);

/* The same for `count` sequences, which share the threads or the GPU: ownership, thread safety and statuses
 * are those of dnaperiod_analyse(). If `count` is 0 the arrays may be null, and there are no rows. */
DNAPERIOD_API DNAPERIOD_MUST_USE dnaperiod_status dnaperiod_analyse_batch(dnaperiod_context* context,
                                                                          const char* const* sequences,
                                                                          const size_t* lengths, size_t count,
                                                                          dnaperiod_results** results);

/* The number of rows; 0 if `results` is null. Any thread may call it. */
DNAPERIOD_API size_t dnaperiod_results_count(const dnaperiod_results* results);

/* A row, or null if there is none at that index. The results own it and its arrays. Rows are not an array:
 * ask for each. Any thread may call it. */
DNAPERIOD_API const dnaperiod_row* dnaperiod_results_row(const dnaperiod_results* results, size_t index);

/* What did the work, such as "cpu (avx2)"; "" if `results` is null. The results own the text. Any thread may
 * call it. */
DNAPERIOD_API const char* dnaperiod_results_backend(const dnaperiod_results* results);

/* Frees the rows and their arrays, which no other thread may be reading. It does nothing if `results` is
 * null. */
DNAPERIOD_API void dnaperiod_results_free(dnaperiod_results* results);

/* ---- Inputs ---- */

/* The sequences of a call that gives a table. It never changes, so any number of calls may use it at once.
 * dnaperiod_io.h makes one of files. */
typedef struct dnaperiod_input dnaperiod_input;

/* An input of `count` sequences, as dnaperiod_analyse() takes them. Their letters are not copied, and must
 * outlive it. `names` or any of them may be null, which stands for the sequence's number from 1. The caller
 * frees *input with dnaperiod_input_free(); after a failure it is null.
 *
 *   DNAPERIOD_OK, DNAPERIOD_BAD_ARGUMENT, DNAPERIOD_NO_MEMORY */
DNAPERIOD_API DNAPERIOD_MUST_USE dnaperiod_status
dnaperiod_input_from_memory(dnaperiod_context* context, const char* const* sequences, const size_t* lengths,
                            const char* const* names, size_t count, dnaperiod_input** input);

/* It does nothing if `input` is null. */
DNAPERIOD_API void dnaperiod_input_free(dnaperiod_input* input);

/* ---- Tables ---- */

/* The columns and values that a command prints, rounded as it prints them. It never changes, so any number of
 * threads may read it at once. These functions take null as a table with nothing in it. */
typedef struct dnaperiod_table dnaperiod_table;

enum { DNAPERIOD_INTEGER = 0, DNAPERIOD_REAL = 1, DNAPERIOD_TEXT = 2 };

/* Its arrays have an entry for each row, and the table owns them. Only the library makes columns. */
typedef struct dnaperiod_column {
  uint64_t size; /* of the library's struct, in bytes */
  const char* name;
  uint64_t type; /* it says which one of the next three is filled */
  const int64_t* integers;
  const double* reals;
  const char* const* texts;
  const uint8_t* missing;  /* 1 where the command prints NA; the value is then 0, NaN or "NA" */
  uint64_t may_be_missing; /* 0 if this column has no missing value, whatever the input */
} dnaperiod_column;

DNAPERIOD_API size_t dnaperiod_table_rows(const dnaperiod_table* table);
/* A column by its place from 0, or by its name; null if there is none. Later releases add columns at the end.
 */
DNAPERIOD_API const dnaperiod_column* dnaperiod_table_column(const dnaperiod_table* table, size_t index);
DNAPERIOD_API const dnaperiod_column* dnaperiod_table_find(const dnaperiod_table* table, const char* name);
/* What the command would have warned of, each on a line. The table owns the text. */
DNAPERIOD_API const char* dnaperiod_table_warnings(const dnaperiod_table* table);
DNAPERIOD_API void dnaperiod_table_free(dnaperiod_table* table);

/* ---- The commands ---- */

/* Each field is the command's option of that name, with its default in brackets. A flag is on unless it is 0.
 * Start from the struct's _init function, which works as dnaperiod_options_init() does. */
typedef struct dnaperiod_array_options {
  uint64_t size;
  uint64_t min_period; /* [1] */
  uint64_t max_period; /* [50,000] */
  uint64_t min_length; /* [100] */
  double min_copies;
  double min_identity;
  double min_score;
  uint64_t no_consensus;          /* for arrays */
  uint64_t min_monomer;           /* for monomers and units [10] */
  const dnaperiod_input* library; /* for monomers and units [null] */
} dnaperiod_array_options;

#define DNAPERIOD_ALL UINT64_MAX

typedef struct dnaperiod_profile_options {
  uint64_t size;
  uint64_t window;     /* [64] */
  uint64_t step;       /* [0: the window] */
  uint64_t min_period; /* [1] */
  uint64_t max_period; /* or DNAPERIOD_ALL [6000] */
  uint64_t both_strands;
  uint64_t top;
  uint64_t quantiles;
  const dnaperiod_input* against; /* [null] */
} dnaperiod_profile_options;

typedef struct dnaperiod_spectrum_options {
  uint64_t size;
  const char* const* signals; /* such as "WW" [none: "AA/TT"] */
  uint64_t signal_count;
  const char* range; /* [null: "8-14"] */
  const char* lags;  /* [null: "30-100"] */
  uint64_t full;
  uint64_t pool;
} dnaperiod_spectrum_options;

typedef struct dnaperiod_series_options {
  uint64_t size;
  uint64_t window; /* it must be set */
  uint64_t top;
  uint64_t quantiles;
} dnaperiod_series_options;

DNAPERIOD_API void dnaperiod_array_options_init(dnaperiod_array_options* options, size_t size);
DNAPERIOD_API void dnaperiod_profile_options_init(dnaperiod_profile_options* options, size_t size);
DNAPERIOD_API void dnaperiod_spectrum_options_init(dnaperiod_spectrum_options* options, size_t size);
DNAPERIOD_API void dnaperiod_series_options_init(dnaperiod_series_options* options, size_t size);

/* Each gives the table of the command of its name. Null options are the defaults. All take the back end and
 * the threads from the context; periods, histogram and spectrum take its windows too, and the first two its
 * other options. One thread at a time for a context.
 *
 *   DNAPERIOD_OK            the caller frees *table with dnaperiod_table_free()
 *   DNAPERIOD_BAD_ARGUMENT  a null pointer, or an option out of its range
 *   DNAPERIOD_BAD_SEQUENCE, DNAPERIOD_BAD_INPUT, DNAPERIOD_NO_FILE
 *   DNAPERIOD_NO_GPU, DNAPERIOD_NO_MEMORY, DNAPERIOD_CANCELLED, DNAPERIOD_FAILED
 *
 * After a failure *table is null. */
DNAPERIOD_API DNAPERIOD_MUST_USE dnaperiod_status dnaperiod_periods(dnaperiod_context* context,
                                                                    const dnaperiod_input* input,
                                                                    dnaperiod_table** table);
DNAPERIOD_API DNAPERIOD_MUST_USE dnaperiod_status dnaperiod_histogram(dnaperiod_context* context,
                                                                      const dnaperiod_input* input,
                                                                      dnaperiod_table** table);
DNAPERIOD_API DNAPERIOD_MUST_USE dnaperiod_status dnaperiod_arrays(dnaperiod_context* context,
                                                                   const dnaperiod_input* input,
                                                                   const dnaperiod_array_options* options,
                                                                   dnaperiod_table** table);
DNAPERIOD_API DNAPERIOD_MUST_USE dnaperiod_status dnaperiod_monomers(dnaperiod_context* context,
                                                                     const dnaperiod_input* input,
                                                                     const dnaperiod_array_options* options,
                                                                     dnaperiod_table** table);
DNAPERIOD_API DNAPERIOD_MUST_USE dnaperiod_status dnaperiod_units(dnaperiod_context* context,
                                                                  const dnaperiod_input* input,
                                                                  const dnaperiod_array_options* options,
                                                                  dnaperiod_table** table);
DNAPERIOD_API DNAPERIOD_MUST_USE dnaperiod_status dnaperiod_profile(dnaperiod_context* context,
                                                                    const dnaperiod_input* input,
                                                                    const dnaperiod_profile_options* options,
                                                                    dnaperiod_table** table);
DNAPERIOD_API DNAPERIOD_MUST_USE dnaperiod_status
dnaperiod_spectrum(dnaperiod_context* context, const dnaperiod_input* input,
                   const dnaperiod_spectrum_options* options, dnaperiod_table** table);
/* The values are not copied. One that is not finite is missing. */
DNAPERIOD_API DNAPERIOD_MUST_USE dnaperiod_status dnaperiod_series(dnaperiod_context* context,
                                                                   const double* values, size_t count,
                                                                   const dnaperiod_series_options* options,
                                                                   dnaperiod_table** table);

/* ---- The classic interface ---- */

/* The classic ranking of a sequence's periods.
 *
 *   pattern      `length` bytes of sequence; it is only read
 *   length       0 or more; under 3 gives five zeros
 *   toparray     receives five periods, best first, padded with 0
 *   Index        the code of each byte: 0 to 3 for the bases, anything else for a non-base; it is only read
 *   MAXDISTANCE  the longest period to report; none is over 5999
 *
 * Returns 0, or 1 for a null pointer, a negative length, a lack of memory or a GPU fault. `toparray` is then
 * as it was. Any number of threads may call it at once. Long sequences run on the GPU if there is one, and on
 * all usable processors if not; short ones run on the calling thread. The result is the same. */
DNAPERIOD_API int GetTopPeriods_cuda(unsigned char* pattern, int length, int* toparray, int Index[256],
                                     int MAXDISTANCE);

/* Returns 1 if a GPU can run the kernels, else 0. The first call starts CUDA, which takes some tenths of a
 * second. Any number of threads may call it at once. */
DNAPERIOD_API int has_actual_gpu(void);

#ifdef __cplusplus
}
#endif

#endif
