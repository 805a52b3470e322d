#include "physics/contacts.hpp"

namespace butai::physics {

JPH::ValidateResult ContactTracker::OnContactValidate(const JPH::Body& a, const JPH::Body& b, JPH::RVec3Arg /*base*/,
                                                      const JPH::CollideShapeResult& /*result*/) {
  return BodyState::of(a.GetUserData()).meets(BodyState::of(b.GetUserData()))
             ? JPH::ValidateResult::AcceptAllContactsForThisBodyPair
             : JPH::ValidateResult::RejectAllContactsForThisBodyPair;
}

void ContactTracker::OnContactAdded(const JPH::Body& a, const JPH::Body& b, const JPH::ContactManifold& manifold,
                                    JPH::ContactSettings& /*settings*/) {
  const JPH::Vec3 point = manifold.GetWorldSpaceContactPointOn1(0);
  const auto velocityOf = [&](const JPH::Body& body) {
    const BodyState& state = BodyState::of(body.GetUserData());
    return state.walking ? state.walking->actual : body.GetPointVelocity(point);
  };
  const float speed = (velocityOf(a) - velocityOf(b)).Dot(manifold.mWorldSpaceNormal);
  note(BodyState::of(a.GetUserData()), BodyState::of(b.GetUserData()), point, -manifold.mWorldSpaceNormal, speed);
}

void ContactTracker::note(BodyState& a, BodyState& b, JPH::Vec3Arg point, JPH::Vec3Arg normal, float speed) {
  noteSide(a, b, point, normal, speed);
  noteSide(b, a, point, -normal, speed);
}

void ContactTracker::noteSide(BodyState& self, BodyState& other, JPH::Vec3Arg point, JPH::Vec3Arg normal, float speed) {
  const auto [entry, added] = sides_.try_emplace({self.serial, other.serial});
  Side& side = entry->second;
  side.touching = true;
  if (!added) return;
  Vec3 place = units_.units(point);
  if (units_.planar) place.z = 0;
  side = {self.shared_from_this(),
          other.shared_from_this(),
          {other.handle(), place, fromJolt(normal), std::max(speed, 0.0F) * units_.perMeter}};
  events_.push_back({side.self, side.contact, true});
}

void ContactTracker::beginStep() {
  // Jolt says nothing of two bodies that are both at rest.
  for (auto& [key, side] : sides_) side.touching = !side.self->body->IsActive() && !side.other->body->IsActive();
}

ContactTracker::Sides::iterator ContactTracker::end(Sides::iterator side) {
  events_.push_back({side->second.self, side->second.contact, false});
  return sides_.erase(side);
}

void ContactTracker::endStep() {
  for (auto side = sides_.begin(); side != sides_.end();) side = side->second.touching ? std::next(side) : end(side);
}

void ContactTracker::forget(const BodyState& body) {
  auto side = sides_.lower_bound({body.serial, 0});
  while (side != sides_.end() && side->first.first == body.serial) {
    end(sides_.find({side->first.second, body.serial}));
    side = sides_.erase(side);
  }
}

std::vector<Body> ContactTracker::around(const BodyState& body) const {
  std::vector<Body> others;
  const auto last = sides_.lower_bound({body.serial + 1, 0});
  for (auto side = sides_.lower_bound({body.serial, 0}); side != last; ++side) {
    if (side->second.other->alive()) others.push_back(side->second.contact.other);
  }
  return others;
}

void ContactTracker::deliver() {
  for (const Event& event : std::exchange(events_, {})) {
    const BodyState::Handlers handlers = event.enters ? event.self->enterHandlers : event.self->exitHandlers;
    for (const auto& handler : handlers) {
      if (event.self->alive()) (*handler)(event.contact);
    }
  }
}

}  // namespace butai::physics
