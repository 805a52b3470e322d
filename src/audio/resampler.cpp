#include "audio/resampler.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <numeric>

namespace butai::audio {
namespace {

constexpr unsigned kPhaseBits = 6;
constexpr std::size_t kPhases = std::size_t{1} << kPhaseBits;
constexpr std::size_t kLanes = 8;  // Separate sums, which the compiler may keep in vector registers.

/// The modified Bessel function of order 0, which not every standard library has.
double bessel(double x) {
  double sum = 1;
  double term = 1;
  for (int k = 1; term > 1e-9 * sum; ++k) {
    term *= x * x / (4.0 * k * k);
    sum += term;
  }
  return sum;
}

std::vector<float> sincWeights(double stretch, std::size_t taps) {
  constexpr double kCutoff = 0.9;  // Of the highest frequency that the slower side can hold.
  constexpr double kKaiserBeta = 8;
  const double half = static_cast<double>(taps) / 2;
  std::vector<float> weights;
  std::vector<double> row(taps);
  for (std::size_t phase = 0; phase <= kPhases; ++phase) {
    for (std::size_t tap = 0; tap < taps; ++tap) {
      const double distance = static_cast<double>(tap) + 1 - half - (static_cast<double>(phase) / kPhases);
      const double angle = std::numbers::pi * distance * kCutoff / stretch;
      const double window = bessel(kKaiserBeta * std::sqrt(std::max(1 - (distance * distance / (half * half)), 0.0)));
      row[tap] = (angle == 0 ? 1 : std::sin(angle) / angle) * window;
    }
    const double sum = std::accumulate(row.begin(), row.end(), 0.0);
    for (const double weight : row) weights.push_back(static_cast<float>(weight / sum));
  }
  return weights;
}

}  // namespace

Resampler::Resampler() {
  for (const double stretch : {1.0, 1.25, 1.5, 2.0, 3.0, 4.0, 8.0}) {
    const auto taps = static_cast<std::size_t>(32 * stretch);
    filters_.push_back({.fastestStep = stretch * 1.05, .taps = taps, .weights = sincWeights(stretch, taps)});
  }
}

void Resampler::read(const float* in, std::uint64_t position, std::uint64_t step, std::span<float> out) const {
  if (step == kOne && position % kOne == 0) {
    std::copy_n(in + (position / kOne), out.size(), out.begin());
    return;
  }
  const double speed = static_cast<double>(step) / static_cast<double>(kOne);
  const Filter& filter =
      *std::find_if(filters_.begin(), filters_.end() - 1, [speed](const Filter& f) { return speed <= f.fastestStep; });
  constexpr std::uint64_t kPhaseSize = kOne / kPhases;

  for (float& result : out) {
    const float* samples = in + (position / kOne) + 1 - (filter.taps / 2);
    const float* before = &filter.weights[static_cast<std::size_t>(position % kOne / kPhaseSize) * filter.taps];
    const float* after = before + filter.taps;
    const float between = static_cast<float>(position % kPhaseSize) / static_cast<float>(kPhaseSize);
    std::array<float, kLanes> sums{};
    for (std::size_t tap = 0; tap < filter.taps; tap += kLanes) {
      for (std::size_t lane = 0; lane < kLanes; ++lane) {
        const std::size_t i = tap + lane;
        sums[lane] += samples[i] * (before[i] + ((after[i] - before[i]) * between));
      }
    }
    result = std::accumulate(sums.begin(), sums.end(), 0.0F);
    position += step;
  }
}

}  // namespace butai::audio
