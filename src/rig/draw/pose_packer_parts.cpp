// The part of packing that follows a puppet's slots, and not its bones.

#include <algorithm>
#include <bit>
#include <optional>
#include <utility>

#include "butai/core/internal/scramble.hpp"
#include "rig/draw/mesh_packing.hpp"
#include "rig/draw/pose_packer.hpp"
#include "rig/draw/slot_look.hpp"

namespace butai::rig {
namespace {

/// What the colour of a slot's picture is taken from: its attachment, or kNone if a loose image hides that.
std::int32_t coloredAttachment(const SlotOverride* overrides, const Pose& pose, std::uint32_t slot) {
  return overrides != nullptr && overrides[slot].image ? kNone : pose.attachments[slot];
}

/// One term of a sum.
std::uint64_t hashOfPart(std::size_t index, const Texel& part) {
  const auto joined = [](std::uint64_t low, std::uint64_t high) { return low | (high << 32); };
  return scrambled(scrambled(joined(part[1], part[0]) + ((index + 1) * kGoldenRatio)) + joined(part[3], part[2]));
}

}  // namespace

std::uint32_t packedDark(const RigData& rig, const Pose& pose, std::uint32_t slot) {
  return (slotDark(rig, pose, slot) & 0xFFFFFFU) |
         (rig.slots[slot].blend == Blend::Additive ? PackedPose::kAdditive : 0);
}

/// Walks a puppet's slots in draw order, and lists what they show.
class PosePacker::Builder {
 public:
  Builder(PosePacker& out, PuppetState& puppet, Pose& pose)
      : out_(out),
        puppet_(puppet),
        pose_(pose),
        rig_(*puppet.data),
        packing_(rig_.compiled->meshPacking()),
        overrides_(slotOverridesOf(puppet)) {}

  void build() {
    begin();
    const std::span<const std::uint16_t> order = pose_.order(rig_);
    const std::uint8_t* const active = puppet_.program->plan.activeBones.data();
    for (std::uint32_t place = 0; place < rig_.slots.size(); ++place) {
      const std::uint32_t slot = order.empty() ? place : order[place];
      const bool isActive = active[rig_.slots[slot].bone] != 0;
      if ((!isActive || visit(slot)) && static_cast<std::int32_t>(slot) == clipEnd_) clipSlot_ = kNone;
      if (out_.follows_) noteFollowed(slot, place, isActive);
    }
    finish();
  }

 private:
  void begin() {
    // The numbers would be those of another rig's slots.
    if (std::exchange(out_.meshesSerial_, packing_.meshes.serial) != packing_.meshes.serial) out_.followed_.clear();
    out_.follows_ = !out_.followed_.empty();
    out_.boneGroups_ = static_cast<std::uint16_t>((rig_.bones.size() + kGroupSize - 1) / kGroupSize);
    reserve(puppet_.skinSet->drawSizes);
    std::fill_n(out_.texels_.begin(), out_.firstMatrix(), Texel{});
    out_.bones_ = {};
    out_.parts_.clear();
    out_.partSlots_.clear();
    out_.faded_.clear();
    out_.runs_.clear();
    out_.groups_.clear();
    out_.deformable_.clear();
    out_.loose_.clear();
  }

  /// Room for all that the skins can show, so that a later change of slots does not allocate.
  void reserve(const DrawSizes& sizes) {
    const std::size_t deformable = rig_.deformSizes.size();
    const std::size_t positions =
        std::min(sizes.vertices / 2, rig_.compiled->deformStarts.back() / 4) + (2 * deformable);
    const std::size_t texels = out_.firstMatrix() + (((3 * rig_.bones.size()) + 1) / 2) + positions;
    constexpr std::size_t kInLine = kCacheLine / sizeof(Texel);
    growTo(out_.texels_, (texels + kInLine - 1) / kInLine * kInLine);
    out_.parts_.reserve(sizes.parts);
    out_.partSlots_.reserve(sizes.parts);
    out_.faded_.reserve(sizes.parts);
    out_.runs_.reserve(sizes.parts);
    out_.groups_.reserve((sizes.indices / 3 / kGroupSize) + 1);
    out_.deformable_.reserve(deformable);
  }

