#include "profile/reference.hpp"

#include <algorithm>

#include "sequence/error.hpp"

namespace dnaperiod::profile {

Reference::Reference(SequenceSource& source, std::uint32_t window) {
  while (const auto block = source.next()) {
    for (const Fragment& fragment : block->fragments) {
      if (fragment.opens) {
        starts_.push_back(static_cast<std::int64_t>(target_->size));
        names_.push_back(fragment.name);
        longest_name_ = std::max(longest_name_, fragment.name.size());
      }
      target_->append(block->sequence.words(), fragment.offset, fragment.length);
      const Range own{starts_.back(), static_cast<std::int64_t>(target_->size) - window + 1};
      if (!fragment.closes || own.size() == 0) continue;
      target_->allow(own);
      windows_ = {windows_.size() == 0 ? own.first : windows_.first, own.end};
    }
  }
}

std::size_t Reference::record_at(std::int64_t position) const {
  return std::ranges::upper_bound(starts_, position) - starts_.begin() - 1;
}

std::shared_ptr<const Reference> read_reference(SequenceSource& source, std::uint64_t window,
                                                const std::string& label) {
  auto reference = std::make_shared<const Reference>(source, static_cast<std::uint32_t>(window));
  if (reference->windows().size() == 0)
    throw Error(label + ": the window of " + std::to_string(window) + " is longer than every record");
  return reference;
}

}  // namespace dnaperiod::profile
