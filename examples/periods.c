/* Prints the period and the strength of each sequence on the command line. */
#include <dnaperiod.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

int main(int argc, char** argv) {
  dnaperiod_context* context = dnaperiod_context_new();
  if (context == NULL) return 1;

  dnaperiod_options options;
  dnaperiod_options_init(&options, sizeof options);
  options.max_period = 2000;
  dnaperiod_status status = dnaperiod_set_options(context, &options);

  for (int i = 1; i < argc && status == DNAPERIOD_OK; ++i) {
    dnaperiod_results* results = NULL;
    status = dnaperiod_analyse(context, argv[i], strlen(argv[i]), &results);
    if (status != DNAPERIOD_OK) break;
    const dnaperiod_row* row = dnaperiod_results_row(results, 0);
    printf("period %" PRIu32 ", strength %.2f\n", row->period, row->strength);
    dnaperiod_results_free(results);
  }

  if (status != DNAPERIOD_OK) fprintf(stderr, "%s\n", dnaperiod_message(context));
  dnaperiod_context_free(context);
  return status != DNAPERIOD_OK;
}
