#pragma once

#include <string>
#include <string_view>

#include "arrays/strand.hpp"

namespace dnaperiod::testing {

inline arrays::Text text_of(std::string_view letters) {
  arrays::Text text;
  text.assign(PackedSequence(letters).words(), std::ssize(letters));
  return text;
}

inline arrays::Unit codes_of(std::string_view letters) {
  const arrays::Text text = text_of(letters);
  return arrays::Strand(text).unit({0, text.length()});
}

}  // namespace dnaperiod::testing
