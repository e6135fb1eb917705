#include "units/classes/column_steps.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "units/classes/column_steps.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace dnaperiod::units::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

void step_through(const ColumnSteps& steps, std::span<const Symbol> symbols, Score* bests) {
  const hn::CappedTag<Score, kStatesAtOnce> d;
  const auto all = [d](auto value) HWY_ATTR { return hn::Set(d, static_cast<Score>(value)); };
  const auto first_jumps = hn::Iota(d, static_cast<Score>(steps.jump * kEdit));
  const std::span<Score> scores = steps.scores;
  const Score* column = steps.table;
  int floor = *bests / kEdit * kEdit;
  for (const Symbol symbol : symbols) {
    const auto edit = all(symbol == kNothing ? 0 : kEdit);
    auto jumps = first_jumps;
    auto best = all(INT16_MAX);
    for (std::size_t state = 0; state < scores.size(); state += hn::Lanes(d)) {
      const auto reached = hn::Min(hn::Sub(hn::LoadU(d, &scores[state]), all(floor)), jumps);
      const auto is_same = hn::Eq(hn::LoadU(d, column + state), all(symbol));
      const auto next = hn::Add(reached, hn::IfThenZeroElse(is_same, edit));
      hn::StoreU(next, d, &scores[state]);
      best = hn::Min(best, next);
      jumps = hn::Add(jumps, all(hn::Lanes(d)));
    }
    // The best rises by an edit at most, so the next step need not wait for the minimum.
    floor = hn::AllFalse(d, hn::Lt(best, all(kEdit))) ? kEdit : 0;
    *++bests = hn::GetLane(hn::MinOfLanes(d, best));
    column += scores.size();
  }
}

}  // namespace
}  // namespace dnaperiod::units::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace dnaperiod::units {
namespace {

HWY_EXPORT(step_through);

}  // namespace

void take_columns(const ColumnSteps& steps, std::span<const Symbol> symbols, Score* bests) {
  HWY_DYNAMIC_DISPATCH(step_through)(steps, symbols, bests);
}

}  // namespace dnaperiod::units
#endif
