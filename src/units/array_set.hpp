// Arrays that have the same monomers, all turned to one strand and laid out on one consensus.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "units/classes/model.hpp"
#include "units/decomposition.hpp"
#include "units/monomers/layout.hpp"

namespace dnaperiod::units {

class ArraySet {
 public:
  struct Member {
    std::size_t number;
    const ArrayText* source;
    bool is_reverse;
    Layout layout;
  };

  /// Starts with one array. The consensus reads on the strand that `is_reverse` names.
  ArraySet(std::size_t number, const ArrayText& first, Oriented consensus, arrays::Aligner& aligner);

  /// How far an array's copies are from the classes, on that strand. Empty if they are not of these classes.
  std::optional<int> misfit(const ArrayText& other, bool is_reverse);
  void add(std::size_t number, const ArrayText& other, bool is_reverse);

  /// Learns the classes from all members, at the plainest phase.
  void settle();
  void cut(Position phase);

  const Unit& consensus() const { return consensus_; }
  const std::vector<Member>& members() const { return members_; }
  /// A copy's `run` is the number of its member.
  Copies copies() const { return copies_; }
  const Model& model() const { return model_; }

 private:
  void learn();
  std::vector<Symbols> classes_of_unit(const Member& member);

  arrays::Aligner& aligner_;
  Unit consensus_;
  std::vector<Member> members_;
  Position phase_ = 0;
  std::vector<Copy> copies_;
  Model model_;
};

/// Puts each array in a set, the longest first. The outcome is the same for the reverse complement.
std::vector<ArraySet> group_arrays(std::span<const ArrayText> arrays, const Settings& settings,
                                   arrays::Aligner& aligner);

}  // namespace dnaperiod::units
