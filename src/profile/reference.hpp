#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "profile/window_search.hpp"
#include "sequence/sequence_source.hpp"

namespace dnaperiod::profile {

/// The second file of a join: its records end to end, with no window across two of them.
class Reference {
 public:
  /// Reads the whole source. Throws Error.
  Reference(SequenceSource& source, std::uint32_t window);

  std::shared_ptr<const Target> target() const { return target_; }

  /// From its first window to its last. It is empty if no record is as long as a window.
  Range windows() const { return windows_; }

  /// The record that holds a window of the target.
  std::size_t record_at(std::int64_t position) const;
  std::int64_t start_of(std::size_t record) const { return starts_[record]; }
  const std::string& name_of(std::size_t record) const { return names_[record]; }
  std::size_t longest_name() const { return longest_name_; }

 private:
  std::shared_ptr<Target> target_ = std::make_shared<Target>();
  Range windows_;
  std::vector<std::int64_t> starts_;
  std::vector<std::string> names_;
  std::size_t longest_name_ = 0;
};

/// Throws Error, whose message starts with `label`, if no record is as long as the window.
std::shared_ptr<const Reference> read_reference(SequenceSource& source, std::uint64_t window,
                                                const std::string& label);

}  // namespace dnaperiod::profile
