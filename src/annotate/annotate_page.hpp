#pragma once

#include <span>
#include <string>
#include <string_view>

#include "annotate/annotation.hpp"

namespace dnaperiod::annotate {

/// The whole page. No part of it grows with the input.
std::string annotate_page(const Annotation& annotation, std::string_view version,
                          std::span<const std::string> files);

/// That page with DATA_GOES_HERE for its data. report/web/embed.cmake defines it.
std::string_view annotate_template();

}  // namespace dnaperiod::annotate
