// The dnaperiod_* functions: contexts, and the rows of `periods` as structs.
#include <array>
#include <memory>
#include <new>

#include "capi/analyser.hpp"
#include "capi/context.hpp"
#include "capi/sized.hpp"

namespace api = dnaperiod::api;
using api::attempt;

namespace {

/// The child of a fork() lacks the analyser's threads, and may have its locks held. It can only be let go.
void forget_if_forked(dnaperiod_context& context) {
  if (context.owner != getpid()) static_cast<void>(context.analyser.release());
}

void renew_analyser(dnaperiod_context& context, const api::Settings& settings) {
  forget_if_forked(context);
  context.analyser = {new api::Analyser(settings), [](api::Analyser* old) { delete old; }};
  context.owner = getpid();
}

}  // namespace

const char* dnaperiod_status_text(dnaperiod_status status) {
  static constexpr std::array kTexts = {"done",          "bad argument",  "bad sequence",
                                        "out of memory", "no usable GPU", "failed",
                                        "bad input",     "no such file",  "cancelled"};
  return status >= 0 && status < std::ssize(kTexts) ? kTexts[status] : "unknown status";
}

const char* dnaperiod_version(void) { return DNAPERIOD_VERSION; }

void dnaperiod_options_init(dnaperiod_options* options, size_t size) {
  api::initialise(options, size, api::kDefaultOptions);
}

dnaperiod_context* dnaperiod_context_new(void) {
  try {
    return std::make_unique<dnaperiod_context>().release();
  } catch (const std::bad_alloc&) {
    return nullptr;
  }
}

void dnaperiod_context_free(dnaperiod_context* context) {
  if (context != nullptr) forget_if_forked(*context);
  delete context;
}

dnaperiod_status dnaperiod_set_options(dnaperiod_context* context, const dnaperiod_options* options) {
  return attempt(context, [&] {
    api::require(options != nullptr, "options is null");
    const api::Settings settings(*options);
    renew_analyser(*context, settings);
    context->settings = settings;
  });
}

void dnaperiod_set_progress(dnaperiod_context* context, dnaperiod_progress progress, void* data) {
  if (context == nullptr) return;
  context->progress = progress;
  context->progress_data = data;
}

const char* dnaperiod_message(const dnaperiod_context* context) {
  return context == nullptr ? "" : context->message.data();
}

dnaperiod_status dnaperiod_analyse(dnaperiod_context* context, const char* letters, size_t length,
                                   dnaperiod_results** results) {
  return dnaperiod_analyse_batch(context, &letters, &length, 1, results);
}

dnaperiod_status dnaperiod_analyse_batch(dnaperiod_context* context, const char* const* sequences,
                                         const size_t* lengths, size_t count, dnaperiod_results** results) {
  return attempt(context, results, [&] {
    api::require(count == 0 || (sequences != nullptr && lengths != nullptr), "sequences or lengths is null");
    api::MemorySource source({sequences, count}, {lengths, count});
    if (context->owner != getpid()) renew_analyser(*context, context->settings);
    return context->analyser->run(source, [context](double share) { context->report(share); });
  });
}

size_t dnaperiod_results_count(const dnaperiod_results* results) {
  return results == nullptr ? 0 : results->rows.size();
}

const dnaperiod_row* dnaperiod_results_row(const dnaperiod_results* results, size_t index) {
  return index < dnaperiod_results_count(results) ? &results->rows[index].fields : nullptr;
}

const char* dnaperiod_results_backend(const dnaperiod_results* results) {
  return results == nullptr ? "" : results->backend.c_str();
}

void dnaperiod_results_free(dnaperiod_results* results) { delete results; }
