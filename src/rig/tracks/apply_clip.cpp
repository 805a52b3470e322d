// Applies a clip. The kernels do its continuous timelines; the discrete ones and deforms are here.
//
// Sampling has found each one's key already, so nothing here searches. From 3.8, an attachment that only a fading entry
// keys is provisional: it shows while the tracks are applied, so that its deforms can mix, and is then put back.

#include <algorithm>
#include <cmath>

#include "rig/compile/skinning.hpp"
#include "rig/kernels/kernels.hpp"
#include "rig/pose/puppet_state.hpp"
#include "rig/tracks/sequence_frame.hpp"

namespace butai::rig {
namespace {

enum class Outcome : std::uint8_t { Leave, Setup, Key };
enum SlotMark : std::uint8_t { Untouched, Provisional, Kept };

class DiscreteApplier {
 public:
  DiscreteApplier(const Clip& clip, const ClipBlend& blend, PuppetState& puppet, Pose& pose, Destination to,
                  Workspace& workspace)
      : clip_(clip),
        blend_(blend),
        puppet_(puppet),
        pose_(pose),
        to_(to),
        workspace_(workspace),
        rig_(*puppet.data),
        rules_(rig_.rules),
        skinSet_(*puppet.skinSet) {}

  void applyAttachments(std::span<const Discrete> timelines) {
    using enum ClipBlend::Attachments;
    if (blend_.attachments == Plain && blend_.overwrites) {
      for (const Discrete& timeline : timelines) show(timeline, keyOf(timeline));
      if (!rules_.provisionalNeedsEarlierKeep) return;
      for (const Discrete& timeline : timelines) puppet_.everKept[timeline.target] = 1;
    } else if (blend_.attachments == Plain) {
      for (const Discrete& timeline : timelines) applyPlainAttachment(timeline);
    } else if (blend_.attachments == Compensated) {
      for (const Discrete& timeline : timelines) applyCompensatedAttachment(timeline);
    } else {
      applyProvisionalAttachments(timelines);
    }
  }

  /// The usual case, in which a deform's keys simply take the place of what was there.
  DeformBits replaceDeforms(std::span<const PlainDeform> deforms) {
    const std::int32_t* const attachments = pose_.attachments.data();
    DeformBits replaced = 0, bit = 1;
    for (const PlainDeform& deform : deforms) {
      const std::int32_t shown = attachments[deform.timeline.target];
      if (shown != kNone && rig_.attachments[shown].timelineSource == deform.timeline.subject) {
        to_.deforms[deform.place] = DeformLookup(deform).deformAt(workspace_.lookups.data());
        replaced |= bit;
      }
      bit <<= 1;
    }
    return replaced;
  }

  void apply(const Discrete& timeline) {
    const Key* key = keyOf(timeline);
    const MixRole role = blend_.roleOf(timeline.timeline);
    const Origin origin = blend_.originOf(role);
    switch (timeline.type) {
      case Keyed::Deform:
        return eachShowingSlot(timeline, [&](std::size_t slot) { applyDeform(timeline, key, role, slot); });
      case Keyed::Sequence:
        return eachShowingSlot(timeline, [&](std::size_t slot) { applySequence(timeline, key, origin, slot); });
      case Keyed::Ik:
        return applyIkFlags(timeline, key, origin);
      case Keyed::Inherit:
        if (const Outcome outcome = outcomeOf(key, origin, blend_.fadingOut); outcome != Outcome::Leave) {
          const std::uint32_t at = RigData::motionValue(timeline.target) + kInherit;
          to_.values[at] = outcome == Outcome::Key ? static_cast<float>(key->payload) : rig_.setupValues[at];
        }
        return;
      case Keyed::FlipX:
      case Keyed::FlipY:
        return applyFlip(timeline, key, role);
      default:
        return applyOrder(timeline, key, role);
    }
  }

 private:
  /// Null before the first key.
  [[nodiscard]] const Key* keyOf(const Discrete& timeline) const {
    const auto number = static_cast<std::ptrdiff_t>(workspace_.lookups[timeline.keyLookup]);
    return number < 0 ? nullptr : &timeline.keys[std::min(static_cast<std::size_t>(number), timeline.keys.size() - 1)];
  }

