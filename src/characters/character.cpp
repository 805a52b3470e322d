#include "butai/scene/character.hpp"

#include <algorithm>
#include <string>

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include "butai/core/internal/text.hpp"
#include "butai/scene/canvas.hpp"
#include "characters/character_system.hpp"

namespace butai {
namespace {

/// Where the triangles of the slots after a place in the draw order begin.
std::uint32_t firstIndexAfter(const DrawList& list, std::size_t order) {
  const auto later = std::ranges::find_if(list.parts, [order](const DrawPart& part) { return part.order > order; });
  return later != list.parts.end() ? later->firstIndex : static_cast<std::uint32_t>(list.indices.size());
}

/// Draws the triangles of a list whose indices lie from `first` up to `end`.
void drawIndexRange(const Canvas& canvas, const DrawList& list, std::span<const Texture> pages, std::uint32_t first,
                    std::uint32_t end) {
  for (DrawBatch batch : list.batches) {
    const std::uint32_t last = std::min(end, batch.firstIndex + batch.indexCount);
    batch.firstIndex = std::max(first, batch.firstIndex);
    if (last <= batch.firstIndex) continue;
    batch.indexCount = last - batch.firstIndex;
    DrawList piece = list;
    piece.batches = {&batch, 1};
    canvas.renderer().drawPuppet(piece, pages, canvas.transform, canvas.tint);
  }
}

}  // namespace

Character::Character(Scene& scene, const AssetArg<TexturedRig>& rig)
    : SkeletalNode(scene, &puppet_),
      system_(&scene.system<CharacterSystem>()),
      asset_(rig.get(scene.assets())),
      shared_(system_->sharedFor(asset_.share())),
      puppet_(shared_->textured->rig),
      version_(asset_.version()) {
  puppet_.setYDown(true);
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
  const std::shared_ptr<Shared> before = std::exchange(shared_, system_->sharedFor(asset_.share()));
  if (before == shared_) return;
  puppet_.setRig(shared_->textured->rig);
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
  const Slot followed = puppet_.slot(slot);
  const Bone bone = followed.bone();
  // A bone's own y is up, and a node's is down.
  holder.setLocalTransform(Affine3::from(bone.world() * Affine{.d = -1}));
  holder.setOpacity(followed.color().a * followed.tint().a * puppet_.color().a);
  return bone.active();
}

void Character::setRootMotion(const std::optional<RootMotion>& motion) {
  puppet_.setRootMotion(motion);
  movesWithRoot_ = motion.has_value();
}

void Character::teleport(Vec2 position) {
  setPosition(position);
  lastWorld_.reset();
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

bool Character::mayBeSeen(const Canvas& canvas) const {
  // Most characters that are drawn have their origin on the screen, which is much quicker to tell.
  const Vec4 origin = canvas.renderer().settings().viewProjection * Vec4(canvas.transform.origin, 1);
  if (std::abs(origin.x) <= origin.w && std::abs(origin.y) <= origin.w) return true;
  return puppet_.looseBounds().overlaps(canvas.visibleArea());
}

void Character::draw(Canvas& canvas) {
  wasDrawn_ = mayBeSeen(canvas);
  if (!slotHolders().empty()) return drawWithHolders(canvas);
  if (!wasDrawn_) return;
  cache_.vertexRoom = shared_->vertexRoom;
  cache_.indexRoom = shared_->indexRoom;
  cache_.upcoming = system_ != nullptr ? system_->positionsAfter(*this) : std::span<const Vec2>();
  canvas.renderer().drawPuppet(puppet_.drawList(), shared_->textured->pages, canvas.transform, canvas.tint, &cache_);
  shared_->vertexRoom = cache_.vertexRoom;
  shared_->indexRoom = cache_.indexRoom;
}

void Character::drawWithHolders(Canvas& canvas) {
  const auto orderOf = [this](const SlotHolder& holder) {
    return holder.slot ? puppet_.slot(*holder.slot).order() : 0;
  };
  std::ranges::sort(slotHolders(), {}, orderOf);
  // What the slots hold may reach onto the screen from a character that is off it.
  const DrawList list = wasDrawn_ ? puppet_.drawList() : DrawList{};
  const std::span<const Texture> pages = shared_->textured->pages;
  std::uint32_t drawn = 0;
  for (const SlotHolder& holder : slotHolders()) {
    if (holder.node->parent() != this) continue;
    const std::uint32_t end = firstIndexAfter(list, orderOf(holder));
    drawIndexRange(canvas, list, pages, std::exchange(drawn, end), end);
    canvas.drawChild(*holder.node);
  }
  drawIndexRange(canvas, list, pages, drawn, static_cast<std::uint32_t>(list.indices.size()));
}

}  // namespace butai
