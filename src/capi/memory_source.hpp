#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

#include "sequence/sequence_source.hpp"

namespace dnaperiod::api {

/// The caller's sequences as records, with their names if there are any. All must outlive it.
class MemorySource final : public SequenceSource {
 public:
  /// Throws StatusError for a null sequence.
  MemorySource(std::span<const char* const> sequences, std::span<const std::size_t> lengths,
               std::span<const std::string> names = {});

  /// Throws StatusError for a byte that is no sequence letter.
  std::shared_ptr<const SequenceBlock> next() override;
  std::uint64_t expected_positions() const override { return positions_; }
  double progress() const override { return -1; }

  std::size_t records() const { return sequences_.size(); }

 private:
  /// Packs the next `count` letters of the sequence in hand.
  void pack(std::size_t count, std::span<Word> words) const;

  std::span<const char* const> sequences_;
  std::span<const std::size_t> lengths_;
  std::span<const std::string> names_;
  std::uint64_t positions_ = 0;
  std::size_t sequence_ = 0;
  std::size_t position_ = 0;
};

}  // namespace dnaperiod::api
