// A puppet's frame, events, placement and motion.

#include "butai/rig/puppet.hpp"

#include <array>
#include <utility>

#include "rig/data/trigonometry.hpp"
#include "rig/pose/frame.hpp"

namespace butai {
namespace {

/// `shiftOf` gives, in rig space, the movement that a constraint is to feel.
template <class Shift>
void shiftPhysics(rig::PuppetState& puppet, const Shift& shiftOf) {
  for (rig::PhysicsState& state : puppet.physics) {
    const Vec2 shift = shiftOf(state);
    state.unshifted -= shift;
    state.shifted -= shift;
  }
}

void poseAndSkin(rig::PuppetState& puppet, rig::Workspace& workspace) {
  rig::PuppetState* const alone = &puppet;
  rig::poseAndSkin({&alone, 1}, {}, workspace);
}

}  // namespace

Puppet::Puppet(Rig rig) {
  const rig::RigData& data = *rig.data_;
  state_ = rig::makePuppetState(std::move(rig), data);
}

Puppet::~Puppet() = default;
Puppet::Puppet(Puppet&& other) noexcept = default;
Puppet& Puppet::operator=(Puppet&& other) noexcept = default;

const Rig& Puppet::rig() const { return state_->rig; }

void Puppet::setRig(Rig rig) {
  const rig::RigData& data = *rig.data_;
  rig::changeRig(*state_, std::move(rig), data);
}

void Puppet::update(Seconds dt) {
  if (!state_->accepts("a time step", {dt})) return;
  {
    const rig::WorkspaceLease workspace(*state_->data);
    rig::animate(std::array{state_.get()}, dt, true, *workspace);
    poseAndSkin(*state_, *workspace);
  }
  if (rig::finishUpdate(*state_)) rig::dispatchEvents(state_);
}

void Puppet::animate(Seconds dt) {
  if (!state_->accepts("a time step", {dt})) return;
  rig::completePose(*state_);
  rig::animate(std::array{state_.get()}, dt, false, *rig::WorkspaceLease(*state_->data));
  state_->status.discardDrawList();
  state_->noteChange();
}

void Puppet::pose() {
  rig::interruptSingleClip(*state_);
  poseAndSkin(*state_, *rig::WorkspaceLease(*state_->data));
  if (rig::finishUpdate(*state_)) rig::dispatchEvents(state_);
}

DrawList Puppet::drawList() const {
  rig::ensureSkinned(*state_);
  return state_->geometry->list(*state_);
}

void Puppet::setSkinningOnUpdate(bool on) { state_->skinningOnUpdate = on; }

std::optional<TrackEvent> Puppet::pollEvent() {
  const rig::QueuedEvent* const queued = state_->player.events.poll();
  if (queued == nullptr) return std::nullopt;
  return state_->eventOf(*queued);
}

void Puppet::setEventHandler(std::function<void(const TrackEvent&)> handler) {
  rig::Extras& extras = state_->ensureExtras();
  // A first handler gets what has happened since the last update, and nothing older.
  if (!extras.handler) state_->handled = std::max(state_->handled, state_->player.events.old);
  state_->listens = static_cast<bool>(handler);
  extras.handler =
      handler ? std::make_shared<const std::function<void(const TrackEvent&)>>(std::move(handler)) : nullptr;
}

Vec2 Puppet::position() const { return state_->placement.position; }

void Puppet::setPosition(Vec2 position) {
  if (!state_->accepts("a position", {position.x, position.y})) return;
  state_->placement.position = position;
  state_->noteChange();
}

void Puppet::teleport(Vec2 position) {
  const Vec2 before = state_->placement.position;
  setPosition(position);
  shiftPhysics(*state_,
               [&](const rig::PhysicsState&) { return state_->mirrored(before - state_->placement.position); });
}

Vec2 Puppet::scale() const { return state_->placement.scale; }

void Puppet::setScale(Vec2 scale) {
  if (!state_->accepts("a scale", {scale.x, scale.y})) return;
  state_->placement.scale = scale;
  state_->noteChange();
}

bool Puppet::yDown() const { return state_->yDown; }

void Puppet::setYDown(bool down) {
  const Vec2 before = state_->mirrored(state_->placement.position);
  if (std::exchange(state_->yDown, down) == down) return;
  shiftPhysics(*state_,
               [&](const rig::PhysicsState&) { return before - state_->mirrored(state_->placement.position); });
  state_->status.discardPose();
}

Color Puppet::color() const { return state_->color; }

void Puppet::setColor(Color color) {
  if (color == state_->color || !state_->accepts("a colour", {color.r, color.g, color.b, color.a})) return;
  const bool staysVisible = std::exchange(state_->color, color).a > 0 && color.a > 0;
  // With the same parts in the same places, only the list's colours change, and those are made when it is asked for.
  state_->tintChanged = true;
  if (staysVisible && !state_->packer) return;
  state_->animated.markAllColors();
  state_->shown().markAllColors();
  state_->status.discardDrawList();
}

void Puppet::setRootMotion(const std::optional<RootMotion>& motion) {
  std::optional<rig::RootMotionControl> control;
  if (motion) {
    const std::optional<std::size_t> bone = state_->indexOrReport(rig().findBone(motion->bone));
    if (!bone) return;
    control = {.bone = static_cast<std::uint32_t>(*bone), .x = motion->x, .y = motion->y};
  }
  state_->editOverrides([&](rig::PoseOverrides& all) { all.rootMotion = control; });
}

Vec2 Puppet::rootMotion() const {
  if (!state_->overridden || !state_->extras->overrides.rootMotion) return {0, 0};
  const rig::RootMotionControl motion = *state_->extras->overrides.rootMotion;
  const std::int32_t parent = state_->data->bones[motion.bone].parent;
  if (parent == rig::kNone) return state_->mirrored(motion.moved * state_->placement.scale);
  rig::ensurePosed(*state_);
  Affine axes = state_->worldOf(parent);
  axes.x = axes.y = 0;
  return axes * motion.moved;
}

void Puppet::setPhysicsMode(PhysicsMode mode) { state_->physicsMode = mode; }

void Puppet::resetPhysics() {
  for (rig::PhysicsState& state : state_->physics) state.reset(state_->clock);
}

void Puppet::movePhysics(Vec2 offset) {
  if (!state_->accepts("an offset", {offset.x, offset.y})) return;
  shiftPhysics(*state_, [&](const rig::PhysicsState&) { return state_->mirrored(offset); });
}

void Puppet::turnPhysics(Vec2 center, float degrees) {
  if (!state_->accepts("a turn", {center.x, center.y, degrees})) return;
  const Affine turn = rig::portableAffine({0, 0}, state_->yDown ? -degrees : degrees);
  shiftPhysics(*state_, [&](const rig::PhysicsState& state) {
    const Vec2 arm = state.shifted - state_->mirrored(center);
    return (turn * arm) - arm;
  });
}

void Puppet::setPhysicsForces(Vec2 wind, Vec2 gravity) {
  if (state_->accepts("a force", {wind.x, wind.y, gravity.x, gravity.y}))
    state_->ensureExtras().forces = {wind, gravity};
}

}  // namespace butai
