#include "rig/draw/slot_colors.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "butai/core/internal/scramble.hpp"
#include "rig/draw/slot_look.hpp"

namespace butai::rig {
namespace {

std::size_t firstDarkValueOf(const RigData& rig) { return rig.firstSlotValue + (rig.slots.size() * kQuad); }

}  // namespace

void SlotColors::makeRoom(const RigData& rig) {
  const std::size_t blocks = rig.compiled->darksBefore.size() - 1, darks = rig.compiled->darksBefore.back();
  firstLight_ = static_cast<std::uint32_t>((blocks + sizeof(std::uint32_t) - 1) / sizeof(std::uint32_t));
  firstDark_ = static_cast<std::uint32_t>(firstLight_ + (blocks * kColorBlock));
  words_.assign(firstDark_ + (darks > 0 ? darks + kColorBlock : 0), 0);
}

bool SlotColors::update(const PuppetState& puppet, Pose& pose) {
  const RigData& rig = *puppet.data;
  const Compiled& compiled = *rig.compiled;
  const std::size_t slots = rig.slots.size();
  auto* const faded = reinterpret_cast<std::uint8_t*>(words_.data());
  std::uint32_t* const lights = words_.data() + firstLight_;
  const float* const values = pose.values.data();
  // Attachments with a colour of their own, and overrides, are rare enough to be done one by one.
  const SlotOverride* const overrides = slotOverridesOf(puppet);
  auto tinted = compiled.tintedSlots.begin();
  unsigned flips = 0;
  for (std::size_t block = 0, first = 0; first < slots; ++block, first += kColorBlock) {
    const bool changed = pose.changedColors.hasAnyOfEight(first);
    if (!changed && overrides == nullptr && (tinted == compiled.tintedSlots.end() || *tinted >= first + kColorBlock))
      continue;
    const std::size_t count = std::min(kColorBlock, slots - first);
    unsigned bits =
        compiled.kernels.packColors(values + rig.firstSlotValue + (first * kQuad), puppet.color, lights + first);
    const auto redo = [&](std::size_t slot) {
      const bool loose = overrides != nullptr && overrides[slot].image;
      const std::optional<std::uint32_t> color =
          slotColor(puppet, pose, static_cast<std::uint32_t>(slot), loose ? kNone : pose.attachments[slot]);
      lights[slot] = color.value_or(0);
      bits = color ? bits & ~(1U << (slot - first)) : bits | (1U << (slot - first));
    };
    for (; tinted != compiled.tintedSlots.end() && *tinted < first + count; ++tinted) redo(*tinted);
    for (std::size_t slot = first; overrides != nullptr && slot < first + count; ++slot) redo(slot);
    bits &= (1U << count) - 1;
    flips |= bits ^ std::exchange(faded[block], static_cast<std::uint8_t>(bits));
    if (const std::size_t dark = compiled.darksBefore[block]; dark != compiled.darksBefore[block + 1])
      compiled.kernels.packColors(values + firstDarkValueOf(rig) + (dark * kQuad), Color(), &words_[firstDark_ + dark]);
  }
  pose.forgetColorChanges();
  return flips != 0;
}

std::uint64_t SlotColors::hashOfFaded() const {
  std::uint64_t hash = 0;
  for (std::uint64_t word = 0; word < firstLight_; ++word) hash += scrambled(~((word << 32) | words_[word]));
  return hash;
}

std::uint32_t SlotColors::dark(const RigData& rig, std::size_t slot) const {
  const std::int32_t at = rig.slots[slot].darkValue;
  return at == kNone ? kBlackWord : words_[firstDark_ + ((at - firstDarkValueOf(rig)) / kQuad)] | kBlackWord;
}

}  // namespace butai::rig
