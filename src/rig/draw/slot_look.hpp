#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <optional>

#include <hwy/base.h>

#include "rig/kernels/kernels.hpp"
#include "rig/pose/puppet_state.hpp"

/// The colours and texture coordinates of what a slot shows.
namespace butai::rig {

inline constexpr auto kBlackWord = std::bit_cast<std::uint32_t>(Rgba8{0, 0, 0, 255});

/// Null if the game has laid nothing over any slot.
[[nodiscard]] inline const SlotOverride* slotOverridesOf(const PuppetState& puppet) {
  return puppet.slotsOverridden ? puppet.extras->slotOverrides.data() : nullptr;
}

/// The picture that is drawn in the place of a slot's attachment, or null.
[[nodiscard]] inline const Frame* looseFrameOf(const SlotOverride* overrides, const Pose& pose, std::size_t slot) {
  return overrides != nullptr ? overrides[slot].looseFrame(pose.attachments[slot]) : nullptr;
}

/// The game's picture for the attachment that a slot shows, or null.
[[nodiscard]] inline const Frame* replacedFrameOf(const SlotOverride* overrides, const Pose& pose, std::size_t slot) {
  return overrides != nullptr ? overrides[slot].replacedFrame(pose.attachments[slot]) : nullptr;
}

/// The picture of the region or mesh that a slot shows.
[[nodiscard]] inline const Frame& shownFrameOf(const RigData& rig, const SlotOverride* overrides, const Pose& pose,
                                               std::size_t slot) {
  const Frame* const replaced = replacedFrameOf(overrides, pose, slot);
  return replaced != nullptr ? *replaced : rig.frameOf(rig.attachments[pose.attachments[slot]], pose.frameOf(slot));
}

[[nodiscard]] inline Color keyedColor(const Pose& pose, std::size_t at) {
  Color color;
  std::memcpy(static_cast<void*>(&color), &pose.values[at], sizeof color);
  return color;
}

/// An Rgba8, or nothing if the alpha is 0. Inlined, since the result would be stored in pieces and loaded whole.
/// `attachment` is kNone for a loose image.
[[nodiscard]] HWY_INLINE std::optional<std::uint32_t> slotColor(const PuppetState& puppet, const Pose& pose,
                                                                std::uint32_t slot, std::int32_t attachment) {
  static constexpr Color kWhite;
  const RigData& rig = *puppet.data;
  const SlotOverride* const overrides = slotOverridesOf(puppet);
  const Color color = keyedColor(pose, rig.slots[slot].colorValue) * puppet.color *
                      *(attachment != kNone ? &rig.attachments[attachment].color : &kWhite) *
                      *(overrides != nullptr ? &overrides[slot].tint : &kWhite);
  const auto bytes = std::bit_cast<std::uint32_t>(color.bytes());
  return color.a > 0 ? std::optional(bytes) : std::nullopt;
}

/// An opaque Rgba8, which is black for a slot with no dark colour.
[[nodiscard]] inline std::uint32_t slotDark(const RigData& rig, const Pose& pose, std::uint32_t slot) {
  const std::int32_t at = rig.slots[slot].darkValue;
  return at == kNone ? kBlackWord : std::bit_cast<std::uint32_t>(keyedColor(pose, at).bytes()) | kBlackWord;
}

/// Writes whole blocks. `shape` is null for a region.
inline void mapUvs(const Kernels& kernels, const Frame& frame, const Shape* shape, float* uvs) {
  const Affine to = frame.toUv;
  if (shape == nullptr) {
    // The corners from the bottom left, clockwise.
    const std::array corners = {to.x + to.b,        to.y + to.d,       to.x, to.y, to.x + to.a, to.y + to.c,
                                to.x + to.a + to.b, to.y + to.c + to.d};
    std::ranges::copy(corners, uvs);
    return;
  }
  const std::array<float, kWorldFloats> matrix = {to.a, to.d, to.c, to.b, to.x, to.y};
  kernels.transform({reinterpret_cast<const float*>(shape->uvs.data()), 2 * shape->uvs.size()}, matrix.data(), uvs);
}

}  // namespace butai::rig
