#include "rig/pose/workspace.hpp"

namespace butai::rig {

Workspace::Workspace(const RigData& rig)
    : slotMarks(rig.slots.size()),
      firstKeyedBy(propertyCount(rig)),
      sharedBy(firstKeyedBy.size()),
      worlds((rig.bones.size() + 1) * kWorldFloats),
      locals(rig.bones.size() * 2 * kQuad),
      boneProgress(rig.bones.size() + 1),
      invalidatedLanes(rig.bones.size()),
      ownAxes(rig.compiled->setupAxes.size()),
      compactWorlds(worldRoom(rig.bones.size() + 1)),
      touched(touchedSize(rig)),
      partialWorlds(rig.bones.size() <= SmallSet::kCapacity ? kMostLanes * worldRoom(rig.bones.size()) : 0) {
  const PlaySizes& sizes = rig.compiled->sizes;
  lookups.resize((2 * sizes.discretes) + kGroupChannels);
  for (SingleClipPose& pose : singleClipPoses) {
    pose.values.reserve(rig.setupValues.size());
    pose.lookups.resize(lookups.size());
    pose.deforms.resize(rig.deformSizes.size());
  }
  if (rig.rules.inheritance == Inheritance::Unskewed) inherited.resize((rig.bones.size() + 1) * kInheritedFloats);
  openHolds.resize(sizes.timelines);
  markedSlots.reserve(rig.slots.size());
  if (sizes.keysDrawOrder) folderScratch.reserve(2 * rig.slots.size());
  // Six numbers for each sample, two for each of a path's points and two more, and thirteen for each three points.
  if (sizes.pathBones > 0) pathScratch.resize((6 * (sizes.pathBones + 1)) + (7 * (sizes.pathVertices + 2)));
}

}  // namespace butai::rig
