#pragma once

#include <span>

#include "rig/pose/puppet_state.hpp"

/// The stages of an update, which a lone puppet and a crowd both go through:
///
///  1. advance  tracks/player_clocks.cpp  moves the clocks, and starts and ends entries
///  2. apply    tracks/apply_tracks.cpp   samples the clips into the animated pose, and queues events
///  3. pose     kernels/pose-inl.hpp      computes bones and constraints, for a batch at once
///  4. draw     pose/draw_stage.cpp       brings the draw mesh up to date, and skins it
///              draw/pose_packer.hpp      or packs what a graphics device needs to skin it
///  5. dispatch api/event_dispatch.cpp    calls the game's handler
///
/// Three fast paths leave work out: SingleClip, PrunedPlan and DrawMeshCache. None changes a bit that a game can read.
namespace butai::rig {

/// Moves the tracks of a batch on and applies them. Only if it is `posedNext`, with the same workspace, can that hold
/// the poses of single clips. Returns a bit for each puppet that did more than move on in one of those.
unsigned animate(std::span<PuppetState* const> puppets, double dt, bool posedNext, Workspace& workspace);

/// Poses puppets that share a program, no more than the kernels have lanes, and skins those that want it.
/// `upcoming` are those that this thread will take next.
void poseAndSkin(std::span<PuppetState* const> puppets, std::span<PuppetState* const> upcoming, Workspace& workspace);

/// Makes `world` hold the last pose. Call it before changing anything but placement that the pose was made from.
void completePose(PuppetState& puppet);
/// The same, and poses a puppet that has not been, leaving its physics as it is.
void ensurePosed(PuppetState& puppet);
/// The same, and brings all of its own arrays up to date.
[[nodiscard]] Lane ownLane(PuppetState& puppet);
/// Brings the draw list up to date.
void ensureSkinned(PuppetState& puppet);
/// The same for the packed pose, of a puppet that has a PosePacker.
void ensurePacked(PuppetState& puppet);
/// Gives it a PosePacker, unless it has one.
void addPacker(PuppetState& puppet);

/// Makes the working pose a copy of the animated one.
void prepareWorkingPose(PuppetState& puppet);
/// Shows a moment of a slider's animation in the working pose.
void applySlider(PuppetState& puppet, const SliderSpec& slider, float time, float mix, Workspace& workspace);

/// Ends an update. Returns whether there are events for a handler.
inline bool finishUpdate(PuppetState& puppet) {
  puppet.everUpdated = true;
  puppet.player.events.endUpdate();
  return puppet.handled < puppet.player.events.old && puppet.listens;
}

/// Calls the handler, which may destroy the puppet.
void dispatchEvents(const std::weak_ptr<PuppetState>& puppet);

}  // namespace butai::rig
