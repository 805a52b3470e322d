#pragma once

#include "physics/contacts.hpp"
// After jolt.hpp.
#include <Jolt/Physics/PhysicsSystem.h>

namespace butai::physics {

/// Makes a walker's character at `body.later`, with the body that others meet. `up` has length 1.
[[nodiscard]] Result<std::unique_ptr<Walking>> startWalking(BodyState& body, const WalkerOptions& options,
                                                            const Units& units, JPH::Vec3Arg up,
                                                            JPH::PhysicsSystem& system);

/// Moves a walker by one step, and notes what it touches.
void stepWalker(BodyState& body, float step, const Units& units, JPH::PhysicsSystem& system,
                JPH::TempAllocator& scratch, ContactTracker& contacts);

[[nodiscard]] inline bool isGrounded(const Walking& walking) {
  return !walking.launched && walking.character->GetGroundState() == JPH::CharacterBase::EGroundState::OnGround;
}

}  // namespace butai::physics
