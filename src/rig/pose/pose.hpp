#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "rig/compile/compiled.hpp"

namespace butai::rig {

/// A slot's vertex offsets, as a point between two lists. Those are a clip's keys until something mixes them.
struct Deform {
  const float* from = nullptr;  ///< Null if there is no deform.
  const float* to = nullptr;
  float progress = 0;
};

/// Finds a timeline's deform from the key numbers and the progress that sampling has found.
struct DeformLookup {
  explicit DeformLookup(const PlainDeform& deform)
      : offsets(deform.offsets.data() + 1), key(deform.timeline.keyLookup), progress(deform.timeline.progressLookup) {}

  [[nodiscard]] Deform deformAt(const float* lookups) const {
    const float* const* pair = offsets + static_cast<std::ptrdiff_t>(lookups[key]);
    return {pair[0], pair[1], lookups[progress]};
  }

  const float* const* offsets;
  std::size_t key, progress;
};

/// Where the values of bones and constraints, and the deforms, are written: a pose's own arrays, or a SingleClipPose.
struct Destination {
  float* values;
  Deform* deforms;
};

/// Everything that animations write.
struct Pose {
  Pose(const RigData& rig, const SkinSet& skinSet, ArrayPool* pool);

  /// Takes another's content without allocating. Deforms go on pointing into it.
  void copyFrom(const Pose& other);

  /// Makes room for a draw order, so that a key met later does not allocate.
  void reserveOrder(const RigData& rig);

  void resetBones(const RigData& rig);
  void resetSlots(const RigData& rig, const SkinSet& skinSet);

  void show(const RigData& rig, std::size_t slot, std::int32_t attachment) {
    if (attachments[slot] != attachment) change(rig, slot, attachment);
  }
  [[nodiscard]] std::int32_t frameOf(std::size_t slot) const { return frames_.empty() ? kNone : frames_[slot]; }
  void setFrame(std::size_t slot, std::int32_t frame);
  [[nodiscard]] bool showsSamePictures(const Pose& other) const {
    return attachments == other.attachments && frames_ == other.frames_ && orderKey_ == other.orderKey_;
  }

  /// Null gives the setup order.
  void setOrder(const OrderKey* key);
  /// Reorders some slots among the places that they now have.
  void orderFolder(const RigData& rig, std::span<const std::uint16_t> folder, const OrderKey* key,
                   std::vector<std::uint16_t>& scratch);
  /// The slots from back to front; empty for the setup order.
  [[nodiscard]] std::span<const std::uint16_t> order(const RigData& rig);

  /// Whether the draw list may need more than new positions and colours.
  [[nodiscard]] bool needsRebuild() const { return slotsChanged || swaps != 0; }
  [[nodiscard]] bool needsRevising() const { return needsRebuild() || colorsChanged; }
  /// As `needsRebuild`, and forgets it.
  bool takeRebuildNeed() { return (std::exchange(swaps, 0) | (std::exchange(slotsChanged, false) ? 1 : 0)) != 0; }

  /// A hash of what slots show, and in which order. Adding the `swaps` since then gives the new one, unless more has
  /// changed.
  [[nodiscard]] std::uint64_t hashOfSlots(const RigData& rig);

  void forgetColorChanges() {
    if (std::exchange(colorsChanged, false)) changedColors = {};
  }
  void markAllColors() {
    colorsChanged = true;
    changedColors = SlotSet::everything();
  }

  [[nodiscard]] Destination destination() { return {values.data(), deforms.data()}; }

  /// A hash of the changes of attachments, frames and order, in which those that undo each other cancel out, as they do
  /// all through a fade.
  std::uint64_t swaps = 0;
  bool slotsChanged = true, colorsChanged = false;
  Pooled<float> values;
  SlotSet changedColors;  ///< At least the slots that `colorsChanged` is about.
  Pooled<std::int32_t> attachments;
  Pooled<Deform> deforms;
  Pooled<float> mixedDeforms;

 private:
  void change(const RigData& rig, std::size_t slot, std::int32_t attachment);

  Pooled<std::int16_t> frames_;
  const OrderKey* orderKey_ = nullptr;
  bool orderListed_ = false, orderEdited_ = false;
  Pooled<std::uint16_t> order_;
};

}  // namespace butai::rig