  /// False if the slot shows a clipping attachment, and so does not end a clip afterwards.
  bool visit(std::uint32_t slot) {
    if (overrides_ != nullptr && !overrides_[slot].visible) return true;
    if (const Frame* loose = looseFrameOf(overrides_, pose_, slot)) {
      if (colorOrFade(slot, kNone)) addLoose(slot, *loose, kNone);
      return true;
    }
    const std::int32_t index = pose_.attachments[slot];
    if (index == kNone) return true;
    const Attachment& attachment = rig_.attachments[index];
    if (attachment.drawable()) draw(slot, index);
    if (attachment.kind != AttachmentKind::Clipping) return true;
    if (clipSlot_ == kNone || (rig_.rules.clipsMayFollowDirectly && static_cast<std::int32_t>(slot) == clipEnd_)) {
      clipSlot_ = static_cast<std::int32_t>(slot);
      clipEnd_ = attachment.endSlot;
      needBones(slot, attachment.shape);
    }
    return false;
  }

  std::optional<std::uint32_t> colorOrFade(std::uint32_t slot, std::int32_t attachment) {
    const std::optional<std::uint32_t> color = slotColor(puppet_, pose_, slot, attachment);
    if (!color) out_.faded_.push_back(static_cast<std::uint16_t>(slot));
    return color;
  }

  void draw(std::uint32_t slot, std::int32_t index) {
    const std::optional<std::uint32_t> color = colorOrFade(slot, index);
    if (!color) return;
    const Attachment& attachment = rig_.attachments[index];
    // The meshes on the device have the atlas's texture coordinates.
    if (const Frame* replaced = replacedFrameOf(overrides_, pose_, slot))
      return addLoose(slot, *replaced, attachment.shape);
    const Frame& frame = rig_.frameOf(attachment, pose_.frameOf(slot));
    const MeshPacking::Place& place = packing_.places[index];
    if (clipSlot_ != kNone || place.quads == 0) return addLoose(slot, frame, attachment.shape);

    const SlotData& data = rig_.slots[slot];
    const auto part = static_cast<std::uint32_t>(out_.parts_.size());
    const auto frameNumber = static_cast<std::uint32_t>(&frame - &rig_.frames[attachment.firstFrame]);
    const Texel words = {*color, packedDark(rig_, pose_, slot), place.first + (frameNumber * place.stride) - quads_, 0};
    hash_ += hashOfPart(part, words);
    out_.parts_.push_back(words);
    out_.partSlots_.push_back(static_cast<std::uint16_t>(slot));
    if (attachment.shape != kNone && data.deform != kNone)
      out_.deformable_.push_back({&rig_.shapes[attachment.shape], part, data.bone * kWorldFloats, data.deform});
    needBones(slot, attachment.shape);

    Pooled<PackedRun>& runs = out_.runs_;
    if (!std::exchange(runIsOpen_, true) || runs.back().page != frame.page || runs.back().blend != blendOf(slot))
      runs.push_back({.first = quads_, .page = frame.page, .blend = blendOf(slot)});
    runs.back().quads += place.quads;
    runs.back().triangles += place.triangles;

    Pooled<QuadGroup>& groups = out_.groups_;
    if (quads_ % kGroupSize == 0) groups.push_back({0, part - 1});
    groups.back().starts |= 1U << (quads_ % kGroupSize);
    quads_ += place.quads;
    while (groups.size() * kGroupSize < quads_) groups.push_back({0, part});
  }

  void addLoose(std::uint32_t slot, const Frame& frame, std::int32_t shape) {
    out_.loose_.push_back({slot, static_cast<std::uint32_t>(out_.runs_.size()), clipSlot_});
    out_.runs_.push_back({.page = frame.page, .blend = blendOf(slot), .loose = true});
    runIsOpen_ = false;
    needBones(slot, shape);
  }

  void needBones(std::uint32_t slot, std::int32_t shape) {
    if (shape == kNone || !rig_.shapes[shape].weighted()) return needBone(rig_.slots[slot].bone);
    for (const std::uint16_t bone : packing_.bonesOfShapes[shape]) needBone(bone);
  }

  void needBone(std::uint32_t bone) { boneGroup(bone / kGroupSize)[0] |= 1U << (bone % kGroupSize); }

