// The windows of a numeric series, prepared for the kernels.
//
// The covariance of two windows, as a plain sum of products, follows from that of the pair before them:
//   cov(i, j) = cov(i - 1, j - 1) + change[i] * swing[j] + change[j] * swing[i]
// and their correlation is cov(i, j) * scale[i] * scale[j]. All of it is made of differences between nearby
// values, so an offset costs no precision.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace dnaperiod::series {

inline constexpr std::uint32_t kMinWindow = 3;

/// So that indices, and sums of them, fit in 32 bits.
inline constexpr std::uint32_t kMaxValues = 1 << 30;

enum class Kind : std::uint8_t {
  kVarying,
  /// It varies so much less than a window before it that the rounding errors carried along a diagonal would
  /// swamp it. Its covariances are summed afresh.
  kRestart,
  kConstant,
  kMissing,
};

/// The arrays of Windows, in host or device memory.
struct WindowArrays {
  const double* values;
  const double* mean;  ///< less the window's first value
  const double* change;
  const double* swing;
  const double* scale;  ///< 1 / the root of its summed squared deviations; 0 if it is constant or missing
  const Kind* kind;
  std::uint32_t count;
  std::uint32_t length;

  /// The deviation of a window's k-th value from its mean.
  constexpr double deviation(std::uint32_t window, std::uint32_t k) const {
    return values[window + k] - values[window] - mean[window];
  }

  /// Neighbours this near, or nearer, are excluded.
  constexpr std::uint32_t exclusion() const { return (length + 3) / 4; }
};

class Windows {
 public:
  /// The windows of nothing that follow the last, so that no kernel needs a loop for the last few.
  static constexpr std::size_t kPadding = 2048;

  /// A value that is not finite is missing. `length` is from kMinWindow to the number of values.
  Windows(std::span<const double> values, std::uint32_t length);

  WindowArrays arrays() const {
    return {values_.data(), mean_.data(), change_.data(), swing_.data(),
            scale_.data(),  kind_.data(), count_,         length_};
  }

 private:
  void fill_values(std::span<const double> values);
  std::vector<double> scan_moments();
  void classify(std::span<const double> values, std::span<const double> norms);

  std::uint32_t count_;
  std::uint32_t length_;
  std::vector<double> values_;
  std::vector<double> mean_;
  std::vector<double> change_;
  std::vector<double> swing_;
  std::vector<double> scale_;
  std::vector<Kind> kind_;
};

}  // namespace dnaperiod::series
