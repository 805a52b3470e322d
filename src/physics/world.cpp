#include "physics/world.hpp"

#include <algorithm>

#include <Jolt/Core/Factory.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/RegisterTypes.h>
#include <fmt/format.h>

#include "butai/scene/scene.hpp"
#include "physics/shapes.hpp"

namespace butai::physics {
namespace {

constexpr unsigned kMostPairs = 65'536;
constexpr unsigned kMostContacts = 32'768;
constexpr unsigned kScratchBytes = 48U << 20;
/// Time past this in one update is dropped, so that a stall cannot feed itself.
constexpr double kLongestUpdate = 1;
constexpr float kLongestRay = 10'000;

/// Jolt keeps its types in globals, which are set once and stay.
void initializeJolt() {
  [[maybe_unused]] static const bool kRegistered = [] {
    JPH::RegisterDefaultAllocator();
    if (JPH::Factory::sInstance != nullptr) return true;
    JPH::Factory::sInstance = new JPH::Factory();
    JPH::RegisterTypes();
    return true;
  }();
}

tl::unexpected<Error> invalidArgument(std::string cause) {
  return failure({.code = ErrorCode::InvalidArgument, .cause = std::move(cause)});
}

JPH::MassProperties massOf(const JPH::Shape& shape, float mass) {
  JPH::MassProperties properties = shape.GetMassProperties();
  if (!(properties.mMass > 1e-6F)) {
    // A mesh or a flat hull has no volume.
    properties.SetMassAndInertiaOfSolidBox(shape.GetLocalBounds().GetSize() + JPH::Vec3::sReplicate(0.01F), 1);
  }
  properties.ScaleToMass(mass);
  return properties;
}

JPH::BodyCreationSettings settingsFor(const BodyState& body, const JPH::Shape& shape, const BodyOptions& options,
                                      const Units& units) {
  JPH::BodyCreationSettings settings(&shape, units.meters(body.later.position), toJolt(body.later.rotation),
                                     JPH::EMotionType::Static, StillLayer);
  settings.mFriction = options.friction;
  settings.mRestitution = options.bounce;
  if (body.kind == BodyKind::Static) return settings;
  settings.mIsSensor = body.kind == BodyKind::Trigger;
  settings.mObjectLayer = settings.mIsSensor ? TriggerLayer : MovingLayer;
  settings.mMotionType = JPH::EMotionType::Kinematic;
  settings.mOverrideMassProperties = JPH::EOverrideMassProperties::MassAndInertiaProvided;
  settings.mMassPropertiesOverride = massOf(shape, options.mass);
  if (body.kind != BodyKind::Dynamic) return settings;

  using Dof = JPH::EAllowedDOFs;
  settings.mMotionType = JPH::EMotionType::Dynamic;
  settings.mMotionQuality = JPH::EMotionQuality::LinearCast;
  settings.mEnhancedInternalEdgeRemoval = true;
  settings.mGravityFactor = options.gravityScale;
  settings.mLinearDamping = settings.mAngularDamping = options.damping;
  settings.mAllowedDOFs = units.planar ? Dof::Plane2D : Dof::All;
  if (!options.turns) settings.mAllowedDOFs &= Dof::TranslationX | Dof::TranslationY | Dof::TranslationZ;
  return settings;
}

class RayFilter final : public JPH::BodyFilter {
 public:
  explicit RayFilter(const RayOptions& options) : options_(options) {}
  [[nodiscard]] bool ShouldCollideLocked(const JPH::Body& body) const override {
    const BodyState& state = BodyState::of(body.GetUserData());
    return state.alive() && (state.groups.in & options_.groups) != 0 && (options_.triggers || !body.IsSensor());
  }

