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
      compactWorlds(worldRoom(rig.bones.size() + 2)),
      touched(touchedSize(rig)),
      partialWorlds(rig.bones.size() <= SmallSet::kCapacity ? kMostLanes * worldRoom(rig.bones.size()) : 0),
      clipper(rig.compiled->kernels) {
  const PlaySizes& sizes = rig.compiled->sizes;
  lookups.resize((2 * sizes.discretes) + kGroupChannels);
  // Each kind of channel may leave a group partly filled.
  makeRoomForRows(((sizes.channels + lookups.size()) / kGroupChannels) + (2 * kSearchGroups));
  laneValues.reserve(rig.setupValues.size());
  for (SingleClipPose& pose : singleClipPoses) {
    pose.values.reserve(rig.setupValues.size());
    pose.lookups.resize(lookups.size());
    pose.deforms.resize(rig.deformSizes.size());
  }
  if (rig.rules.inheritance == Inheritance::Unskewed) inherited.resize((rig.bones.size() + 1) * kInheritedFloats);
  openHolds.resize(sizes.timelines);
  origins.resize(sizes.timelines);
  markedSlots.reserve(rig.slots.size());
  if (sizes.keysDrawOrder) folderScratch.reserve(2 * rig.slots.size());
  // Two numbers for each of a path's points and two more, and nine for each three points and nine more.
  if (sizes.pathBones > 0)
    pathScratch.resize((kPathStopArrays * (sizes.pathBones + 3)) + (5 * (sizes.pathVertices + 3)));
}

void Workspace::makeRoomForRows(std::size_t groups) {
  rowNumbers.resize(kMostLanes * groups);
  rowElapsed.resize(rowNumbers.size());
}

}  // namespace butai::rig
