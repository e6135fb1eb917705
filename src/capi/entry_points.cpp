// The dnaperiod_* functions: they check pointers, and turn exceptions into statuses.
#include <algorithm>
#include <array>
#include <cstdio>
#include <cstring>
#include <memory>
#include <new>

#include "capi/analyser.hpp"
#include "capi/status_error.hpp"
#include "dnaperiod.h"

namespace api = dnaperiod::api;

struct dnaperiod_context {
  std::unique_ptr<api::Analyser> analyser = std::make_unique<api::Analyser>(api::kDefaultOptions);
  std::array<char, 256> message{};  ///< of fixed size, so that reporting a fault needs no memory
};

namespace {

template <typename Action>
dnaperiod_status attempt(dnaperiod_context* context, const Action& action) {
  if (context == nullptr) return DNAPERIOD_BAD_ARGUMENT;
  const auto fail = [context](dnaperiod_status status, const char* cause) {
    std::snprintf(context->message.data(), context->message.size(), "%s", cause);
    return status;
  };
  try {
    action();
    context->message.front() = '\0';
    return DNAPERIOD_OK;
  } catch (const api::StatusError& error) {
    return fail(error.status, error.what());
  } catch (const dnaperiod::cuda::Unavailable& reason) {
    return fail(DNAPERIOD_NO_GPU, reason.what());
  } catch (const std::bad_alloc&) {
    return fail(DNAPERIOD_NO_MEMORY, dnaperiod_status_text(DNAPERIOD_NO_MEMORY));
  } catch (const std::exception& error) {
    return fail(DNAPERIOD_FAILED, error.what());
  }
}

}  // namespace

const char* dnaperiod_status_text(dnaperiod_status status) {
  static constexpr std::array kTexts = {"done",          "bad argument",  "bad sequence",
                                        "out of memory", "no usable GPU", "failed"};
  return status >= 0 && status < std::ssize(kTexts) ? kTexts[status] : "unknown status";
}

const char* dnaperiod_version(void) { return DNAPERIOD_VERSION; }

void dnaperiod_options_init(dnaperiod_options* options, size_t size) {
  if (options == nullptr) return;
  dnaperiod_options defaults = api::kDefaultOptions;
  defaults.size = static_cast<std::uint32_t>(size);
  std::memset(options, 0, size);
  std::memcpy(options, &defaults, std::min(size, sizeof defaults));
}

dnaperiod_context* dnaperiod_context_new(void) {
  try {
    return std::make_unique<dnaperiod_context>().release();
  } catch (const std::bad_alloc&) {
    return nullptr;
  }
}

void dnaperiod_context_free(dnaperiod_context* context) { delete context; }

dnaperiod_status dnaperiod_set_options(dnaperiod_context* context, const dnaperiod_options* options) {
  return attempt(context, [&] {
    api::require(options != nullptr, "options is null");
    context->analyser = std::make_unique<api::Analyser>(*options);
  });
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
  if (results != nullptr) *results = nullptr;
  return attempt(context, [&] {
    api::require(results != nullptr, "results is null");
    api::require(count == 0 || (sequences != nullptr && lengths != nullptr), "sequences or lengths is null");
    api::MemorySource source({sequences, count}, {lengths, count});
    *results = context->analyser->run(source).release();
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
