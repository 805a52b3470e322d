// Moves a puppet to another rig by matching names.

#include <algorithm>
#include <utility>

#include "rig/pose/puppet_state.hpp"

namespace butai::rig {
namespace {

class RigChange {
 public:
  RigChange(PuppetState& puppet, Rig rig, const RigData& data)
      : puppet_(puppet),
        oldRig_(std::exchange(puppet.rig, std::move(rig))),
        old_(*std::exchange(puppet.data, &data)),
        new_(data),
        oldSkinSet_(puppet.skinSet),
        oldPose_(std::move(puppet.animated)),
        oldExtras_(std::move(puppet.extras)) {}

  void run() {
    startAfresh();
    carryHandles();
    carryBones();
    carrySlots();
    carryTracks();
    carryEvents();
    if (oldExtras_) carryExtras(*oldExtras_);
    if (new_.hasSliders) puppet_.needWorkingPose();
  }

 private:
  [[nodiscard]] std::int32_t animationFor(std::int32_t old) const {
    return old == kNone ? kNone : new_.animationNames.find(old_.animationInfos[old].name);
  }
  [[nodiscard]] std::int32_t boneFor(std::size_t old) const { return new_.boneNames.find(old_.boneInfos[old].name); }
  [[nodiscard]] std::int32_t slotFor(std::size_t old) const { return new_.slotNames.find(old_.slotInfos[old].name); }

  [[nodiscard]] std::int32_t constraintFor(std::size_t old) const {
    const ConstraintInfo& wanted = old_.constraintInfos[old];
    return new_.constraintNames.find(wanted.name, static_cast<std::uint64_t>(wanted.kind));
  }

  template <class Visit>
  void forEachPlayingTimeline(const Visit& visit) const {
    for (const Entry& entry : puppet_.player.entries) {
      if (!entry.alive || entry.animation == kNone) continue;
      for (const Timeline& timeline : old_.animations[entry.animation].timelines) visit(timeline);
    }
  }

  void startAfresh() {
    std::vector<std::size_t> skins;
    for (const std::size_t skin : oldSkinSet_->skins) {
      if (const std::int32_t found = new_.skinNames.find(old_.skinInfos[skin].name); found != kNone)
        skins.push_back(found);
    }
    puppet_.skinSet = new_.compiled->skinSet(skins);
    puppet_.program = puppet_.skinSet->program.get();
    puppet_.animated = Pose(new_, *puppet_.skinSet, puppet_.pool());
    puppet_.world.clear();
    puppet_.touched.assign(touchedSize(new_), 0);
    puppet_.everKept.assign(new_.rules.provisionalNeedsEarlierKeep ? new_.slots.size() : 0, 0);
    puppet_.overridden = puppet_.overridesEdited = puppet_.hasWorkingPose = false;
    puppet_.physics.assign(new_.physicsConstraints.size(), {.time = {.lastClock = puppet_.clock}});
    // The draw list stays, so that its revisions never repeat.
    if (puppet_.geometry) puppet_.geometry->leaveCache();
    puppet_.status.discardPose();
  }

  void carryHandles() {
    if (!puppet_.boneIds) {
      puppet_.boneIds = std::make_unique<PartIds>(old_.boneInfos);
      puppet_.slotIds = std::make_unique<PartIds>(old_.slotInfos);
    }
    puppet_.boneIds->moveTo(new_.boneInfos);
    puppet_.slotIds->moveTo(new_.slotInfos);
  }

  /// Keeps what the game has set, but for values that a playing animation keys or whose setup pose was edited.
  void carryBones() {
    std::vector<std::uint8_t> keyed(old_.bones.size());
    forEachPlayingTimeline([&](const Timeline& timeline) {
      if (timeline.type < Keyed::Inherit) keyed[timeline.target] |= timeline.type < Keyed::Scale ? kMoved : kReshaped;
    });
    for (std::size_t bone = 0; bone < old_.bones.size(); ++bone) {
      const std::int32_t namesake = boneFor(bone);
      if (namesake == kNone) continue;
      const auto carry = [&](std::uint8_t mark, std::uint32_t from, std::uint32_t to,
                             std::initializer_list<std::size_t> channels) {
        for (const std::size_t channel : channels) {
          const float setup = old_.setupValues[from + channel], value = oldPose_.values[from + channel];
          if ((keyed[bone] & mark) != 0 || value == setup || new_.setupValues[to + channel] != setup) continue;
          puppet_.animated.values[to + channel] = value;
          puppet_.touched[namesake] |= mark;
        }
      };
      carry(kMoved, RigData::motionValue(bone), RigData::motionValue(namesake), {kX, kY, kRotation});
      carry(kReshaped, old_.shapeValue(bone), new_.shapeValue(namesake), {kScaleX, kScaleY, kShearX, kShearY});
    }
  }

