#include "butai/physics/body.hpp"

#include "physics/world.hpp"

namespace butai {
namespace {

void launch(physics::Walking& walking, JPH::Vec3Arg carried) {
  walking.carried = carried;
  walking.launched = true;
}

}  // namespace

physics::BodyState* Body::live() const { return state_ && state_->alive() ? state_.get() : nullptr; }

Body::operator bool() const { return live() != nullptr; }

Ref<Node> Body::node() const { return state_ ? state_->link.node() : Ref<Node>(); }

void Body::remove() const {
  if (physics::BodyState* state = live()) state->world->remove(*state);
}

Vec3 Body::velocity() const {
  const physics::BodyState* state = live();
  if (state == nullptr) return Vec3(0);
  return state->world->units().units(state->walking ? state->walking->actual : state->body->GetLinearVelocity());
}

Vec3 Body::spin() const {
  const physics::BodyState* state = live();
  return state != nullptr ? glm::degrees(physics::fromJolt(state->body->GetAngularVelocity())) : Vec3(0);
}

void Body::setVelocity(Vec3 velocity) const {
  physics::BodyState* state = live();
  if (state == nullptr || !state->movesItsNode() || !physics::isInRange(velocity)) return;
  const JPH::Vec3 wanted = state->world->units().meters(velocity);
  if (state->walking) return launch(*state->walking, wanted);
  state->world->bodies().SetLinearVelocity(state->body->GetID(), wanted);
}

void Body::setSpin(Vec3 spin) const {
  physics::BodyState* state = live();
  if (state == nullptr || state->kind != physics::BodyKind::Dynamic || !physics::isInRange(spin)) return;
  state->world->bodies().SetAngularVelocity(state->body->GetID(), physics::toJolt(glm::radians(spin)));
}

void Body::applyImpulse(Vec3 impulse) const {
  physics::BodyState* state = live();
  if (state == nullptr || !state->movesItsNode() || !physics::isInRange(impulse)) return;
  const JPH::Vec3 push = state->world->units().meters(impulse);
  if (physics::Walking* walking = state->walking.get()) {
    return launch(*walking, walking->carried + (push / walking->character->GetMass()));
  }
  state->world->bodies().AddImpulse(state->body->GetID(), push);
}

void Body::applyImpulse(Vec3 impulse, Vec3 point) const {
  physics::BodyState* state = live();
  if (state == nullptr || state->kind != physics::BodyKind::Dynamic) return applyImpulse(impulse);
  if (!physics::isInRange(impulse) || !physics::isInRange(point)) return;
  const physics::Units& units = state->world->units();
  state->world->bodies().AddImpulse(state->body->GetID(), units.meters(impulse), units.meters(point));
}

void Body::setForce(Vec3 force) const {
  physics::BodyState* state = live();
  if (state != nullptr && physics::isInRange(force)) state->force = state->world->units().meters(force);
}

void Body::onEnter(std::function<void(const Contact&)> handler) const {
  if (*this && handler) state_->enterHandlers.push_back(std::make_shared<decltype(handler)>(std::move(handler)));
}

void Body::onExit(std::function<void(const Contact&)> handler) const {
  if (*this && handler) state_->exitHandlers.push_back(std::make_shared<decltype(handler)>(std::move(handler)));
}

std::vector<Body> Body::touching() const {
  return *this ? state_->world->contacts().around(*state_) : std::vector<Body>();
}

void Walker::walk(Vec3 velocity) const {
  physics::BodyState* state = live();
  if (state != nullptr && physics::isInRange(velocity)) state->walking->wanted = state->world->units().meters(velocity);
}

bool Walker::jump(float height) const {
  if (!grounded() || !(height > 0) || !physics::isInRange({0, height, 0})) return false;
  const physics::World& world = *live()->world;
  physics::Walking& walking = *live()->walking;
  const JPH::Vec3 up = walking.character->GetUp();
  const float pull = std::max(-world.gravity().Dot(up) * walking.gravityScale, 0.0F);
  launch(walking,
         walking.character->GetGroundVelocity() + (up * std::sqrt(2 * pull * height / world.units().perMeter)));
  return true;
}

bool Walker::grounded() const { return *this && physics::isGrounded(*live()->walking); }

}  // namespace butai
