// The pipeline of the DNA profile: sources in, each window's match out, in input order.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "pipeline/engine.hpp"
#include "profile/dispatcher.hpp"
#include "profile/task.hpp"

namespace dnaperiod::profile {

/// Gets stretches with their matches, on any thread. Every region has at least one, if only an empty one.
using StretchHandler = std::function<Delivery(std::vector<Stretch>)>;

struct ProfilerOptions {
  Settings settings;
  RegionLayout layout;  ///< with no windows of its own
  /// A guess at the positions of all regions together; 0 if there is no telling.
  std::uint64_t expected_positions = 0;
  /// The most positions that are taken at once where the reach allows: a multiple of 64. The default makes
  /// the overlap of the longest reach a small part.
  std::uint64_t piece_length = 1 << 22;
  /// May be empty. It gets the share of the work that is done, or -1 if there is no telling, and the windows.
  std::function<void(double, std::uint64_t)> report;
};

/// All methods, deliveries and reports run on the thread that owns it. After an exception it can only be
/// destroyed.
class Profiler {
 public:
  Profiler(ProfilerOptions options, Dispatcher& dispatcher, StretchHandler handler);

  void read(SequenceSource& source);

  /// Delivers all that is outstanding.
  void finish();

  const Progress& progress() const { return read_; }

 private:
  void add(const Piece& piece);
  double candidates(const Piece& piece) const;
  void forecast(const Piece& piece, double pairs);
  void submit();
  std::vector<Key> run(const WindowSearch& search);

  ProfilerOptions options_;
  Dispatcher& dispatcher_;
  StretchHandler handler_;
  RegionCutter cutter_;
  OnDemand<WindowSearcher> gpu_;
  std::size_t input_ = 0;
  Progress read_;

  Task task_;
  double task_load_ = 0;  ///< it is full at 1
  double task_pairs_ = 0;

  double positions_ = 0;  ///< of the pieces so far
  double pairs_ = 0;
  double expected_pairs_ = 0;
  double pairs_done_ = 0;
  std::uint64_t windows_done_ = 0;
  OrderedPool pool_;  ///< last, so that its workers end before what they use
};

}  // namespace dnaperiod::profile