  /// What differs from the setup pose and no playing animation keys was set by the game.
  void carrySlots() {
    std::vector<bool> attachmentKeyed(old_.slots.size()), colorKeyed(old_.slots.size());
    forEachPlayingTimeline([&](const Timeline& timeline) {
      if (timeline.type < Keyed::Attachment || timeline.type > Keyed::Alpha) return;
      (timeline.type == Keyed::Attachment ? attachmentKeyed : colorKeyed)[timeline.target] = true;
    });
    for (std::size_t slot = 0; slot < old_.slots.size(); ++slot) {
      const std::int32_t namesake = slotFor(slot);
      if (namesake == kNone) continue;
      const float* color = &oldPose_.values[old_.slots[slot].colorValue];
      if (!colorKeyed[slot] && !std::equal(color, color + kQuad, &old_.setupValues[old_.slots[slot].colorValue])) {
        std::copy_n(color, kQuad, &puppet_.animated.values[new_.slots[namesake].colorValue]);
      }
      const std::int32_t shown = oldPose_.attachments[slot];
      if (attachmentKeyed[slot] || shown == oldSkinSet_->setupAttachments[slot]) continue;
      if (shown == kNone) {
        puppet_.animated.show(new_, namesake, kNone);
      } else if (const std::int32_t key = new_.placeholderNames.find(old_.attachmentInfos[shown].key, namesake);
                 key != kNone) {
        puppet_.animated.show(new_, namesake, puppet_.skinSet->resolved[key]);
      }
    }
  }

  void carryTracks() {
    Player& player = puppet_.player;
    for (Entry& entry : player.entries) {
      if (!entry.alive || entry.animation == kNone) continue;
      const bool playsToEnd = entry.end == old_.animations[entry.animation].duration;
      puppet_.rebind(entry, animationFor(entry.animation));
      if (playsToEnd && entry.animation != kNone) entry.end = new_.animations[entry.animation].duration;
    }
    for (const auto& mix : std::exchange(player.mixTimes.pairs, {})) {
      const std::int32_t from = animationFor(mix.from), to = animationFor(mix.to);
      if (from != kNone && to != kNone) player.mixTimes.set(from, to, mix.duration);
    }
    if (player.reserved) puppet_.reserveForMixing();
  }

  /// A user event's values belong to the old rig, so those that are still waiting go with it.
  void carryEvents() {
    auto& [events, old, polled] = puppet_.player.events;
    const auto isKeyed = [](const QueuedEvent& queued) { return queued.key != kNone; };
    for (std::uint32_t* cursor : {&old, &polled, &puppet_.handled}) {
      *cursor -= static_cast<std::uint32_t>(std::count_if(events.begin(), events.begin() + *cursor, isKeyed));
    }
    std::erase_if(events, isKeyed);
    for (QueuedEvent& queued : events) queued.animation = animationFor(queued.animation);
  }

  void carryExtras(const Extras& old) {
    Extras& extras = puppet_.ensureExtras();
    extras.handler = old.handler;
    extras.dispatching = old.dispatching;
    extras.restored = old.restored;
    extras.forces = old.forces;
    if (!old.overrides.empty()) puppet_.editOverrides([&](PoseOverrides& all) { carryOverrides(old.overrides, all); });
    if (!old.slotOverrides.empty()) extras.slotOverrides.resize(new_.slots.size());
    for (std::size_t slot = 0; slot < old.slotOverrides.size(); ++slot) {
      if (const std::int32_t namesake = slotFor(slot); namesake != kNone) {
        extras.slotOverrides[namesake] = old.slotOverrides[slot];
        extras.slotOverrides[namesake].fitReplacements(new_, namesake);
      }
    }
  }

  void carryOverrides(const PoseOverrides& old, PoseOverrides& all) const {
    for (BoneControl control : old.bones) {
      const std::int32_t bone = boneFor(control.bone);
      if (bone == kNone) continue;
      control.bone = bone;
      all.controlOf(bone) = control;
    }
    for (const MixControl& control : old.mixes) {
      if (const std::int32_t namesake = constraintFor(control.constraint); namesake != kNone)
        all.setMix(namesake, control.mix);
    }
    if (const std::int32_t bone = old.rootMotion ? boneFor(old.rootMotion->bone) : kNone; bone != kNone) {
      all.rootMotion = old.rootMotion;
      all.rootMotion->bone = bone;
    }
  }

  PuppetState& puppet_;
  Rig oldRig_;
  const RigData& old_;
  const RigData& new_;
  std::shared_ptr<const SkinSet> oldSkinSet_;
  Pose oldPose_;
  std::unique_ptr<Extras> oldExtras_;
};

}  // namespace

void changeRig(PuppetState& puppet, Rig rig, const RigData& data) {
  interruptSingleClip(puppet);
  RigChange(puppet, std::move(rig), data).run();
}

}  // namespace butai::rig
