// A Character's points and bounding boxes in the space of its layer.

#include <algorithm>
#include <cmath>

#include "butai/rig/internal/outlines.hpp"
#include "butai/scene/character.hpp"
#include "characters/character_system.hpp"

namespace butai {
namespace {

bool showsBox(const Rig& rig, const Slot& slot) {
  const std::optional<std::size_t> shown = slot.attachment();
  return shown && rig.attachments()[*shown].kind == AttachmentKind::BoundingBox && slot.bone().active();
}

/// Puts the corners of a slot's box in its layer's space, or on the screen. False if it shows no box, or one that is
/// scaled to a point, as animators do to switch one off.
bool placeBox(const Character& character, const Slot& slot, bool onScreen, std::vector<Vec2>& corners) {
  if (!showsBox(character.rig(), slot)) return false;
  slot.vertices(corners);
  const Affine world = character.worldTransform().flat();
  for (Vec2& corner : corners) corner = onScreen ? character.localToScreen(corner) : world * corner;
  return std::ranges::any_of(corners, [&](Vec2 corner) { return corner != corners.front(); });
}

/// The slots to try: one by its name, which is kept in `named`, or else all that have boxes.
std::span<const std::size_t> slotsToTry(const Character& character, std::string_view name,
                                        std::span<const std::size_t> all, std::size_t& named) {
  if (name.empty()) return all;
  const Slot slot = character.slot(name);
  named = slot.index();
  return {&named, slot ? 1U : 0U};
}

}  // namespace

std::optional<PointPose> Character::worldPoint(NameOrIndex slot, std::string_view key) const {
  const std::optional<PointPose> point = puppet_.slot(slot).point(key);
  if (!point) return std::nullopt;
  const Affine world = worldTransform().flat() * Affine::from(point->position, point->rotation);
  return PointPose{world.position(), world.rotation()};
}

std::vector<Vec2> Character::worldBoundingBox(NameOrIndex slot) const {
  std::vector<Vec2> corners;
  if (!placeBox(*this, puppet_.slot(slot), false, corners)) corners.clear();
  return corners;
}

Slot Character::hitBoundingBox(Vec2 point) const {
  const Affine world = worldTransform().flat();
  return alive() && world.determinant() != 0 ? puppet_.hitBoundingBox(world.inverse() * point) : Slot();
}

Slot Character::hitBoundingBox(Vec2 from, Vec2 to) const {
  const Affine world = worldTransform().flat(), toLocal = world.inverse();
  return alive() && world.determinant() != 0 ? puppet_.hitBoundingBox(toLocal * from, toLocal * to) : Slot();
}

BoxOverlap Character::overlaps(const Character& other, std::string_view slot, std::string_view otherSlot) const {
  if (!alive() || !other.alive() || system_ == nullptr) return {};
  const bool onScreen = layer() != other.layer();
  auto& [corners, otherCorners] = system_->outlines;
  std::size_t named = 0, otherNamed = 0;
  const std::span<const std::size_t> otherSlots = slotsToTry(other, otherSlot, other.shared_->boxSlots, otherNamed);
  for (const std::size_t index : slotsToTry(*this, slot, shared_->boxSlots, named)) {
    const Slot own = puppet_.slot(index);
    if (!placeBox(*this, own, onScreen, corners)) continue;
    for (const std::size_t otherIndex : otherSlots) {
      if (&other == this && otherIndex == index) continue;
      const Slot theirs = other.puppet_.slot(otherIndex);
      if (placeBox(other, theirs, onScreen, otherCorners) && rig::polygonsOverlap(corners, otherCorners))
        return {own, theirs};
    }
  }
  return {};
}

}  // namespace butai
