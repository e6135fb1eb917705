/* libdnaperiod: finds the periods of DNA. Plain C99.
 *
 * No function prints, exits or lets an exception out. */
#ifndef DNAPERIOD_H
#define DNAPERIOD_H

#if defined(__GNUC__)
#define DNAPERIOD_API __attribute__((visibility("default")))
#else
#define DNAPERIOD_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* The classic ranking of a sequence's periods.
 *
 *   pattern      `length` bytes of sequence; it is only read
 *   length       0 or more; under 3 gives five zeros
 *   toparray     receives five periods, best first, padded with 0
 *   Index        the code of each byte: 0 to 3 for the bases, anything else for a non-base; it is only read
 *   MAXDISTANCE  the longest period to report; none is over 5999
 *
 * Returns 0, or 1 for a null pointer, a negative length, a lack of memory or a GPU fault. `toparray` is then as it
 * was. Any number of threads may call it at once. Long sequences run on the GPU if there is one, and on all usable
 * processors if not; short ones run on the calling thread. The result is the same. */
DNAPERIOD_API int GetTopPeriods_cuda(unsigned char *pattern, int length, int *toparray, int Index[256],
                                     int MAXDISTANCE);

/* Returns 1 if a GPU can run the kernels, else 0. The first call starts CUDA, which takes some tenths of a second.
 * Any number of threads may call it at once. */
DNAPERIOD_API int has_actual_gpu(void);

#ifdef __cplusplus
}
#endif

#endif
