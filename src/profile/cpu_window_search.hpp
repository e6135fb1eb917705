#pragma once

#include "profile/window_search.hpp"

namespace dnaperiod::cpu {

class CpuWindowSearcher final : public profile::WindowSearcher {
 public:
  std::vector<profile::Key> search(const profile::WindowSearch& search) override;
};

}  // namespace dnaperiod::cpu