  [[nodiscard]] Outcome outcomeOf(const Key* key, Origin origin, bool out) const {
    if (out) {
      const bool restores = origin == Origin::Setup || (origin == Origin::First && rules_.fadingOutRestoresOwnTrack);
      return restores ? Outcome::Setup : Outcome::Leave;
    }
    return key != nullptr ? Outcome::Key : origin == Origin::Current ? Outcome::Leave : Outcome::Setup;
  }

  /// For attachments and the draw order, which old versions treat in ways of their own.
  [[nodiscard]] Outcome slotOutcomeOf(const Key* key, Origin origin, bool out) const {
    if (origin == Origin::First && !rules_.firstBlendRestoresEarly) origin = Origin::Current;
    return outcomeOf(key, origin, out && (origin == Origin::Setup || !rules_.fadingOutPlaysUpperKeys));
  }

  /// With no key, the setup attachment.
  void show(const Discrete& timeline, const Key* key) {
    const std::int32_t attachment = key == nullptr          ? skinSet_.setupAttachments[timeline.target]
                                    : key->payload == kNone ? kNone
                                                            : skinSet_.resolved[key->payload];
    pose_.show(rig_, timeline.target, attachment);
  }

  void mark(std::uint32_t slot, SlotMark mark) {
    if (std::exchange(workspace_.slotMarks[slot], mark) == Untouched) workspace_.markedSlots.push_back(slot);
  }

  [[nodiscard]] bool mayKeep(MixRole role) const {
    return blend_.playsAttachments && blend_.weightOf(role) >= blend_.attachmentAlpha;
  }

  void applyPlainAttachment(const Discrete& timeline) {
    const MixRole role = blend_.roleOf(timeline.timeline);
    if (blend_.skips(timeline.type, role, rules_)) return;
    const Key* key = keyOf(timeline);
    const Outcome outcome = slotOutcomeOf(key, blend_.originOf(role), blend_.fadingOut);
    if (outcome != Outcome::Leave) show(timeline, outcome == Outcome::Key ? key : nullptr);
  }

  void applyProvisionalAttachments(std::span<const Discrete> timelines) {
    // Copies, since a store of a mark may change anything.
    const ClipBlend blend = blend_;
    const bool onTrack = blend.attachments == ClipBlend::Attachments::ProvisionalOnTrack;
    std::uint8_t* const everKept = rules_.provisionalNeedsEarlierKeep ? puppet_.everKept.data() : nullptr;
    const std::uint8_t* const marks = workspace_.slotMarks.data();
    for (const Discrete& timeline : timelines) {
      const MixRole role = blend.roleOf(timeline.timeline);
      const Key* key = keyOf(timeline);
      const bool shows = key != nullptr || (onTrack ? blend.trackOrigin : blend.originOf(role)) != Origin::Current;
      if (shows) show(timeline, key);
      const auto slot = static_cast<std::uint32_t>(timeline.target);
      if (shows && (blend.overwrites || (blend.playsAttachments && blend.weightOf(role) >= blend.attachmentAlpha))) {
        mark(slot, Kept);
        if (everKept != nullptr) everKept[slot] = 1;
      } else if (marks[slot] == Untouched && (everKept == nullptr || everKept[slot] != 0)) {
        mark(slot, Provisional);
      }
    }
  }

  void applyCompensatedAttachment(const Discrete& timeline) {
    const MixRole role = blend_.roleOf(timeline.timeline);
    const auto slot = static_cast<std::uint32_t>(timeline.target);
    const bool keeps = blend_.overwrites || mayKeep(role);
    if (!keeps && workspace_.slotMarks[slot] == Kept) return;
    const Key* key = keyOf(timeline);
    if (key != nullptr && key->payload == kNone && !keeps) key = nullptr;
    if (key == nullptr && blend_.originOf(role) == Origin::Current) return;
    show(timeline, key);
    if (keeps || key != nullptr) mark(slot, keeps ? Kept : Provisional);
  }