 private:
  RayOptions options_;
};

}  // namespace

Result<std::unique_ptr<World>> World::create(Node& owner, const PhysicsOptions& options) {
  if (!(*options.unitsPerMeter > 0 && std::isnormal(*options.unitsPerMeter)) || !isInRange(*options.gravity)) {
    return invalidArgument("physics needs a finite gravity, and unitsPerMeter above 0");
  }
  if (!(options.step >= 1e-4 && options.step <= kLongestUpdate)) {
    return invalidArgument("the step of physics must be from 0.0001 to 1 second");
  }
  initializeJolt();
  return std::make_unique<World>(owner, options);
}

World::World(Node& owner, const PhysicsOptions& options)
    : owner_(&owner),
      units_{*options.unitsPerMeter, *options.planar},
      step_(options.step),
      up_(0, owner.layer()->hasDepth() ? 1 : -1, 0),
      scratch_(kScratchBytes),
      jobs_(JPH::cMaxPhysicsJobs),
      contacts_(units_) {
  for (const ObjectLayer layer : {StillLayer, MovingLayer, TriggerLayer}) {
    layers_.MapObjectToBroadPhaseLayer(layer, JPH::BroadPhaseLayer(layer));
    layerPairs_.EnableCollision(layer, MovingLayer);
  }
  broadPairs_.emplace(layers_, LayerCount, layerPairs_, LayerCount);
  system_.Init(std::clamp(options.maxBodies, 1U, JPH::BodyID::cMaxBodyIndex), 1, kMostPairs, kMostContacts, layers_,
               *broadPairs_, layerPairs_);
  system_.SetContactListener(&contacts_);
  JPH::PhysicsSettings settings;
  settings.mPenetrationSlop = 0.005F;  // Jolt's own would be a whole pixel.
  system_.SetPhysicsSettings(settings);
  setGravity(*options.gravity);
}

World::~World() {
  for (const std::shared_ptr<BodyState>& body : states_) remove(*body);
}

Result<std::shared_ptr<BodyState>> World::stateFor(const Ref<Node>& node, BodyKind kind, CollisionGroups groups) {
  if (node->layer() != owner_->layer())
    return invalidArgument("a body's node must be in the same layer as its Physics");
  if (system_.GetNumBodies() >= system_.GetMaxBodies()) {
    return failure({.code = ErrorCode::LimitExceeded,
                    .cause = fmt::format("physics has its limit of {} bodies", system_.GetMaxBodies()),
                    .remedy = "raise maxBodies in its options"});
  }
  auto body = std::make_shared<BodyState>(NodeLink(node, units_.planar), kind, groups);
  const std::optional<Pose> pose = body->link.read();
  if (!pose) return invalidArgument("a body's node has a transform that is not finite");
  body->earlier = body->later = body->placed = *pose;
  return body;
}

Body World::activate(const std::shared_ptr<BodyState>& body) {
  body->world = this;
  body->owner = *owner_;
  body->serial = ++added_;
  states_.push_back(body);
  if (body->kind != BodyKind::Dynamic) wakeAround(*body);
  // Bodies that are added one by one use up the broad phase's nodes, until a step or this frees them.
  if (added_ - addedWhenOptimized_ > std::max(system_.GetNumBodies() / 4, 256U)) {
    system_.OptimizeBroadPhase();
    addedWhenOptimized_ = added_;
  }
  return body->handle();
}

Result<Body> World::add(const Ref<Node>& node, BodyKind kind, const BodyOptions& options) {
  if (!(options.mass > 0 && options.friction >= 0 && options.bounce >= 0 && options.damping >= 0) ||
      !isInRange({options.mass, options.friction + options.bounce + options.damping, options.gravityScale})) {
    return invalidArgument("a body's mass must be above 0, and its friction, bounce and damping 0 or more");
  }
  const Result<std::shared_ptr<BodyState>> made = stateFor(node, kind, options.groups);
  if (!made) return failure(made.error());
  BodyState& body = **made;
  const MadeShape shape =
      ShapeMaker::make(options.collider ? *options.collider : Collider::around(*node), body.link.toBody(body.later),
                       units_, kind == BodyKind::Dynamic || kind == BodyKind::Trigger);
  if (!shape) return failure(shape.error());
  JPH::BodyCreationSettings settings = settingsFor(body, **shape, options, units_);
  settings.mUserData = body.userData();
  body.turns = options.turns;
  body.body = bodies().CreateBody(settings);
  bodies().AddBody(body.body->GetID(), JPH::EActivation::Activate);
  return activate(*made);
}

Result<Body> World::addWalker(const Ref<Node>& node, const WalkerOptions& options) {
  const Result<std::shared_ptr<BodyState>> made = stateFor(node, BodyKind::Walker, options.groups);
  if (!made) return failure(made.error());
  BodyState& body = **made;
  Result<std::unique_ptr<Walking>> walking =
      startWalking(body, options, units_, -gravity().NormalizedOr(-up_), system_);
  if (!walking) return failure(walking.error());
  body.turns = false;
  body.walking = std::move(*walking);
  body.body = system_.GetBodyLockInterfaceNoLock().TryGetBody(body.walking->character->GetInnerBodyID());
  return activate(*made);
}

void World::wakeAround(const BodyState& body) {
  JPH::AABox box = body.body->GetWorldSpaceBounds();
  box.ExpandBy(JPH::Vec3::sReplicate(0.05F));
  bodies().ActivateBodiesInAABox(box, {}, {});
}

void World::remove(BodyState& body) {
  if (body.world == nullptr) return;
  wakeAround(body);
  contacts_.forget(body);
  if (!body.walking) {
    bodies().RemoveBody(body.body->GetID());
    bodies().DestroyBody(body.body->GetID());
  }
  body.walking.reset();
  body.body = nullptr;
  body.world = nullptr;
  body.owner = {};
  // They are moved out first, because their destructors may use this body.
  const auto handlers = std::pair(std::exchange(body.enterHandlers, {}), std::exchange(body.exitHandlers, {}));
}

void World::setGravity(Vec3 gravity) {
  system_.SetGravity(units_.meters(gravity));
  for (const std::shared_ptr<BodyState>& body : states_) {
    if (body->world != nullptr && body->kind == BodyKind::Dynamic) bodies().ActivateBody(body->body->GetID());
  }
}

void World::teleport(BodyState& body, const Pose& pose) {
  const bool supportsOthers = body.kind != BodyKind::Trigger;
  if (supportsOthers) wakeAround(body);
  if (body.walking) {
    body.walking->character->SetPosition(units_.meters(pose.position));
    body.walking->launched = true;
  } else {
    bodies().SetPositionAndRotation(body.body->GetID(), units_.meters(pose.position), toJolt(pose.rotation),
                                    JPH::EActivation::Activate);
  }
  if (supportsOthers) wakeAround(body);
  body.placed = pose;
}

void World::readNode(BodyState& body) {
  const bool isNew = std::exchange(body.isNew, false);
  const bool moved = isNew || body.link.wasMoved();
  const bool turned = isNew || (body.turns && body.link.wasTurned());
  if (body.movesItsNode() && !moved && !turned) return;
  const Pose pose = body.link.read().value_or(body.later);
  if (body.movesItsNode()) {
    const Pose before = body.later;
    if (moved) body.earlier.position = body.later.position = pose.position;
    if (turned) body.earlier.rotation = body.later.rotation = pose.rotation;
    if (body.later != before) teleport(body, body.later);
    return;
  }
  body.earlier = isNew ? pose : body.later;
  body.later = pose;
  if ((isNew || body.kind == BodyKind::Static) && pose != body.placed) teleport(body, pose);
}

void World::followNode(BodyState& body, const Pose& goal) {
  if (goal == body.placed) {
    if (body.body->IsActive()) body.body->GetMotionProperties()->ResetMotion();
  } else if (body.kind == BodyKind::Trigger) {
    teleport(body, goal);
  } else {
    bodies().MoveKinematic(body.body->GetID(), units_.meters(goal.position), toJolt(goal.rotation),
                           static_cast<float>(step_));
    body.placed = goal;
  }
}

void World::step(float share) {
  const auto length = static_cast<float>(step_);
  for (const std::shared_ptr<BodyState>& body : states_) {
    if (body->kind == BodyKind::Kinematic || body->kind == BodyKind::Trigger) {
      followNode(*body, body->earlier.toward(body->later, share));
    } else if (body->kind == BodyKind::Dynamic && body->force != JPH::Vec3::sZero()) {
      bodies().AddForce(body->body->GetID(), body->force);
    }
  }
  contacts_.beginStep();
  for (const std::shared_ptr<BodyState>& body : states_) {
    if (body->walking) stepWalker(*body, length, units_, system_, scratch_, contacts_);
  }
  const JPH::EPhysicsUpdateError error = system_.Update(length, 1, &scratch_, &jobs_);
  contacts_.endStep();
  for (const std::shared_ptr<BodyState>& body : states_) {
    if (!body->movesItsNode()) continue;
    body->earlier = body->later;
    body->later = {units_.units(body->walking ? body->walking->character->GetPosition() : body->body->GetPosition()),
                   fromJolt(body->body->GetRotation())};
  }
  overLimit_ = overLimit_ || error != JPH::EPhysicsUpdateError::None;
}

// Fixed steps make a run repeat at any frame rate. Nodes are put between the last two steps, and handlers run only
// after all the steps, when they may change anything.
void World::update(double elapsed) {
  for (std::size_t done = 0; done < states_.size();) {
    BodyState& body = *states_[done++];
    if (!body.alive()) remove(body);
  }
  std::erase_if(states_, [](const std::shared_ptr<BodyState>& body) { return body->world == nullptr; });
  for (const std::shared_ptr<BodyState>& body : states_) readNode(*body);

  const bool wasOverLimit = overLimit_;
  elapsed = elapsed > 0 ? std::min(elapsed, kLongestUpdate) : 0;
  accumulated_ += elapsed;
  // The slack keeps a frame of one step from becoming none and then two through rounding.
  while (accumulated_ >= step_ * (1 - 1e-6)) {
    accumulated_ -= step_;
    step(accumulated_ < step_ * 1e-6 ? 1 : static_cast<float>(1 - (accumulated_ / elapsed)));
  }
  const auto share = static_cast<float>(std::max(accumulated_ / step_, 0.0));
  for (const std::shared_ptr<BodyState>& body : states_) {
    if (body->movesItsNode()) body->link.write(body->earlier.toward(body->later, share), body->turns);
  }
  if (overLimit_ != wasOverLimit) {
    owner_->scene().warn(
        {.code = ErrorCode::LimitExceeded,
         .cause = fmt::format("physics is past its limit of {} contacts, so some are ignored", kMostContacts)});
  }
  contacts_.deliver();
}

std::optional<BodyHit> World::raycast(const Ray& ray, const RayOptions& options) const {
  if (!isInRange(ray.origin) || !isInRange(ray.direction)) return std::nullopt;
  const JPH::Vec3 direction = units_.meters(ray.direction);
  const float reach = std::min(options.distance, kLongestRay / direction.Length());
  if (!(reach > 0) || !std::isnormal(direction.Length())) return std::nullopt;
  const JPH::RRayCast cast(units_.meters(ray.origin), direction * reach);
  JPH::RayCastSettings settings;
  settings.mTreatConvexAsSolid = false;
  JPH::ClosestHitCollisionCollector<JPH::CastRayCollector> nearest;
  system_.GetNarrowPhaseQueryNoLock().CastRay(cast, settings, nearest, {}, {}, RayFilter(options));
  if (!nearest.HadHit()) return std::nullopt;

  const JPH::Body& body = *system_.GetBodyLockInterfaceNoLock().TryGetBody(nearest.mHit.mBodyID);
  BodyState& state = BodyState::of(body.GetUserData());
  const JPH::Vec3 point = cast.GetPointOnRay(nearest.mHit.mFraction);
  const Vec3 normal = fromJolt(body.GetWorldSpaceSurfaceNormal(nearest.mHit.mSubShapeID2, point));
  return BodyHit{{state.link.node(), units_.units(point), normal, nearest.mHit.mFraction * reach}, state.handle()};
}

}  // namespace butai::physics
