// The order of the classes in a higher-order unit.
#pragma once

#include <optional>

#include "units/classes/model.hpp"

namespace dnaperiod::units {

/// Learns the unit and its classes, from a first guess such as the commonest variant. Empty if the order
/// explains too little.
std::optional<Model> learn_cycle(Copies copies, std::vector<Symbols> guess, const Symbols& consensus);

/// Learns only the order of given classes, if they have one. The unit starts with the earliest of its
/// classes. `sources` gets the number that each class had in `classes`.
Model order_classes(Copies copies, std::vector<Symbols> classes, std::vector<std::size_t>& sources);

}  // namespace dnaperiod::units
