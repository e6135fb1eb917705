#include "series/windows.hpp"

#include <algorithm>
#include <cmath>

namespace dnaperiod::series {
namespace {

/// The largest value is scaled to about 2^this, which leaves room for sums of squares on both sides.
constexpr int kLargestExponent = 200;

/// A carried error grows with the square of this, so it stays near 1e-10 of a covariance at the very worst.
constexpr double kRestartRatio = 1024;

struct Moments {
  double sum = 0;
  double squares = 0;

  void add(double value) {
    sum += value;
    squares += value * value;
  }
};

}  // namespace

Windows::Windows(std::span<const double> values, std::uint32_t length)
    : count_(static_cast<std::uint32_t>(values.size()) - length + 1),
      length_(length),
      values_(values.size() + kPadding),
      mean_(count_ + kPadding),
      change_(mean_.size()),
      swing_(mean_.size()),
      scale_(mean_.size()),
      kind_(mean_.size(), Kind::kMissing) {
  fill_values(values);
  classify(values, scan_moments());
  const WindowArrays view = arrays();
  for (std::uint32_t i = 1; i < count_; ++i) {
    change_[i] = (values_[i + length - 1] - values_[i - 1]) / 2;
    swing_[i] = view.deviation(i, length - 1) + view.deviation(i - 1, 0);
  }
}

/// A missing value repeats its neighbour, so that a gap adds no jump for the diagonals to carry.
void Windows::fill_values(std::span<const double> values) {
  const auto is_present = [](double value) { return std::isfinite(value); };
  double largest = 0;
  for (const double value : values)
    largest = is_present(value) ? std::max(largest, std::abs(value)) : largest;
  if (largest == 0) return;
  const int shift = kLargestExponent - std::ilogb(largest);
  double last = *std::ranges::find_if(values, is_present);
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (is_present(values[i])) last = values[i];
    values_[i] = std::ldexp(last, shift);
  }
}

/// The sliding mean and variance, by segmented scans. Each `length` consecutive windows share one value. Sums
/// run outwards from it in both directions, and a window adds one of each. So nothing is ever taken out of a
/// sum, and no value outside a window has a part in its rounding.
std::vector<double> Windows::scan_moments() {
  std::vector<double> norms(count_);
  std::vector<Moments> backwards(length_);
  for (std::size_t first = 0; first < count_; first += length_) {
    const std::size_t shared = first + length_ - 1;
    Moments running;
    for (std::size_t k = length_; k-- > 0;) {
      running.add(values_[first + k] - values_[shared]);
      backwards[k] = running;
    }
    running = {};
    for (std::size_t k = 0; k < length_ && first + k < count_; ++k) {
      running.add(values_[shared + k] - values_[shared]);
      const double sum = backwards[k].sum + running.sum;
      const double mean = sum / length_;
      mean_[first + k] = values_[shared] - values_[first + k] + mean;
      norms[first + k] = std::sqrt(std::max(0.0, backwards[k].squares + running.squares - sum * mean));
    }
  }
  return norms;
}

void Windows::classify(std::span<const double> values, std::span<const double> norms) {
  std::size_t after_gap = 0;
  double carried = 0;  // the largest norm since the last restart
  for (std::size_t last = 0; last < values.size(); ++last) {
    if (!std::isfinite(values[last])) after_gap = last + 1;
    if (last + 1 < length_) continue;
    const std::size_t i = last + 1 - length_;
    carried = std::max(carried, norms[i]);
    if (i < after_gap) continue;
    if (norms[i] == 0) {
      kind_[i] = Kind::kConstant;
      continue;
    }
    scale_[i] = 1 / norms[i];
    kind_[i] = norms[i] * kRestartRatio < carried ? Kind::kRestart : Kind::kVarying;
    if (kind_[i] == Kind::kRestart) carried = norms[i];
  }
}

}  // namespace dnaperiod::series
