#pragma once

#include <string>

#include "dnaperiod.h"
#include "sequence/error.hpp"

namespace dnaperiod::api {

/// A fault in what the caller gave, with the status that reports it.
class StatusError : public Error {
 public:
  StatusError(dnaperiod_status code, const std::string& cause) : Error(cause), status(code) {}

  dnaperiod_status status;
};

inline void require(bool holds, const char* cause) {
  if (!holds) throw StatusError(DNAPERIOD_BAD_ARGUMENT, cause);
}

}  // namespace dnaperiod::api
