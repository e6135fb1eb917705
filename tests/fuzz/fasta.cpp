#include "tests/fuzz/records.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace dnaperiod;
  fuzz::check_records(FastxFormat::kFasta, fuzz::as_text(data, size));
  return 0;
}