  /// Flips come and go as attachments do.
  void applyFlip(const Discrete& timeline, const Key* key, MixRole role) {
    if (blend_.skips(Keyed::Attachment, role, rules_)) return;
    const Outcome outcome = slotOutcomeOf(key, blend_.originOf(role), blend_.fadingOut);
    const std::uint32_t at = rig_.flipValue(timeline.target) + (timeline.type == Keyed::FlipX ? kX : kY);
    if (outcome == Outcome::Setup) to_.values[at] = rig_.setupValues[at];
    if (outcome == Outcome::Key) to_.values[at] = key->payload != 0 ? -1 : 1;
  }

  void applyOrder(const Discrete& timeline, const Key* key, MixRole role) {
    if (blend_.skips(timeline.type, role, rules_)) return;
    const Origin origin = blend_.originOf(role);
    const bool playsOn = timeline.type == Keyed::DrawOrder && blend_.playsDrawOrder &&
                         !rules_.fadingOutPlaysUpperKeys && outcomeOf(key, origin, true) == Outcome::Setup;
    const Outcome outcome = slotOutcomeOf(key, origin, blend_.fadingOut && !playsOn);
    if (outcome == Outcome::Leave) return;
    const OrderKey* order = outcome == Outcome::Key ? &clip_.source->orders[key->payload] : nullptr;
    if (timeline.type == Keyed::DrawOrder) return pose_.setOrder(order);
    pose_.orderFolder(rig_, clip_.source->folders[timeline.subject], order, workspace_.folderScratch);
  }

  void applyIkFlags(const Discrete& timeline, const Key* key, Origin origin) {
    const std::uint32_t at = rig_.constraints[timeline.target].firstValue;
    if (key != nullptr && !blend_.fadingOut) {
      to_.values[at + kIkBend] = (key->payload & kIkBendNegative) != 0 ? -1 : 1;
      to_.values[at + kIkStretchFlags] = static_cast<float>(key->payload & ~kIkBendNegative);
    } else if (origin == Origin::Setup || (origin == Origin::First && key == nullptr)) {
      std::copy_n(&rig_.setupValues[at + kIkBend], 2, &to_.values[at + kIkBend]);
    }
  }

  template <class Visit>
  void eachShowingSlot(const Discrete& timeline, const Visit& visit) {
    const auto tryOne = [&](std::size_t slot) {
      const std::int32_t shown = pose_.attachments[slot];
      if (shown != kNone &&
          (rig_.attachments[shown].timelineSource == timeline.subject ||
           (shown == timeline.subject && timeline.type == Keyed::Sequence)) &&
          skinSet_.program->plan.activeBones[rig_.slots[slot].bone] != 0) {
        visit(slot);
      }
    };
    tryOne(timeline.target);
    for (const std::uint32_t slot : rig_.attachments[timeline.subject].extraSlots) tryOne(slot);
  }

  void applySequence(const Discrete& timeline, const Key* key, Origin origin, std::size_t slot) {
    const Outcome outcome = outcomeOf(key, origin, blend_.fadingOut && !rules_.fadingOutPlaysSequences);
    if (outcome == Outcome::Setup) pose_.setFrame(slot, kNone);
    if (outcome != Outcome::Key) return;
    const Animation& animation = *clip_.source;
    const float frameTime =
        animation.values[animation.timelines[timeline.timeline].firstValue + (key - timeline.keys.data())];
    const std::int32_t counted = rules_.sequenceCountsShownImages ? pose_.attachments[slot] : timeline.subject;
    pose_.setFrame(slot, sequenceFrame(*key, frameTime, blend_.time, rig_.attachments[counted].frameCount));
  }

  [[nodiscard]] Deform spreadDeform(const Discrete& timeline, const Key& key) const {
    const Key& next = &key == &timeline.keys.back() ? key : (&key)[1];
    return {clip_.deformKeys[key.payload], clip_.deformKeys[next.payload], workspace_.lookups[timeline.progressLookup]};
  }

