/* Prints the record, start and period of each array in some files. */
#include <dnaperiod_io.h>
#include <inttypes.h>
#include <stdio.h>

int main(int argc, char** argv) {
  dnaperiod_context* context = dnaperiod_context_new();
  dnaperiod_input* input = NULL;
  dnaperiod_table* table = NULL;
  dnaperiod_array_options options;
  dnaperiod_array_options_init(&options, sizeof options);
  options.min_length = 1000;

  dnaperiod_status status =
      dnaperiod_input_from_files(context, (const char* const*)argv + 1, (size_t)argc - 1, NULL, &input);
  if (status == DNAPERIOD_OK) status = dnaperiod_arrays(context, input, &options, &table);
  if (status != DNAPERIOD_OK) fprintf(stderr, "%s\n", dnaperiod_message(context));

  for (size_t row = 0; row < dnaperiod_table_rows(table); ++row) {
    printf("%s %" PRId64 " %" PRId64 "\n", dnaperiod_table_find(table, "name")->texts[row],
           dnaperiod_table_find(table, "start")->integers[row],
           dnaperiod_table_find(table, "period")->integers[row]);
  }
  dnaperiod_table_free(table);
  dnaperiod_input_free(input);
  dnaperiod_context_free(context);
  return status != DNAPERIOD_OK;
}
