#pragma once

#include <string>
#include <string_view>

#include "arrays/cells.hpp"
#include "arrays/strand.hpp"

namespace dnaperiod::testing {

/// A text that has its own cells.
class TextOf : public arrays::Text {
 public:
  explicit TextOf(std::string_view letters) {
    view(buffer_.assign(PackedSequence(letters).words()), std::ssize(letters));
  }

 private:
  arrays::CellBuffer buffer_;
};

inline arrays::Unit codes_of(std::string_view letters) {
  const TextOf text(letters);
  return arrays::Strand(text).unit({0, text.length()});
}

}  // namespace dnaperiod::testing
