#include "rig/pose/pose.hpp"

#include <algorithm>
#include <limits>
#include <tuple>
#include <utility>

#include "butai/core/internal/scramble.hpp"

namespace butai::rig {
namespace {

/// Lists the places 0, 1, 2... in the order that a key gives them.
void listOrder(const OrderKey* key, std::span<std::uint16_t> order) {
  constexpr std::uint16_t kFree = std::numeric_limits<std::uint16_t>::max();
  std::ranges::fill(order, kFree);
  const std::span<const OrderKey::Move> moves = key != nullptr ? key->moves : std::span<const OrderKey::Move>();
  for (const OrderKey::Move& move : moves) order[move.to] = static_cast<std::uint16_t>(move.from);
  auto moved = moves.begin();
  std::uint16_t next = 0;
  for (std::uint16_t& place : order) {
    if (place != kFree) continue;
    for (; moved != moves.end() && moved->from == next; ++moved) ++next;
    place = next++;
  }
}

enum class Shown : std::uint8_t { Attachment = 1, Frame, Place };

/// One term of a sum over slots.
std::uint64_t hashOf(Shown what, std::uint64_t where, std::uint32_t value) {
  return scrambled((static_cast<std::uint64_t>(what) << 60) | (where << 32) | value);
}

std::uint64_t hashOf(const OrderKey* key) { return scrambled(reinterpret_cast<std::uintptr_t>(key)); }

template <class T>
Pooled<T> copyOf(const std::vector<T>& items, ArrayPool* pool) {
  return {items.begin(), items.end(), pool};
}

}  // namespace

Pose::Pose(const RigData& rig, const SkinSet& skinSet, ArrayPool* pool)
    : values(copyOf(rig.setupValues, pool)),
      attachments(copyOf(skinSet.setupAttachments, pool)),
      deforms(rig.deformSizes.size(), pool),
      mixedDeforms(pool),
      frames_(rig.compiled->sizes.keysSequences ? rig.slots.size() : 0, kNone, pool),
      order_(pool) {}

void Pose::copyFrom(const Pose& other) {
  values = other.values;
  attachments = other.attachments;
  deforms = other.deforms;
  frames_ = other.frames_;
  orderKey_ = other.orderKey_;
  orderListed_ = other.orderListed_;
  orderEdited_ = other.orderEdited_;
  if (orderListed_) order_ = other.order_;
}

void Pose::reserveOrder(const RigData& rig) {
  if (rig.compiled->sizes.keysDrawOrder) order_.reserve(rig.slots.size());
}

void Pose::resetBones(const RigData& rig) { std::copy_n(rig.setupValues.begin(), rig.firstSlotValue, values.begin()); }

void Pose::resetSlots(const RigData& rig, const SkinSet& skinSet) {
  std::copy(rig.setupValues.begin() + rig.firstSlotValue, rig.setupValues.end(), values.begin() + rig.firstSlotValue);
  std::ranges::copy(skinSet.setupAttachments, attachments.begin());
  std::ranges::fill(deforms, Deform{});
  std::ranges::fill(frames_, std::int16_t{kNone});
  setOrder(nullptr);
  markAllColors();
  slotsChanged = true;
}

void Pose::change(const RigData& rig, std::size_t slot, std::int32_t attachment) {
  const std::int32_t old = std::exchange(attachments[slot], attachment);
  swaps += hashOf(Shown::Attachment, slot, attachment) - hashOf(Shown::Attachment, slot, old);
  if (!frames_.empty()) setFrame(slot, kNone);
  const std::int32_t deform = rig.slots[slot].deform;
  if (deform == kNone) return;
  const bool keeps = rig.rules.linkedMeshesKeepDeform && old != kNone && attachment != kNone &&
                     rig.attachments[old].timelineSource == rig.attachments[attachment].timelineSource;
  if (!keeps) deforms[deform] = {};
}

void Pose::setFrame(std::size_t slot, std::int32_t frame) {
  const auto stored =
      static_cast<std::int16_t>(std::min<std::int32_t>(frame, std::numeric_limits<std::int16_t>::max()));
  const std::int16_t old = std::exchange(frames_[slot], stored);
  if (old != stored) swaps += hashOf(Shown::Frame, slot, stored) - hashOf(Shown::Frame, slot, old);
}

std::uint64_t Pose::hashOfSlots(const RigData& rig) {
  std::uint64_t hash = 0;
  const auto add = [&hash](Shown what, const auto& items) {
    for (std::size_t i = 0; i < items.size(); ++i) hash += hashOf(what, i, items[i]);
  };
  add(Shown::Attachment, attachments);
  add(Shown::Frame, frames_);
  if (orderEdited_) add(Shown::Place, order(rig));
  return hash + hashOf(orderKey_);
}

void Pose::setOrder(const OrderKey* key) {
  if (key != nullptr && key->moves.empty()) key = nullptr;
  if (key == orderKey_ && !orderEdited_) return;
  swaps += hashOf(key) - hashOf(orderKey_);
  slotsChanged = slotsChanged || orderEdited_;
  orderKey_ = key;
  orderListed_ = orderEdited_ = false;
}

std::span<const std::uint16_t> Pose::order(const RigData& rig) {
  if (orderKey_ == nullptr && !orderEdited_) return {};
  if (!orderListed_) {
    order_.resize(rig.slots.size());
    listOrder(orderKey_, order_);
    orderListed_ = true;
  }
  return order_;
}

void Pose::orderFolder(const RigData& rig, std::span<const std::uint16_t> folder, const OrderKey* key,
                       std::vector<std::uint16_t>& scratch) {
  orderEdited_ = slotsChanged = true;
  std::ignore = order(rig);
  scratch.assign(rig.slots.size() + folder.size(), 0);
  const std::span<std::uint16_t> inFolder = std::span(scratch).first(rig.slots.size());
  const std::span<std::uint16_t> keyed = std::span(scratch).last(folder.size());
  for (const std::uint16_t slot : folder) inFolder[slot] = 1;
  listOrder(key, keyed);
  auto next = keyed.begin();
  for (std::uint16_t& slot : order_) {
    if (inFolder[slot] != 0) slot = folder[*next++];
  }
}

}  // namespace butai::rig
