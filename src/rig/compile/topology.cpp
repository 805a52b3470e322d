#include <algorithm>
#include <array>

#include "rig/compile/plan.hpp"

namespace butai::rig {
namespace {

std::vector<std::uint32_t> keyedBones(const Animation& animation) {
  std::vector<std::uint32_t> bones;
  for (const Timeline& timeline : animation.timelines) {
    const auto bone = static_cast<std::uint32_t>(timeline.target);
    if (keysBone(timeline.type) && (bones.empty() || bones.back() != bone)) bones.push_back(bone);
  }
  return bones;
}

}  // namespace

Topology::Topology(const RigData& rig)
    : specialInherit(rig.bones.size()),
      setupShapes(touchedSize(rig)),
      turnReaders(rig.bones.size()),
      depthFirst(rig.bones.size()),
      place(rig.bones.size()),
      subtreeEnd(rig.bones.size() + 1) {
  const std::size_t count = rig.bones.size();
  for (std::size_t bone = 0; bone < count; ++bone) {
    specialInherit[bone] = rig.setupValues[RigData::motionValue(bone) + kInherit] != 0 ? 1 : 0;
    constexpr std::array<float, kQuad> kUnshaped = {1, 1, 0, 0};
    if (!std::equal(kUnshaped.begin(), kUnshaped.end(), &rig.setupValues[rig.shapeValue(bone)]))
      setupShapes[bone] = kSetupShaped;
  }
  for (const Animation& animation : rig.animations) {
    for (const Timeline& timeline : animation.timelines) {
      if (timeline.type == Keyed::Inherit) specialInherit[timeline.target] = 1;
    }
  }

  std::vector<std::uint32_t> sizes(count + 1, 1);
  for (std::size_t bone = count; bone-- > 0;) sizes[parentPlace(rig, bone)] += sizes[bone];
  // A bone's end starts just after it and moves on as each child takes its room.
  for (std::uint32_t bone = 0; bone < count; ++bone) {
    std::uint32_t& next = subtreeEnd[parentPlace(rig, bone)];
    place[bone] = next;
    depthFirst[next] = bone;
    subtreeEnd[bone] = next + 1;
    next += sizes[bone];
  }

  for (const Constraint& constraint : rig.constraints) {
    if (const auto* slider = std::get_if<SliderSpec>(&constraint.spec)) {
      sliderBones.resize(rig.animations.size());
      if (sliderBones[slider->animation].empty())
        sliderBones[slider->animation] = keyedBones(rig.animations[slider->animation]);
    } else if (std::holds_alternative<PathSpec>(constraint.spec)) {
      slotPaths.resize(rig.slots.size());
    } else if (std::holds_alternative<IkSpec>(constraint.spec)) {
      for (const std::uint32_t bone : constraint.bones) turnReaders[bone] = std::max(turnReaders[bone], TurnReader::Ik);
    } else if (const auto* transform = std::get_if<TransformSpec>(&constraint.spec)) {
      if (transform->localSource && transform->additive) turnReaders[constraint.target] = TurnReader::Share;
    }
  }
  for (std::uint32_t i = 0; i < rig.attachments.size() && !slotPaths.empty(); ++i) {
    if (rig.attachments[i].kind == AttachmentKind::Path) slotPaths[rig.attachmentInfos[i].slot].push_back(i);
  }
}

}  // namespace butai::rig