  void noteFollowed(std::uint32_t slot, std::uint32_t place, bool active) {
    const auto followed = std::ranges::find(out_.followed_, slot, &FollowedSlot::slot);
    if (followed == out_.followed_.end()) return;
    *followed = {slot, place, static_cast<std::uint32_t>(out_.runs_.size()), active};
    runIsOpen_ = false;
    if (active) out_.bones_.add(rig_.slots[slot].bone);
  }

  void finish() {
    std::uint32_t pair = 2 * out_.firstMatrix();
    for (std::uint32_t group = 0; group < out_.boneGroups_; ++group) {
      boneGroup(group)[1] = pair;
      for (std::uint32_t left = boneGroup(group)[0]; left != 0; left &= left - 1, pair += kWorldFloats / 2)
        out_.bones_.add((group * kGroupSize) + std::countr_zero(left));
    }
    out_.end_ = out_.matricesEnd_ = (pair + 1) / 2;
    out_.placesVertices_ = !out_.loose_.empty();
    out_.deformCount_ = static_cast<std::uint16_t>(out_.deformable_.empty() ? 0 : rig_.deformSizes.size());
    out_.packed_ = {std::span(out_.texels_).first(out_.end_),
                    out_.runs_,
                    out_.groups_.data(),
                    &packing_.meshes,
                    hash_,
                    false,
                    out_.parts_};
  }

  [[nodiscard]] std::uint32_t* boneGroup(std::size_t group) const { return &out_.texels_[group / 2][2 * (group % 2)]; }
  [[nodiscard]] Blend blendOf(std::uint32_t slot) const {
    return rig_.slots[slot].blend == Blend::Additive ? Blend::Normal : rig_.slots[slot].blend;
  }

  PosePacker& out_;
  PuppetState& puppet_;
  Pose& pose_;
  const RigData& rig_;
  const MeshPacking& packing_;
  const SlotOverride* overrides_;
  std::uint32_t quads_ = 0;
  std::uint64_t hash_ = 0;
  bool runIsOpen_ = false;
  std::int32_t clipSlot_ = kNone, clipEnd_ = kNone;
};

void PosePacker::rebuild(PuppetState& puppet, Pose& pose) { Builder(*this, puppet, pose).build(); }

void PosePacker::setPart(std::size_t index, const Texel& part) {
  if (part == parts_[index]) return;
  packed_.partsHash += hashOfPart(index, part) - hashOfPart(index, parts_[index]);
  parts_[index] = part;
}

bool PosePacker::recolor(const PuppetState& puppet, const Pose& pose) {
  const SlotOverride* const overrides = slotOverridesOf(puppet);
  const auto shows = [&](std::uint32_t slot) {
    return slotColor(puppet, pose, slot, coloredAttachment(overrides, pose, slot)).has_value();
  };
  for (const std::uint16_t slot : faded_) {
    if (pose.changedColors.has(slot) && shows(slot)) return false;
  }
  for (const LoosePart& part : loose_) {
    if (pose.changedColors.has(part.slot) && !shows(part.slot)) return false;
  }
  for (std::size_t i = 0; i < partSlots_.size(); ++i) {
    const std::uint32_t slot = partSlots_[i];
    if (!pose.changedColors.has(slot)) continue;
    const std::optional<std::uint32_t> color = slotColor(puppet, pose, slot, pose.attachments[slot]);
    if (!color) return false;
    setPart(i, {*color, packedDark(*puppet.data, pose, slot), parts_[i][2], parts_[i][3]});
  }
  return true;
}

void PosePacker::revise(PuppetState& puppet, Pose& pose) {
  const bool slotsChanged = pose.takeRebuildNeed();
  drawListLacksSlots_ = drawListLacksSlots_ || slotsChanged;
  drawListLacksColors_ = drawListLacksColors_ || pose.colorsChanged;
  recolored_ = recolored_ || pose.colorsChanged;
  const bool wasOutdated = outdated_;
  outdated_ = false;
  if (wasOutdated || slotsChanged || !recolor(puppet, pose)) rebuild(puppet, pose);
  pose.forgetColorChanges();
}

void PosePacker::shareChanges(Pose& pose) {
  outdated_ = outdated_ || pose.needsRevising();
  if (std::exchange(drawListLacksSlots_, false)) pose.slotsChanged = true;
  if (std::exchange(drawListLacksColors_, false)) pose.markAllColors();
}

}  // namespace butai::rig
