#include "arrays/unit_aligner.hpp"

#include <edlib.h>

#include <algorithm>

#include "sequence/error.hpp"

namespace dnaperiod::arrays {
namespace {

static_assert(static_cast<int>(Step::kMatch) == EDLIB_EDOP_MATCH);
static_assert(static_cast<int>(Step::kInsertion) == EDLIB_EDOP_INSERT);
static_assert(static_cast<int>(Step::kDeletion) == EDLIB_EDOP_DELETE);
static_assert(static_cast<int>(Step::kMismatch) == EDLIB_EDOP_MISMATCH);

/// Deletions may make a chunk stand for this much more of the unit than its own length.
constexpr Position kDeletionRoom = 48;

struct Result : EdlibAlignResult {
  Result(std::string_view query, std::string_view target, EdlibAlignMode mode, EdlibAlignTask task,
         Position max_edits = -1)
      : EdlibAlignResult(edlibAlign(
            query.data(), static_cast<int>(query.size()), target.data(), static_cast<int>(target.size()),
            edlibNewAlignConfig(static_cast<int>(max_edits), mode, task, nullptr, 0))) {
    if (status != EDLIB_STATUS_OK) throw Error("an alignment failed");
  }
  ~Result() { edlibFreeAlignResult(*this); }
  Result(const Result&) = delete;
  Result& operator=(const Result&) = delete;

  Fit fit() const { return {editDistance, endLocations[0] + 1}; }
};

}  // namespace

Fit fit_within(std::string_view query, std::string_view target) {
  // Left to itself edlib tries ever higher bounds, which pays only where most of the target is far from a
  // match.
  const Position bound = target.size() < 3 * query.size() ? std::ssize(query) : -1;
  return Result(query, target, EDLIB_MODE_HW, EDLIB_TASK_DISTANCE, bound).fit();
}

UnitAligner::UnitAligner(std::string_view unit)
    : period_(std::ssize(unit)),
      forwards_(unroll(unit, 0, period_ + kMaxChunk + kDeletionRoom)),
      backwards_(reversed(forwards_)) {}

std::optional<Fit> UnitAligner::find_start(std::string_view chunk, Position max_edits) const {
  // Backwards, because edlib takes a second pass to find a start.
  const std::string_view target = std::string_view(backwards_).substr(kMaxChunk - chunk.size());
  const Result result(reversed(chunk), target, EDLIB_MODE_HW, EDLIB_TASK_DISTANCE,
                      max_edits < std::ssize(chunk) ? max_edits : -1);
  if (result.editDistance < 0) return std::nullopt;
  return Fit{result.editDistance, (std::ssize(target) - result.fit().position) % period_};
}

Fit UnitAligner::align(std::string_view chunk, Position phase, std::vector<Step>* steps) const {
  const Result result(chunk, std::string_view(forwards_).substr(phase, chunk.size() + kDeletionRoom),
                      EDLIB_MODE_SHW, steps != nullptr ? EDLIB_TASK_PATH : EDLIB_TASK_DISTANCE);
  if (steps != nullptr) {
    steps->resize(result.alignmentLength);
    std::transform(result.alignment, result.alignment + result.alignmentLength, steps->begin(),
                   [](unsigned char step) { return static_cast<Step>(step); });
  }
  return {result.editDistance, (phase + result.fit().position) % period_};
}

}  // namespace dnaperiod::arrays
