#pragma once

#include <map>

#include "physics/body_state.hpp"
// After jolt.hpp.
#include <Jolt/Physics/Collision/ContactListener.h>

namespace butai::physics {

/// Knows which bodies touch. Jolt's own notices will not do for a game: they come in the middle of a step, for each
/// piece of a shape, and end when a body falls asleep.
class ContactTracker final : public JPH::ContactListener {
 public:
  explicit ContactTracker(const Units& units) : units_(units) {}

  void beginStep();
  /// Says that two bodies touch in this step. In metres; `normal` is toward `a`.
  void note(BodyState& a, BodyState& b, JPH::Vec3Arg point, JPH::Vec3Arg normal, float speed);
  void endStep();
  /// Ends the touches of a body that is being removed.
  void forget(const BodyState& body);

  [[nodiscard]] std::vector<Body> around(const BodyState& body) const;
  /// Calls the handlers for what has happened so far.
  void deliver();

  JPH::ValidateResult OnContactValidate(const JPH::Body& a, const JPH::Body& b, JPH::RVec3Arg base,
                                        const JPH::CollideShapeResult& result) override;
  void OnContactAdded(const JPH::Body& a, const JPH::Body& b, const JPH::ContactManifold& manifold,
                      JPH::ContactSettings& settings) override;
  void OnContactPersisted(const JPH::Body& a, const JPH::Body& b, const JPH::ContactManifold& manifold,
                          JPH::ContactSettings& settings) override {
    OnContactAdded(a, b, manifold, settings);
  }

 private:
  /// One body's side of a touch. Each touch has two.
  struct Side {
    std::shared_ptr<BodyState> self;
    std::shared_ptr<BodyState> other;
    Contact contact;
    bool touching = true;
  };
  struct Event {
    std::shared_ptr<BodyState> self;
    Contact contact;
    bool enters;
  };
  using Sides = std::map<std::pair<std::uint64_t, std::uint64_t>, Side>;

  void noteSide(BodyState& self, BodyState& other, JPH::Vec3Arg point, JPH::Vec3Arg normal, float speed);
  Sides::iterator end(Sides::iterator side);

  Units units_;
  Sides sides_;  ///< By the serial numbers of `self` and `other`.
  std::vector<Event> events_;
};

}  // namespace butai::physics
