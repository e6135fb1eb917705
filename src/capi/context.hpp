// A context, and how a call's exceptions become its status. libdnaperiod-io shares this.
#pragma once

#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <new>

#include "capi/settings.hpp"
#include "capi/status_error.hpp"
#include "dnaperiod.h"

namespace dnaperiod::api {
class Analyser;
}

struct dnaperiod_context {
  dnaperiod::api::Settings settings{dnaperiod::api::kDefaultOptions};
  dnaperiod_progress progress = nullptr;
  void* progress_data = nullptr;
  std::array<char, 1024> message{};  ///< of fixed size, so that reporting a fault needs no memory

  // Only libdnaperiod itself touches these.
  std::unique_ptr<dnaperiod::api::Analyser, void (*)(dnaperiod::api::Analyser*)> analyser{nullptr, nullptr};
  pid_t owner = 0;  ///< the process that has the analyser's threads

  /// Throws StatusError if the caller cancels.
  void report(double share) const {
    if (progress != nullptr && progress(share, progress_data) != 0)
      throw dnaperiod::api::StatusError(DNAPERIOD_CANCELLED, "the caller has cancelled");
  }
};

namespace dnaperiod::api {

template <typename Action>
dnaperiod_status attempt(dnaperiod_context* context, const Action& action) {
  if (context == nullptr) return DNAPERIOD_BAD_ARGUMENT;
  const auto fail = [context](dnaperiod_status status, const char* cause) {
    std::snprintf(context->message.data(), context->message.size(), "%s", cause);
    return status;
  };
  int code = 0;
  try {
    action();
    context->message.front() = '\0';
    return DNAPERIOD_OK;
  } catch (const StatusError& error) {
    return fail(error.status, error.what());
  } catch (const cuda::Unavailable& reason) {
    return fail(DNAPERIOD_NO_GPU, reason.what());
  } catch (const cuda::Fault& fault) {
    return fail(DNAPERIOD_FAILED, fault.what());
  } catch (const FileError& error) {
    fail(DNAPERIOD_NO_FILE, error.what());
    code = error.code;
  } catch (const Error& error) {
    return fail(DNAPERIOD_BAD_INPUT, error.what());
  } catch (const std::bad_alloc&) {
    return fail(DNAPERIOD_NO_MEMORY, "out of memory");
  } catch (const std::exception& error) {
    return fail(DNAPERIOD_FAILED, error.what());
  }
  errno = code;
  return DNAPERIOD_NO_FILE;
}

/// The same for a call that makes something. `make` returns a unique_ptr.
template <typename Made, typename Make>
dnaperiod_status attempt(dnaperiod_context* context, Made** result, const Make& make) {
  if (result != nullptr) *result = nullptr;
  return attempt(context, [&] {
    require(result != nullptr, "the pointer for the result is null");
    *result = make().release();
  });
}

}  // namespace dnaperiod::api
