#include "rig/play/geometry.hpp"

#include <bit>
#include <utility>

#include "butai/core/internal/scramble.hpp"
#include "rig/play/layout_builder.hpp"
#include "rig/play/puppet_state.hpp"

namespace butai::rig {

DrawList Geometry::list() const {
  const Layout& layout = *layout_;
  const std::size_t vertices = layout.vertexCount;
  return {std::span(positions_).first(vertices),
          std::span(layout.uvs).first(vertices),
          std::span(layout.colors).first(vertices),
          std::span(layout.darkColors).first(layout.darkColors.empty() ? 0 : vertices),
          std::span(layout.indices).first(layout.indexCount),
          layout.batches,
          layout.parts,
          log_.revision(),
          log_.changes()};
}

void Geometry::startOver() {
  if (shelf_) editLayout().truncate(0, log_);
}

void Geometry::leaveShelf() noexcept {
  if (!shelf_) return;
  std::exchange(shelf_, nullptr)->leave(*std::exchange(layout_, &LayoutShelf::none()));
  missedKey_.reset();
  keepsOwnLayout_ = false;
  privateChanges_ = 0;
  log_.touch();
}

Layout& Geometry::editLayout() {
  Layout& own = shelf_->tradeForPrivate(*layout_);
  layout_ = &own;
  return own;
}

std::uint64_t Geometry::keyFor(PuppetState& puppet) {
  if (keepsOwnLayout_ || !puppet.isPlain()) return 0;
  Pose& pose = puppet.animated;
  // Colours in mid-fade would match no other puppet's.
  if (pose.colorsChanged && layout_ != &LayoutShelf::none()) return 0;
  if (privateChanges_ > 0) {
    --privateChanges_;
    return 0;
  }
  if (layout_->key != 0 && !pose.slotsChanged) return layout_->key + pose.swaps;
  std::uint64_t tint = 0;
  for (const std::uint64_t half : std::bit_cast<std::array<std::uint64_t, 2>>(puppet.color))
    tint = scrambled(tint ^ half);
  return pose.hashOfSlots(*puppet.data) + tint;
}

bool Geometry::adoptListed(PuppetState& puppet) {
  Pose& pose = puppet.shown();
  if (!shelf_) {
    growTo(positions_, roomFor(puppet.outfit->drawSizes.vertices));
    puppet.outfit->layouts->join();
    shelf_ = puppet.outfit->layouts;
    pose.slotsChanged = true;
  }
  if (missedKey_ || !pose.needsLayout()) return false;
  const std::uint64_t key = keyFor(puppet);
  log_.open(layout_->vertexCount, layout_->indexCount);
  const Layout* const listed = key != 0 ? shelf_->tradeForListed(*layout_, key, log_) : nullptr;
  if (listed == nullptr) {
    missedKey_ = key;
    return false;
  }
  layout_ = listed;
  growTo(positions_, roomFor(listed->vertexCount));
  log_.close(listed->vertexCount);
  pose.takeLayoutNeed();
  pose.forgetColorChanges();
  return true;
}

void Geometry::findBones(PuppetState& puppet) {
  if (!adoptListed(puppet)) editLayout().findBones(*puppet.data, puppet.animated, puppet.program->needs);
}

bool Geometry::revise(const Lane& lane, Workspace& workspace) {
  PuppetState& puppet = *lane.puppet;
  const bool bonesJustFound = missedKey_.has_value();
  if (adoptListed(puppet)) return true;
  const std::uint64_t key = std::exchange(missedKey_, std::nullopt).value_or(0);
  Layout& layout = editLayout();
  Pose& pose = puppet.shown();
  const bool slotsChanged = pose.takeLayoutNeed();
  if (slotsChanged && !bonesJustFound) layout.bonesKnown = false;

  const DrawTarget target = {layout, positions_, log_};
  log_.open(layout.vertexCount, layout.indexCount);
  const bool recolored = !slotsChanged && !layout.followsPose && recolor(target, lane, workspace);
  const bool placed = !recolored && layOut(target, lane, workspace);
  log_.close(layout.vertexCount);
  constexpr std::uint8_t kChangesAfterColors = 2;
  if (pose.colorsChanged && key == 0) privateChanges_ = kChangesAfterColors;
  pose.forgetColorChanges();

  keepsOwnLayout_ = keepsOwnLayout_ || layout.followsPose;
  if (key != 0 && !layout.followsPose) {
    const Needs& needs = puppet.program->needs;
    if (needs.allowsDrafts && !layout.bonesKnown) layout.findBones(*puppet.data, pose, needs);
    shelf_->list(layout, key);
  }
  return !placed;
}

}  // namespace butai::rig
