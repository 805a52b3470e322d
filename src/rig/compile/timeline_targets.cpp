// Numbers the properties that timelines write. An animated value's number is its place in the pose; the rest follow.

#include "rig/compile/clip.hpp"

namespace butai::rig {
namespace {

constexpr std::uint32_t kDrawOrderProperty = 0, kEventsProperty = 1, kPhysicsResetProperty = 2,
                        kAllPhysicsProperties = 3, kSkeletonProperties = kAllPhysicsProperties + kPhysicsValueCount;

std::size_t slotProperty(const RigData& rig, std::size_t slot) {
  return rig.setupValues.size() + kSkeletonProperties + (2 * slot);
}

std::size_t attachmentProperty(const RigData& rig, std::size_t attachment) {
  return slotProperty(rig, rig.slots.size()) + (2 * attachment);
}

void appendProperties(const RigData& rig, const Timeline& timeline, Clip& clip) {
  using enum Keyed;
  const auto add = [&](std::size_t first, std::initializer_list<std::uint32_t> offsets) {
    for (const std::uint32_t offset : offsets) clip.properties.push_back(static_cast<std::uint32_t>(first) + offset);
  };
  const auto axes = [&](std::uint32_t x, Keyed both) {
    if (timeline.type != keyedAfter(both, 2)) add(x, {0});
    if (timeline.type != keyedAfter(both, 1)) add(x, {1});
  };
  const auto color = [&](std::initializer_list<std::uint32_t> parts) {
    add(rig.slots[timeline.target].colorValue, parts);
  };
  const auto constraint = [&](std::uint32_t value) { add(rig.constraints[timeline.target].firstValue, {value}); };
  constexpr std::uint32_t kLight = 0, kDark = 1, kOpacity = 2;
  const std::size_t skeleton = rig.setupValues.size();
  switch (timeline.type) {
    case Rotate:
      return add(RigData::motionValue(timeline.target), {kRotation});
    case Inherit:
      return add(RigData::motionValue(timeline.target), {kInherit});
    case FlipX:
      return add(rig.flipValue(timeline.target), {kX});
    case FlipY:
      return add(rig.flipValue(timeline.target), {kY});
    case Translate:
    case TranslateX:
    case TranslateY:
      return axes(RigData::motionValue(timeline.target), Translate);
    case Scale:
    case ScaleX:
    case ScaleY:
      return axes(rig.shapeValue(timeline.target), Scale);
    case Shear:
    case ShearX:
    case ShearY:
      return axes(rig.shapeValue(timeline.target) + kShearX, Shear);
    case Rgba:
      return color({kLight, kOpacity});
    case Rgb:
      return color({kLight});
    case Alpha:
      return color({kOpacity});
    case Rgb2:
      return color({kLight, kDark});
    case Rgba2:
      return rig.rules.twoColorIsOwnProperty ? color({kDark}) : color({kLight, kOpacity, kDark});
    case Ik:
    case Transform:
    case PathMix:
    case SliderTime:
      return constraint(0);
    case PathPosition:
      return constraint(kPathPosition);
    case PathSpacing:
      return constraint(kPathSpacing);
    case SliderMix:
      return constraint(kSliderMix);
    case Inertia:
    case Strength:
    case Damping:
    case Mass:
    case Wind:
    case Gravity:
    case PhysicsMix: {
      const std::uint32_t value = static_cast<std::uint32_t>(timeline.type) - static_cast<std::uint32_t>(Inertia);
      return timeline.target == kNone ? add(skeleton + kAllPhysicsProperties, {value}) : constraint(value);
    }
    case PhysicsReset:
      return add(skeleton, {kPhysicsResetProperty});
    case DrawOrder:
      return add(skeleton, {kDrawOrderProperty});
    case Event:
      return add(skeleton, {kEventsProperty});
    case Attachment:
      return add(slotProperty(rig, timeline.target), {0});
    case Deform:
      return add(attachmentProperty(rig, timeline.subject), {0});
    case Sequence:
      return add(attachmentProperty(rig, timeline.subject), {1});
    case Folder:
      for (const std::uint16_t slot : clip.source->folders[timeline.subject]) add(slotProperty(rig, slot), {1});
      return;
  }
}

bool isInstant(Keyed type) {
  using enum Keyed;
  return type == Attachment || type == Inherit || keysFlip(type) || type == PhysicsReset || type >= Sequence;
}

bool isAddable(Keyed type) {
  using enum Keyed;
  return type < Inherit || type == Deform || type == Transform || type == PathPosition || type == Wind ||
         type == Gravity || type == SliderMix;
}

}  // namespace

std::size_t propertyCount(const RigData& rig) { return attachmentProperty(rig, rig.attachments.size()); }

std::uint32_t drawOrderProperty(const RigData& rig) {
  return static_cast<std::uint32_t>(rig.setupValues.size()) + kDrawOrderProperty;
}

void listTimelineTargets(const RigData& rig, Clip& clip) {
  clip.timelineTargets.reserve(clip.source->timelines.size());
  for (const Timeline& timeline : clip.source->timelines) {
    const auto first = static_cast<std::uint32_t>(clip.properties.size());
    appendProperties(rig, timeline, clip);
    clip.timelineTargets.push_back({first, static_cast<std::uint32_t>(clip.properties.size()) - first, timeline.type,
                                    isInstant(timeline.type), isAddable(timeline.type)});
  }
}

}  // namespace butai::rig
