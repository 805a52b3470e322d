// Draws a Character, skinned by the device or by the processor, with what its slots hold between its parts.

#include <algorithm>
#include <cmath>
#include <optional>
#include <tuple>
#include <utility>

#include "butai/gfx/internal/packed_puppet.hpp"
#include "butai/gfx/internal/resources.hpp"
#include "butai/rig/internal/packed_pose.hpp"
#include "butai/scene/canvas.hpp"
#include "butai/scene/character.hpp"
#include "characters/character_system.hpp"

namespace butai {
namespace {

/// Where the triangles of the slots after a place in the draw order begin.
std::uint32_t firstIndexAfter(const DrawList& list, std::size_t order) {
  const auto later = std::ranges::find_if(list.parts, [order](const DrawPart& part) { return part.order > order; });
  return later != list.parts.end() ? later->firstIndex : static_cast<std::uint32_t>(list.indices.size());
}

bool lacksPage(const DrawList& list, std::span<const Texture> pages) {
  return std::ranges::any_of(list.batches,
                             [pages](const DrawBatch& batch) { return gfx::findPage(pages, batch.page) == nullptr; });
}

/// Draws the triangles of a list whose indices lie from `first` up to `end`, and whose pages are known.
void drawIndexRange(const Canvas& canvas, const DrawList& list, std::span<const Texture> pages, std::uint32_t first,
                    std::uint32_t end) {
  for (DrawBatch batch : list.batches) {
    const std::uint32_t last = std::min(end, batch.firstIndex + batch.indexCount);
    batch.firstIndex = std::max(first, batch.firstIndex);
    if (last <= batch.firstIndex || gfx::findPage(pages, batch.page) == nullptr) continue;
    batch.indexCount = last - batch.firstIndex;
    DrawList piece = list;
    piece.batches = {&batch, 1};
    canvas.renderer().drawPuppet(piece, pages, canvas.transform, canvas.tint);
  }
}

/// Follows a slot if that is not done yet, which packs the pose anew. No slot lies behind all.
rig::FollowedSlot followedSlot(Puppet& puppet, std::optional<std::size_t> slot) {
  for (int tries = 0; slot && tries < 3; ++tries) {
    if (const rig::FollowedSlot* followed = rig::Packing::follow(puppet, *slot)) return *followed;
    std::ignore = rig::Packing::poseOf(puppet);
  }
  return {};
}

}  // namespace

bool Character::mayBeSeen(const Canvas& canvas) const {
  // Most characters that are drawn have their origin on the screen, which is much quicker to tell.
  const Vec4 origin = canvas.renderer().settings().viewProjection * Vec4(canvas.transform.origin, 1);
  if (std::abs(origin.x) <= origin.w && std::abs(origin.y) <= origin.w) return true;
  return puppet_.looseBounds().overlaps(canvas.visibleArea());
}

void Character::warnOfUnknownPage() const {
  if (std::exchange(shared_->warnedOfPage, true)) return;
  scene().warn({.code = ErrorCode::InvalidArgument,
                .file = std::string(rig().path()),
                .cause = "a slot's image has a page that the character does not know, and is not drawn",
                .remedy = "call Character::setSlotImage, or make the LooseImage with Character::addImage"});
}

void Character::draw(Canvas& canvas) {
  if (shared_->images) shared_->pages = shared_->images->pagesToDraw(canvas);
  const bool onDevice = canvas.renderer().skinning() == gfx::Skinning::Device;
  if (std::exchange(skinsOnDevice_, onDevice) != onDevice) rig::Packing::setEnabled(puppet_, onDevice);
  wasDrawn_ = mayBeSeen(canvas);
  if (!wasDrawn_ || !onDevice || !drawPacked(canvas)) drawTriangles(canvas);
}

template <class OrderOf, class DrawThrough>
void Character::drawHolders(Canvas& canvas, const OrderOf& orderOf, const DrawThrough& drawThrough) {
  if (slotHolders().size() > 1) std::ranges::sort(slotHolders(), {}, orderOf);
  for (const SlotHolder& holder : slotHolders()) {
    if (holder.node->parent() != this) continue;
    drawThrough(holder);
    canvas.drawChild(*holder.node);
  }
}

bool Character::drawPacked(Canvas& canvas) {
  if (system_ != nullptr) system_->prefetchPosesAfter(*this);
  // Following a slot changes the runs, so all must be followed before any is drawn.
  for (const SlotHolder& holder : slotHolders()) followedSlot(puppet_, holder.slot);
  const rig::PackedPose& pose = rig::Packing::poseOf(puppet_);
  if (pose.record.empty()) return false;
  gfx::PackedPuppet packed = {puppet_, pose, shared_->pages, canvas.transform, canvas.tint};
  std::size_t drawn = 0;
  const auto drawRunsUpTo = [&](std::size_t end) {
    if (end > drawn) packed.draw(canvas.renderer(), pose.runs.first(end).subspan(std::exchange(drawn, end)));
  };
  drawHolders(
      canvas,
      [this](const SlotHolder& holder) { return holder.slot ? followedSlot(puppet_, holder.slot).order + 1 : 0; },
      [&](const SlotHolder& holder) { drawRunsUpTo(followedSlot(puppet_, holder.slot).runsBehind); });
  drawRunsUpTo(pose.runs.size());
  if (packed.lacksPage) warnOfUnknownPage();
  return true;
}

void Character::drawTriangles(Canvas& canvas) {
  const std::span<const Texture> pages = shared_->pages;
  // What the slots hold may reach onto the screen from a character that is off it.
  const DrawList list = wasDrawn_ ? puppet_.drawList() : DrawList{};
  if (lacksPage(list, pages)) {
    warnOfUnknownPage();
  } else if (slotHolders().empty()) {
    if (!wasDrawn_) return;
    cache_.vertexRoom = shared_->vertexRoom;
    cache_.indexRoom = shared_->indexRoom;
    cache_.upcoming = system_ != nullptr && !skinsOnDevice_ ? system_->positionsAfter(*this) : std::span<const Vec2>();
    canvas.renderer().drawPuppet(list, pages, canvas.transform, canvas.tint, &cache_);
    shared_->vertexRoom = cache_.vertexRoom;
    shared_->indexRoom = cache_.indexRoom;
    return;
  }
  const auto orderOf = [this](const SlotHolder& holder) {
    return holder.slot ? puppet_.slot(*holder.slot).order() : 0;
  };
  std::uint32_t drawn = 0;
  drawHolders(canvas, orderOf, [&](const SlotHolder& holder) {
    const std::uint32_t end = firstIndexAfter(list, orderOf(holder));
    drawIndexRange(canvas, list, pages, std::exchange(drawn, end), end);
  });
  drawIndexRange(canvas, list, pages, drawn, static_cast<std::uint32_t>(list.indices.size()));
}

}  // namespace butai
