#pragma once

#include <memory>

#include "arrays/seeds/matches.hpp"
#include "cuda/device.hpp"

namespace dnaperiod::cuda {

/// It throws as cuda::make_backend() does.
std::unique_ptr<arrays::MatchFinder> make_match_finder();

}  // namespace dnaperiod::cuda