  /// The offsets at the present time. If the clip has not spread its keys, they last only until the next call.
  [[nodiscard]] Deform sampledDeform(const Discrete& timeline, const Key& key, const Shape& shape) {
    if (!clip_.deformKeys.empty()) return spreadDeform(timeline, key);
    const Key& next = &key == &timeline.keys.back() ? key : (&key)[1];
    const float progress = workspace_.lookups[timeline.progressLookup];
    std::vector<float>& scratch = workspace_.deformScratch;
    scratch.assign(2 * shape.deformSize(), 0);
    const auto spread = [&](const Key& source, float* offsets) {
      const DeformKey& run = clip_.source->deforms[source.payload];
      placeDeform(shape, run.at, std::span(clip_.source->deformOffsets).subspan(run.first, run.count), offsets);
      return offsets;
    };
    return {spread(key, scratch.data()), spread(next, scratch.data() + shape.deformSize()), progress};
  }

  void applyDeform(const Discrete& timeline, const Key* key, MixRole role, std::size_t slot) {
    const std::int32_t place = rig_.slots[slot].deform;
    Deform& deform = pose_.deforms[place];
    const Shape& shape = rig_.shapes[rig_.attachments[timeline.subject].shape];
    const Origin origin = blend_.originOf(role);
    const bool present = deform.from != nullptr;
    const float alpha = !present && rules_.absentDeformPopsIn ? 1 : blend_.weightOf(role);
    float kept = 1 - alpha, taken = 0;
    Deform sampled;
    if (key == nullptr) {
      if (origin == Origin::Current) return;
      if (origin == Origin::Setup || alpha == 1) {
        deform = {};
        return;
      }
    } else {
      sampled = sampledDeform(timeline, *key, shape);
      kept = origin == Origin::Setup || !present ? 0 : blend_.adds ? 1 : kept;
      const bool twice = rules_.lastDeformKeyCountsTwice && present && key == &timeline.keys.back() && alpha != 1 &&
                         origin != Origin::Setup && !blend_.adds;
      taken = twice ? 2 * alpha : alpha;
      if (kept == 0 && taken == 1 && !clip_.deformKeys.empty()) {
        deform = sampled;
        return;
      }
    }
    const std::vector<std::size_t>& starts = rig_.compiled->deformStarts;
    pose_.mixedDeforms.resize(starts.back() + 1);
    float* mixed = &pose_.mixedDeforms[starts[place]];
    rig_.compiled->kernels.mixDeforms(kept == 0 ? Deform{} : deform, kept, sampled, taken, {mixed, shape.deformSize()});
    deform = {mixed, mixed, 0};
  }

  const Clip& clip_;
  const ClipBlend& blend_;
  PuppetState& puppet_;
  Pose& pose_;
  Destination to_;
  Workspace& workspace_;
  const RigData& rig_;
  const Rules& rules_;
  const SkinSet& skinSet_;
};

}  // namespace

DeformBits applyClip(const Binding& binding, const ClipBlend& blend, PuppetState& puppet, Pose& pose, Destination to,
                     Workspace& workspace) {
  const RigData& rig = *puppet.data;
  const Kernels& kernels = rig.compiled->kernels;
  if (blend.discreteOnly) {
    kernels.lookUp(binding.clip, blend.time, workspace);
  } else if (blend.overwrites && !binding.clip.countsTurns) {
    kernels.overwrite(binding, blend.time, pose, to.values, workspace);
  } else {
    kernels.mix(binding, blend, rig.rules, pose, workspace);
  }
  if (binding.clip.discretes.empty()) return 0;
  DiscreteApplier applier(binding.clip, blend, puppet, pose, to, workspace);
  applier.applyAttachments(binding.attachments);
  DeformBits replaced = 0;
  if (blend.overwrites) {
    replaced = applier.replaceDeforms(binding.plainDeforms);
  } else {
    for (const PlainDeform& deform : binding.plainDeforms) applier.apply(deform.timeline);
  }
  for (const Discrete& timeline : binding.otherDiscretes) applier.apply(timeline);
  return replaced;
}

void restoreProvisionalSlots(PuppetState& puppet, Workspace& workspace) {
  for (const std::uint32_t slot : workspace.markedSlots) {
    if (std::exchange(workspace.slotMarks[slot], Untouched) != Provisional) continue;
    puppet.animated.show(*puppet.data, slot, puppet.skinSet->setupAttachments[slot]);
  }
  workspace.markedSlots.clear();
}

}  // namespace butai::rig
