#include "physics/walking.hpp"

#include "physics/shapes.hpp"

namespace butai::physics {
namespace {

/// How hard a walker pushes, in newtons for each of its kilograms.
constexpr float kStrength = 6;
/// A surface that faces down more than this ends a jump.
constexpr float kCeilingCosine = -0.7F;

class WalkerFilter final : public JPH::BodyFilter {
 public:
  explicit WalkerFilter(const BodyState& walker) : walker_(&walker) {}
  [[nodiscard]] bool ShouldCollideLocked(const JPH::Body& body) const override {
    return !body.IsSensor() && walker_->meets(BodyState::of(body.GetUserData()));
  }

 private:
  const BodyState* walker_;
};

}  // namespace

Result<std::unique_ptr<Walking>> startWalking(BodyState& body, const WalkerOptions& options, const Units& units,
                                              JPH::Vec3Arg up, JPH::PhysicsSystem& system) {
  const float height = options.height.value_or(1.8F * units.perMeter);
  const float radius = std::min(options.radius.value_or(height / 5), height / 2);
  const float stepHeight = options.stepHeight.value_or(height / 6);
  if (!(radius > 0 && options.mass > 0 && stepHeight >= 0) ||
      !isInRange({options.mass, stepHeight, options.gravityScale + options.steepestSlope})) {
    return failure({.code = ErrorCode::InvalidArgument, .cause = "a walker's size, mass or slope makes no sense"});
  }
  const MadeShape shape = ShapeMaker::make(Collider::capsule(radius, height).movedBy({0, height / 2}), {}, units, true);
  if (!shape) return failure(shape.error());

  JPH::CharacterVirtualSettings settings;
  settings.mUp = up;
  settings.mShape = settings.mInnerBodyShape = *shape;
  settings.mInnerBodyLayer = MovingLayer;
  settings.mSupportingVolume = JPH::Plane(JPH::Vec3::sAxisY(), -radius / units.perMeter);
  settings.mMaxSlopeAngle = glm::radians(std::clamp(options.steepestSlope, 1.0F, 89.0F));
  settings.mMass = options.mass;
  settings.mMaxStrength = options.mass * kStrength;
  settings.mCharacterPadding = 0.01F;
  settings.mEnhancedInternalEdgeRemoval = true;
  const JPH::Quat upright = units.planar ? JPH::Quat::sRotation(JPH::Vec3::sAxisZ(), std::atan2(-up.GetX(), up.GetY()))
                                         : JPH::Quat::sFromTo(JPH::Vec3::sAxisY(), up);
  auto walking = std::make_unique<Walking>();
  walking->character =
      new JPH::CharacterVirtual(&settings, units.meters(body.later.position), upright, body.userData(), &system);
  walking->stepHeight = stepHeight / units.perMeter;
  walking->gravityScale = options.gravityScale;
  return walking;
}

void stepWalker(BodyState& body, float step, const Units& units, JPH::PhysicsSystem& system,
                JPH::TempAllocator& scratch, ContactTracker& contacts) {
  Walking& walking = *body.walking;
  JPH::CharacterVirtual& character = *walking.character;
  const JPH::Vec3 up = character.GetUp();
  const JPH::Vec3 gravity = system.GetGravity() * walking.gravityScale;
  const JPH::Vec3 pull = gravity + (body.force / character.GetMass());

  character.UpdateGroundVelocity();
  const bool standing = isGrounded(walking) && pull.Dot(up) <= 0;
  if (standing) walking.carried = character.GetGroundVelocity();
  // Gravity would slide a standing walker down a slope. In the air, half of it first makes a jump an exact parabola.
  const JPH::Vec3 gain = standing ? JPH::Vec3::sZero() : pull * step;
  const JPH::Vec3 velocity = walking.carried + (gain / 2) + walking.wanted;
  walking.carried += gain;

  JPH::CharacterVirtual::ExtendedUpdateSettings settings;
  settings.mStickToFloorStepDown =
      standing ? -up * (walking.stepHeight + (walking.wanted.Length() * step * 2)) : JPH::Vec3::sZero();
  settings.mWalkStairsStepUp = standing ? up * walking.stepHeight : JPH::Vec3::sZero();
  const JPH::Vec3 before = character.GetPosition();
  character.SetLinearVelocity(velocity);
  character.ExtendedUpdate(step, gravity, settings, {}, {}, WalkerFilter(body), {}, scratch);
  if (units.planar) character.SetPosition(character.GetPosition() * JPH::Vec3(1, 1, 0));
  walking.actual = (character.GetPosition() - before) / step;

  for (const auto& contact : character.GetActiveContacts()) {  // Jolt 5.6 has another name for its type.
    if (!contact.mHadCollision || contact.mWasDiscarded) continue;
    contacts.note(body, BodyState::of(contact.mUserData), contact.mPosition, contact.mContactNormal,
                  (contact.mLinearVelocity - velocity).Dot(contact.mContactNormal));
    if (contact.mContactNormal.Dot(up) < kCeilingCosine)
      walking.carried -= up * std::max(walking.carried.Dot(up), 0.0F);
  }
  if (walking.carried.Dot(up) <= std::max(character.GetGroundVelocity().Dot(up), 0.0F)) walking.launched = false;
}

}  // namespace butai::physics
