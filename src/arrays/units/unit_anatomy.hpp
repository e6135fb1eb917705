// The repeats inside a unit: its monomers, or an array that fills only part of it.
#pragma once

#include <optional>
#include <vector>

#include "arrays/units/fitter.hpp"

namespace dnaperiod::arrays {

struct Structure {
  Position monomer;  ///< the length of the shortest unit of which this one is itself an array
  Bits saving = 0;   ///< by describing the unit as edited copies of a shorter one
  bool has_unique_part = true;

  /// Whether it holds an array, and other bases too.
  PORTABLE bool is_outer() const { return has_unique_part && saving > 0; }
};

class UnitAnatomy {
 public:
  PORTABLE explicit UnitAnatomy(Fitter& fitter) : fitter_(fitter) {}

  /// A part of a fit's unit, as long as the lag at which that is most like itself, if there is one.
  PORTABLE std::optional<Draft> sub_unit(const Fit& fit);

  PORTABLE Structure structure(const Unit& unit);

 private:
  struct Peak {
    Position lag;
    Position count;
  };

  PORTABLE std::optional<Fit> fit_all_round(const Unit& unit);
  PORTABLE void find_peaks(const Unit& unit);
  PORTABLE std::optional<Fit> fit_inside(const Unit& unit, Position lag, Position turns);

  std::vector<std::int32_t> latest_;  ///< by k-mer
  std::vector<std::int32_t> lags_;    ///< by phase: the distance to the k-mer's copy before, round the ring
  std::vector<std::int32_t> counts_;  ///< by lag
  std::vector<Peak> peaks_;           ///< the highest first
  Text text_;
  Fitter& fitter_;
};

}  // namespace dnaperiod::arrays
