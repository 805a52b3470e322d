#include "butai/scene/character.hpp"

#include <algorithm>
#include <string>

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include "butai/core/internal/text.hpp"
#include "butai/rig/internal/packed_pose.hpp"
#include "butai/scene/internal/skeletal_node_members.hpp"
#include "characters/character_system.hpp"

namespace butai {

template class SkeletalNode<Puppet, TrackEntry, TrackEvent>;

Character::Character(Scene& scene, const AssetArg<TexturedRig>& rig)
    : SkeletalNode(scene, &puppet_),
      system_(&scene.system<CharacterSystem>()),
      asset_(rig.get(scene.assets())),
      shared_(system_->sharedFor(asset_.share())),
      puppet_(shared_->textured->rig),
      version_(asset_.version()) {
  puppet_.setYDown(true);
  rig::Packing::setEnabled(puppet_, skinsOnDevice_);
  system_->add(*this);
}

Character::~Character() {
  if (system_ != nullptr) system_->remove(*this);
}

void Character::setRig(const AssetArg<TexturedRig>& rig) {
  if (!alive()) return;
  asset_ = rig.get(scene().assets());
  takeRig();
}

void Character::takeRig() {
  version_ = asset_.version();
  std::shared_ptr<Shared> next = system_->sharedFor(asset_.share());
  if (next->textured == shared_->textured) return;
  if (shared_->images) {
    next = CharacterSystem::unsharedFor(next->textured);
    next->images = std::move(shared_->images);
  }
  const std::shared_ptr<Shared> before = std::exchange(shared_, std::move(next));
  puppet_.setRig(shared_->textured->rig);
  if (shared_->images) shared_->images->changeRig(asset_.share());
  cache_ = {};
  applyToNewFile();
}

Result<std::size_t> Character::findAnimation(std::string_view name) const { return rig().findAnimation(name); }

TrackEntry Character::queueFadeOut(int track, Seconds duration, Seconds delay) {
  if (asset_) return puppet_.queueFadeOut(track, duration, delay);
  return deferCall(track, [=, this] { queueFadeOut(track, duration, delay); });
}

void Character::setSkins(std::span<const NameOrIndex> skins) {
  if (!asset_) {
    dropDeferred(kSkins);
    deferCall(kSkins, [this, kept = std::vector<KeptName>(skins.begin(), skins.end())] {
      setSkins(std::vector<NameOrIndex>(kept.begin(), kept.end()));
    });
    return;
  }
  puppet_.setSkins(skins);
  if (std::ranges::all_of(skins, [&](const NameOrIndex& skin) { return rig().findSkin(skin).has_value(); })) {
    puppet_.resetSlots();
  }
}

void Character::onEvent(std::string_view name, std::function<void(const TrackEvent&)> handler) {
  if (!handler) return;
  if (asset_ && std::ranges::count(rig().events(), name, &EventInfo::name) == 0) {
    std::vector<std::string_view> names;
    for (const EventInfo& event : rig().events()) names.emplace_back(event.name);
    Error unknown = unknownName("event", name, names);
    unknown.file = rig().path();
    scene().warn(unknown);
  }
  onEvent([wanted = std::string(name), call = std::move(handler)](const TrackEvent& event) {
    if (event.type == TrackEvent::Type::User && event.name == wanted) call(event);
  });
}

Ref<Node> Character::inSlot(std::string_view slot) {
  Ref<Node> holder = holderOf(slot);
  drawByHand(*holder);
  return holder;
}

bool Character::placeHolder(Node& holder, std::size_t slot) {
  const auto place = [&](bool active, const Affine& world, float alpha) {
    // A bone's own y is up, and a node's is down.
    if (active) holder.setLocalTransform(Affine3::from(world * Affine{.d = -1}));
    holder.setOpacity(alpha);
    return active;
  };
  // Asking the bone would pose all the others too.
  if (const rig::FollowedSlot* packed = rig::Packing::follow(puppet_, slot))
    return place(packed->active, packed->world, packed->alpha);
  const Slot followed = puppet_.slot(slot);
  const Bone bone = followed.bone();
  return place(bone.active(), bone.world(), followed.color().a * followed.tint().a * puppet_.color().a);
}

void Character::setRootMotion(const std::optional<RootMotion>& motion) {
  puppet_.setRootMotion(motion);
  movesWithRoot_ = motion.has_value();
}

void Character::teleport(Vec2 position) {
  setPosition(position);
  lastWorld_.reset();
}

void Character::snapshot(CharacterSnapshot& into) const {
  puppet_.snapshot(into.puppet_);
  if (shared_->images && into.images_.use_count() == 1) {
    *into.images_ = *shared_->images;
  } else {
    into.images_ = shared_->images ? std::make_shared<SlotImages>(*shared_->images) : nullptr;
  }
  into.lastWorld_ = lastWorld_;
  into.movesWithRoot_ = movesWithRoot_;
}

bool Character::restore(const CharacterSnapshot& snapshot) {
  if (!alive() || !puppet_.restore(snapshot.puppet_)) return false;
  if (snapshot.images_ || shared_->images) slotImages().takePicturesOf(snapshot.images_.get());
  lastWorld_ = snapshot.lastWorld_;
  movesWithRoot_ = snapshot.movesWithRoot_;
  placeHolders();
  return true;
}

void Character::passMotionToPhysics() {
  const Affine3 world = worldTransform();
  const std::optional<Affine3> before = std::exchange(lastWorld_, world);
  if (!before || *before == world) return;
  const Affine3 toLocal = world.inverse();
  const Vec2 moved = toLocal.direction(world.origin - before->origin);
  if (!(glm::length(moved) <= teleportDistance_)) return;
  puppet_.movePhysics(moved);
  // A flip or an about-turn mirrors the pose with its physics, and is not a swing.
  const Vec2 oldX = toLocal.direction(before->x);
  const Vec2 oldY = toLocal.direction(before->y);
  if (oldX.x > 0 && oldY.y > 0 && before->x != world.x) {
    puppet_.turnPhysics({0, 0}, glm::degrees(std::atan2(-oldX.y, oldX.x)));
  }
}

void Character::followAsset() {
  if (asset_.version() != version_) takeRig();
}

void Character::beforeUpdate() {
  followAsset();
  if (shared_->hasPhysics) passMotionToPhysics();
}

void Character::afterUpdate() {
  if (movesWithRoot_) setPosition(position3() + localTransform().direction({puppet_.rootMotion(), 0}));
  placeHolders();
}

void Character::advanceAnimations(Seconds elapsed) {
  beforeUpdate();
  puppet_.update(elapsed);
  afterUpdate();
}

bool Character::contains(Vec2 point) const {
  return puppet_.looseBounds().contains(point) && puppet_.hitTriangles(point);
}

}  // namespace butai
