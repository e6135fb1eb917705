#pragma once

#include "units/classes/model.hpp"

namespace dnaperiod::units {

/// The cheapest reading of the copies: each column that differs from its class costs one, and so does, a few
/// times over, each jump out of the usual order. A jump inside a copy makes it a hybrid. Without an order,
/// each copy gets its nearest class.
Labels label(Copies copies, const Model& model);

/// The same, after each copy that is closer to its class than its columns show has been laid out anew.
Labels label_closely(Copies copies, const Model& model);

/// Whether copy `i` is no hybrid, and lies between the classes that the order expects.
bool is_in_place(Copies copies, const Labels& labels, const Model& model, std::size_t i);

/// Gives each class outside the cycle the one that it most often follows.
void learn_previous(Copies copies, const Labels& labels, Model& model);

}  // namespace dnaperiod::units
