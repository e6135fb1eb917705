// Options structs that carry their size, which may be that of an earlier or a later release.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string>

#include "capi/status_error.hpp"

namespace dnaperiod::api {

template <typename Options>
void initialise(Options* options, std::size_t size, Options defaults) {
  if (options == nullptr) return;
  defaults.size = static_cast<decltype(defaults.size)>(size);
  std::memset(options, 0, size);
  std::memcpy(options, &defaults, std::min(size, sizeof defaults));
}

/// An earlier caller's struct gets the defaults for what it lacks. A later one may ask for nothing new. Null
/// stands for the defaults. `first_size` is that of the struct's first release.
template <typename Options>
Options in_this_release(const Options* given, Options defaults, std::size_t first_size) {
  constexpr std::size_t kLargestSize = 4096;  // a larger struct was never filled in
  if (given == nullptr) return defaults;
  require(given->size >= first_size && given->size <= kLargestSize,
          "the options' size is wrong: start from dnaperiod_options_init() or its like");
  const std::size_t known = std::min<std::size_t>(given->size, sizeof defaults);
  std::memcpy(&defaults, given, known);
  const auto* bytes = reinterpret_cast<const unsigned char*>(given);
  require(std::all_of(bytes + known, bytes + given->size, [](unsigned char byte) { return byte == 0; }),
          "an option of a later release is set");
  return defaults;
}

/// The size of a struct up to the end of a member.
#define DNAPERIOD_SIZE_TO(type, member) \
  (offsetof(type, member) + sizeof(std::array<decltype(type::member), 1>))

inline void require_range(const char* name, std::uint64_t value, std::uint64_t least, std::uint64_t most) {
  if (value >= least && value <= most) return;
  throw StatusError(DNAPERIOD_BAD_ARGUMENT,
                    std::string(name) + ": " + std::to_string(value) +
                        (value < least ? " is too small: the least is " + std::to_string(least)
                                       : " is too large: the limit is " + std::to_string(most)));
}

}  // namespace dnaperiod::api
