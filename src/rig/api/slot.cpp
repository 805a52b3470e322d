#include <algorithm>
#include <utility>

#include "butai/core/internal/text.hpp"
#include "butai/rig/parts.hpp"
#include "rig/data/trigonometry.hpp"
#include "rig/pose/frame.hpp"

namespace butai {
namespace {

/// What the worn skins have under a key. A key that only other skins know is no misuse, and gives kNone.
std::optional<std::int32_t> attachmentUnder(const rig::PuppetState& puppet, std::uint32_t slot, std::string_view key) {
  const rig::RigData& data = *puppet.data;
  if (const std::int32_t placeholder = data.placeholderNames.find(key, slot); placeholder != rig::kNone) {
    return puppet.skinSet->resolved[placeholder];
  }
  std::vector<std::string_view> keys;
  for (const rig::Placeholder& placeholder : data.placeholders) {
    if (placeholder.slot == slot) keys.emplace_back(placeholder.key);
  }
  Error error = unknownName("attachment", key, keys);
  error.place = "slot \"" + data.slotInfos[slot].name + '"';
  puppet.reportMisuse(std::move(error));
  return std::nullopt;
}

const rig::SlotOverride& overrideOf(const Slot& slot) {
  static const rig::SlotOverride kNothing;
  const rig::PuppetState* puppet = rig::PuppetState::ownerOf(slot);
  return puppet != nullptr && puppet->extras && !puppet->extras->slotOverrides.empty()
             ? puppet->extras->slotOverrides[puppet->indexOf(slot)]
             : kNothing;
}

rig::SlotOverride& editOverride(rig::PuppetState& puppet, std::size_t slot) {
  puppet.editSlots([](rig::Pose& pose) {
    pose.slotsChanged = true;
    pose.markAllColors();
  });
  puppet.ensureExtras().slotOverrides.resize(puppet.data->slots.size());
  puppet.slotsOverridden = true;
  return puppet.extras->slotOverrides[slot];
}

}  // namespace

Slot::operator bool() const { return rig::PuppetState::ownerOf(*this) != nullptr; }

std::size_t Slot::index() const {
  const rig::PuppetState* puppet = rig::PuppetState::ownerOf(*this);
  return puppet != nullptr ? puppet->indexOf(*this) : 0;
}

Bone Slot::bone() const {
  rig::PuppetState* puppet = rig::PuppetState::ownerOf(*this);
  return puppet != nullptr ? puppet->partHandle<Bone>(puppet->data->slots[puppet->indexOf(*this)].bone) : Bone();
}

std::size_t Slot::order() const {
  rig::PuppetState* puppet = rig::PuppetState::ownerOf(*this);
  if (puppet == nullptr) return 0;
  const std::span<const std::uint16_t> order = puppet->shown().order(*puppet->data);
  const std::uint32_t slot = puppet->indexOf(*this);
  return order.empty() ? slot : static_cast<std::size_t>(std::ranges::find(order, slot) - order.begin());
}

std::optional<std::size_t> Slot::attachment() const {
  rig::PuppetState* puppet = rig::PuppetState::ownerOf(*this);
  if (puppet == nullptr) return std::nullopt;
  const std::int32_t shown = puppet->shown().attachments[puppet->indexOf(*this)];
  return shown != rig::kNone ? std::optional<std::size_t>(shown) : std::nullopt;
}

const Slot& Slot::setAttachment(std::string_view key) const {
  rig::PuppetState* puppet = rig::PuppetState::ownerOf(*this);
  if (puppet == nullptr) return *this;
  const std::uint32_t slot = puppet->indexOf(*this);
  if (const std::optional<std::int32_t> attachment = key.empty() ? rig::kNone : attachmentUnder(*puppet, slot, key)) {
    puppet->editSlots([&](rig::Pose& pose) { pose.show(*puppet->data, slot, *attachment); });
  }
  return *this;
}

Color Slot::color() const {
  const rig::PuppetState* puppet = rig::PuppetState::ownerOf(*this);
  if (puppet == nullptr) return {};
  const float* channels = &puppet->animated.values[puppet->data->slots[puppet->indexOf(*this)].colorValue];
  return {channels[0], channels[1], channels[2], channels[3]};
}

const Slot& Slot::setColor(Color color) const {
  rig::PuppetState* puppet = rig::PuppetState::ownerOf(*this);
  if (puppet == nullptr || !puppet->accepts("a colour", {color.r, color.g, color.b, color.a})) return *this;
  puppet->editSlots([&](rig::Pose& pose) {
    std::ranges::copy(std::array{color.r, color.g, color.b, color.a},
                      &pose.values[puppet->data->slots[puppet->indexOf(*this)].colorValue]);
    pose.markAllColors();
  });
  return *this;
}

Color Slot::tint() const { return overrideOf(*this).tint; }

const Slot& Slot::setTint(Color tint) const {
  rig::PuppetState* puppet = rig::PuppetState::ownerOf(*this);
  if (puppet != nullptr && puppet->accepts("a tint", {tint.r, tint.g, tint.b, tint.a}))
    editOverride(*puppet, puppet->indexOf(*this)).tint = tint;
  return *this;
}

bool Slot::visible() const { return *this && overrideOf(*this).visible; }

const Slot& Slot::setVisible(bool visible) const {
  if (rig::PuppetState* puppet = rig::PuppetState::ownerOf(*this))
    editOverride(*puppet, puppet->indexOf(*this)).visible = visible;
  return *this;
}

const Slot& Slot::setImage(const std::optional<LooseImage>& image) const {
  rig::PuppetState* puppet = rig::PuppetState::ownerOf(*this);
  if (puppet == nullptr) return *this;
  if (image) {
    const Affine& at = image->placement;
    const Rect& uv = image->uv;
    if (!puppet->accepts("an image's place", {image->size.x, image->size.y, at.a, at.b, at.c, at.d, at.x, at.y, uv.x,
                                              uv.y, uv.width, uv.height})) {
      return *this;
    }
  }
  editOverride(*puppet, puppet->indexOf(*this)).image = image ? std::optional(rig::frameOfImage(*image)) : std::nullopt;
  if (puppet->geometry) puppet->geometry->invalidate();
  return *this;
}

const Slot& Slot::replaceImage(const std::optional<ReplacementImage>& image, std::string_view key) const {
  rig::PuppetState* puppet = rig::PuppetState::ownerOf(*this);
  if (puppet == nullptr) return *this;
  const std::uint32_t slot = puppet->indexOf(*this);
  if (image) {
    const Affine& at = image->placement;
    const Vec2 size = image->size.value_or(image->pixels);
    if (!puppet->accepts("an image's place", {size.x, size.y, at.a, at.b, at.c, at.d, at.x, at.y})) return *this;
    if (!key.empty() && !attachmentUnder(*puppet, slot, key)) return *this;
  }
  rig::SlotOverride& laid = editOverride(*puppet, slot);
  std::erase_if(laid.replacements, [key](const auto& each) { return each.key == key; });
  if (image) laid.replacements.push_back({std::string(key), *image});
  laid.fitReplacements(*puppet->data, slot);
  if (puppet->geometry) puppet->geometry->invalidate();
  return *this;
}

std::optional<PointPose> Slot::point(std::string_view key) const {
  rig::PuppetState* puppet = rig::PuppetState::ownerOf(*this);
  if (puppet == nullptr) return std::nullopt;
  rig::ensurePosed(*puppet);
  const std::uint32_t slot = puppet->indexOf(*this);
  const std::int32_t index =
      key.empty() ? puppet->shown().attachments[slot] : attachmentUnder(*puppet, slot, key).value_or(rig::kNone);
  if (index == rig::kNone || puppet->data->attachments[index].kind != AttachmentKind::Point) return std::nullopt;
  const PointPose& local = puppet->data->attachments[index].point;
  const Affine world =
      puppet->worldOf(puppet->data->slots[slot].bone) * rig::portableAffine(local.position, local.rotation);
  return PointPose{world.position(), rig::portableRotation(world)};
}

std::vector<Vec2> Slot::vertices() const {
  std::vector<Vec2> all;
  vertices(all);
  return all;
}

void Slot::vertices(std::vector<Vec2>& out) const {
  out.clear();
  if (rig::PuppetState* puppet = rig::PuppetState::ownerOf(*this)) {
    out.resize(rig::placeAttachment(rig::ownLane(*puppet), puppet->indexOf(*this), out).size());
  }
}

}  // namespace butai
