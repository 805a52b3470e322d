#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

#include "butai/audio/mixer.hpp"

namespace butai::test {

using Samples = std::vector<float>;

/// A sine at half of full scale.
inline Samples tone(double hertz, int rate, int frames) {
  Samples samples;
  for (int i = 0; i < frames; ++i) {
    samples.push_back(static_cast<float>(0.5 * std::sin(2 * std::numbers::pi * hertz * i / rate)));
  }
  return samples;
}

inline Sound mono(const Samples& samples, int rate = 48'000) { return Sound::fromSamples(samples, 1, rate).value(); }

/// The next frames of one side.
inline Samples listen(Mixer& mixer, int frames, std::size_t side = 0) {
  Samples stereo(static_cast<std::size_t>(frames) * 2);
  mixer.render(stereo);
  Samples samples;
  for (std::size_t i = side; i < stereo.size(); i += 2) samples.push_back(stereo[i]);
  return samples;
}

/// The largest difference, leaving out `margin` samples at both ends.
inline float largestGap(const Samples& a, const Samples& b, std::size_t margin = 0) {
  float gap = 0;
  for (std::size_t i = margin; i + margin < a.size(); ++i) gap = std::max(gap, std::abs(a[i] - b.at(i)));
  return gap;
}

}  // namespace butai::test
