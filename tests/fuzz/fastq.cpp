#include "tests/fuzz/records.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace dnaperiod;
  fuzz::check_records(TextFormat::kFastq, fuzz::as_text(data, size));
  return 0;
}
