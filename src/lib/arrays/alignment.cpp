#include "lib/arrays/alignment.hpp"

#include <edlib.h>

#include <algorithm>

#include "core/error.hpp"

namespace dnaperiod::arrays {
namespace {

static_assert(static_cast<int>(Step::kMatch) == EDLIB_EDOP_MATCH);
static_assert(static_cast<int>(Step::kInsertion) == EDLIB_EDOP_INSERT);
static_assert(static_cast<int>(Step::kDeletion) == EDLIB_EDOP_DELETE);
static_assert(static_cast<int>(Step::kMismatch) == EDLIB_EDOP_MISMATCH);

struct Result : EdlibAlignResult {
  Result(std::string_view query, std::string_view target, Position max_edits, EdlibAlignTask task)
      : EdlibAlignResult(edlibAlign(
            query.data(), static_cast<int>(query.size()), target.data(), static_cast<int>(target.size()),
            edlibNewAlignConfig(static_cast<int>(max_edits), EDLIB_MODE_HW, task, nullptr, 0))) {
    if (status != EDLIB_STATUS_OK) throw Error("an alignment failed");
  }
  ~Result() { edlibFreeAlignResult(*this); }
  Result(const Result&) = delete;
  Result& operator=(const Result&) = delete;
};

}  // namespace

Alignment align_within(std::string_view query, std::string_view target) {
  const Result result(query, target, -1, EDLIB_TASK_PATH);
  Alignment alignment{.edits = result.editDistance,
                      .target = {result.startLocations[0], result.endLocations[0] + 1},
                      .steps = std::vector<Step>(result.alignmentLength)};
  std::transform(result.alignment, result.alignment + result.alignmentLength, alignment.steps.begin(),
                 [](unsigned char step) { return static_cast<Step>(step); });
  return alignment;
}

std::optional<Position> end_within(std::string_view query, std::string_view target, Position max_edits) {
  const Result result(query, target, max_edits, EDLIB_TASK_DISTANCE);
  if (result.editDistance < 0) return std::nullopt;
  return result.endLocations[0] + 1;
}

}  // namespace dnaperiod::arrays
