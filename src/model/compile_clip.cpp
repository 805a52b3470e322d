#include <algorithm>
#include <map>

#include "model/compiled.hpp"
#include "model/validate.hpp"

namespace butai::model {
namespace {

/// The times and interpolation that a set of channels share.
struct Timeline {
  Interpolation interpolation;
  std::span<const float> times;

  bool operator<(const Timeline& other) const {
    if (interpolation != other.interpolation) return interpolation < other.interpolation;
    return std::ranges::lexicographical_compare(times, other.times);
  }
};

Timeline timelineOf(const Channel& channel, std::size_t width) {
  static constexpr std::array<float, 1> kAlways = {0};
  const auto& values = channel.values;
  const bool constant = channel.interpolation != Interpolation::Cubic &&
                        std::equal(values.begin() + static_cast<std::ptrdiff_t>(width), values.end(), values.begin());
  return constant ? Timeline{Interpolation::Step, kAlways} : Timeline{channel.interpolation, channel.times};
}

std::size_t offsetOf(const Channel& channel, std::size_t component, const Compiled& model) {
  if (channel.property == Property::MorphWeights) return model.weightOffsets[channel.node] + component;
  constexpr std::array kFirstRows = {kPositionRow, kRotationRow, kScaleRow};
  return poseOffset(channel.node, kFirstRows[static_cast<std::size_t>(channel.property)] + component);
}

/// Gives each key length 1 and the sign nearer the key before. Returns the least cosine between neighbours.
float alignRotations(std::span<float> values) {
  float least = 1;
  Vec4 previous(0);
  for (std::size_t at = 0; at < values.size(); at += 4) {
    Vec4 key = unitRotation({values[at], values[at + 1], values[at + 2], values[at + 3]});
    if (glm::dot(key, previous) < 0) key = -key;
    if (at > 0) least = std::min(least, glm::dot(key, previous));
    for (int i = 0; i < 4; ++i) values[at + static_cast<std::size_t>(i)] = key[i];
    previous = key;
  }
  return least;
}

/// Each term of the series is below (1 - cosine) / 2 times the one before.
int slerpTermsFor(float cosine) {
  const float ratio = (1 - cosine) / 2;
  int terms = 1;
  for (float error = ratio * ratio; error > 2e-6F && terms < kMostSlerpTerms; error *= ratio) ++terms;
  return terms;
}

Curves compileCurves(const Timeline& timeline, std::span<const Channel* const> channels, const Compiled& model) {
  Curves curves{timeline.interpolation, {timeline.times.begin(), timeline.times.end()}};
  const float span = curves.times.back() - curves.times.front();
  if (span > 1e-6F) curves.keysPerSecond = static_cast<float>(curves.times.size() - 1) / span;

  // For the offset of each keyed row in a pose, its offset within a key's values.
  std::map<std::size_t, std::size_t> places;
  for (const bool rotations : {false, true}) {
    std::map<std::size_t, KeyedRow> rows;
    for (const Channel* channel : channels) {
      if ((channel->property == Property::Rotation) != rotations) continue;
      for (std::size_t i = 0; i < (rotations ? 1 : widthOf(*channel, model.description)); ++i) {
        const std::size_t offset = offsetOf(*channel, i, model);
        rows[offset / kLanes * kLanes].keep[offset % kLanes] = 0;
      }
    }
    for (const auto& [offset, row] : rows) {
      (rotations ? curves.rotations : curves.plain).push_back({row.keep, static_cast<std::uint32_t>(offset)});
      for (std::size_t i = 0; i < (rotations ? 4U : 1U); ++i, curves.stride += kLanes) {
        places[offset + (i * kLanes)] = curves.stride;
      }
    }
  }

  const bool cubic = timeline.interpolation == Interpolation::Cubic;
  const std::size_t runs = curves.times.size() * (cubic ? 3 : 1);
  curves.values.resize(runs * curves.stride);
  float leastCosine = 1;
  for (const Channel* channel : channels) {
    std::vector<float> values = channel->values;
    if (channel->property == Property::Rotation && !cubic) leastCosine = std::min(leastCosine, alignRotations(values));
    const std::size_t width = widthOf(*channel, model.description);
    for (std::size_t i = 0; i < width; ++i) {
      const std::size_t offset = offsetOf(*channel, i, model);
      const std::size_t place = places[offset / kLanes * kLanes] + (offset % kLanes);
      for (std::size_t run = 0; run < runs; ++run)
        curves.values[(run * curves.stride) + place] = values[(run * width) + i];
    }
  }
  curves.slerpTerms = slerpTermsFor(leastCosine);
  return curves;
}

}  // namespace

Vec4 unitRotation(Vec4 xyzw) {
  const double length = glm::length(glm::dvec4(xyzw));
  return length > 0 ? Vec4(glm::dvec4(xyzw) / length) : Vec4(0, 0, 0, 1);
}

CompiledClip compileClip(const Clip& clip, const Compiled& model) {
  std::map<Timeline, std::vector<const Channel*>> groups;
  for (const Channel& channel : clip.channels) {
    const std::size_t width = widthOf(channel, model.description);
    if (width > 0) groups[timelineOf(channel, width)].push_back(&channel);
  }
  CompiledClip compiled;
  for (const auto& [timeline, channels] : groups) compiled.curves.push_back(compileCurves(timeline, channels, model));
  return compiled;
}

}  // namespace butai::model
