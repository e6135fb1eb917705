#include "io/numbers.hpp"

#include <cmath>

#include "sequence/interval.hpp"
#include "tests/fuzz/support.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace dnaperiod;
  const std::string_view text = fuzz::as_text(data, size);
  if (const auto length = fuzz::accepted([&] { return parse_length(text); })) {
    fuzz::require(*length <= kOpenEnd, "a length is in range");
    fuzz::require(parse_length(std::to_string(*length)) == *length, "a length reads back as it is written");
    const std::string copy(text);
    char* stop = nullptr;
    const long double plain = std::strtold(copy.c_str(), &stop);
    fuzz::require(*stop != '\0' || plain == static_cast<long double>(*length), "the C library agrees");
  }
  if (const auto fraction = fuzz::accepted([&] { return parse_fraction(text); })) {
    fuzz::require(!std::signbit(*fraction) && *fraction <= 1, "a fraction is in range");
  }
  return 0;
}
