#include "butai/physics/physics.hpp"

#include "butai/scene/scene.hpp"
#include "butai/tiled/map.hpp"
#include "physics/world.hpp"

namespace butai {

/// Steps a scene's worlds between the nodes' two updates, so that cameras see where bodies went.
class PhysicsSystem final : public System {
 public:
  explicit PhysicsSystem(Scene& /*scene*/) {}

  void add(Physics& physics) { all_.emplace_back(physics); }

  void update(Seconds /*elapsed*/) override {
    // Handlers may add worlds, which begin in the next frame.
    for (std::size_t done = 0, count = all_.size(); done < count;) {
      if (Physics* physics = all_[done++].get()) physics->world_->update(physics->ownElapsed() * physics->timeScale());
    }
    std::erase_if(all_, [](const Ref<Physics>& physics) { return !physics; });
  }

 private:
  std::vector<Ref<Physics>> all_;
};

Physics::Physics(Scene& scene, const Options& options) : Node(scene), options_(options) {}

Physics::~Physics() = default;

void Physics::removed() { world_.reset(); }

template <class Add>
Body Physics::addTo(const Ref<Node>& node, Add add) {
  // `node->` throws for a handle that never had a node.
  if (!node->alive() || layer() == nullptr || refused_) return {};
  if (!world_) {
    const bool flat = !layer()->hasDepth();
    options_.gravity = gravity();
    options_.unitsPerMeter = options_.unitsPerMeter.value_or(flat ? 50.0F : 1.0F);
    options_.planar = options_.planar.value_or(flat);
    Result<std::unique_ptr<physics::World>> world = physics::World::create(*this, options_);
    refused_ = !world;
    if (refused_) {
      scene().warn(world.error());
      return {};
    }
    world_ = std::move(*world);
    scene().system<PhysicsSystem>().add(*this);
  }
  Result<Body> body = add(*world_);
  if (body) return *body;
  if (!node->name().empty()) body.error().place = "node \"" + std::string(node->name()) + '"';
  scene().warn(body.error());
  return {};
}

Body Physics::addDynamic(const Ref<Node>& node, const BodyOptions& options) {
  return addTo(node, [&](physics::World& world) { return world.add(node, physics::BodyKind::Dynamic, options); });
}

Body Physics::addKinematic(const Ref<Node>& node, const BodyOptions& options) {
  return addTo(node, [&](physics::World& world) { return world.add(node, physics::BodyKind::Kinematic, options); });
}

Body Physics::addStatic(const Ref<Node>& node, const BodyOptions& options) {
  return addTo(node, [&](physics::World& world) { return world.add(node, physics::BodyKind::Static, options); });
}

Body Physics::addTrigger(const Ref<Node>& node, const BodyOptions& options) {
  return addTo(node, [&](physics::World& world) { return world.add(node, physics::BodyKind::Trigger, options); });
}

Walker Physics::addWalker(const Ref<Node>& node, const WalkerOptions& options) {
  return Walker(addTo(node, [&](physics::World& world) { return world.addWalker(node, options); }));
}

std::vector<Body> Physics::addMap(const Ref<Node>& node, const std::vector<tiled::CollisionShape>& shapes,
                                  const BodyOptions& options) {
  std::vector<Body> bodies;
  bodies.reserve(shapes.size());
  BodyOptions each = options;
  for (const tiled::CollisionShape& shape : shapes) {
    each.collider = shape.closed ? Collider::polygon(shape.points) : Collider::line(shape.points);
    bodies.push_back(addStatic(node, each));
  }
  return bodies;
}

Vec3 Physics::gravity() const {
  return options_.gravity.value_or(layer() != nullptr && layer()->hasDepth() ? Vec3(0, -9.81F, 0) : Vec3(0, 980, 0));
}

void Physics::setGravity(Vec3 gravity) {
  if (!physics::isInRange(gravity) || std::exchange(options_.gravity, gravity) == gravity) return;
  if (world_) world_->setGravity(gravity);
}

std::optional<BodyHit> Physics::raycast(const Ray& ray, const RayOptions& options) const {
  return world_ ? world_->raycast(ray, options) : std::nullopt;
}

}  // namespace butai
