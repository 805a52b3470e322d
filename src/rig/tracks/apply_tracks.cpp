// The apply stage: works out the weights with which each entry of each track is laid over the animated pose.
//
// Tracks go from the lowest up, and a track's entries from the oldest. The pose is never reset in between: each
// timeline's MixRole says whether it starts from the setup value, and what no timeline keys stays as it was.

#include <algorithm>
#include <array>
#include <utility>

#include "rig/tracks/steady_update.hpp"

namespace butai::rig {
namespace {

double shownTime(const Entry& entry, double animationTime) {
  return entry.reverse ? entry.binding->clip.source->duration - animationTime : animationTime;
}

void applyPhysicsReset(PuppetState& puppet, const Timeline& timeline, const Entry& entry, double now) {
  const double last = entry.last.animationTime;
  const bool lapped =
      entry.loop && entry.span() > 0 && entry.stepped >= entry.span() && !puppet.player.imitatesSpineRuntime;
  const bool fires = std::ranges::any_of(entry.binding->clip.source->keysOf(timeline), [&](const Key& key) {
    if (lapped && key.time >= entry.start && key.time <= entry.end) return true;
    return last <= now ? key.time > last && key.time <= now : key.time > last || key.time <= now;
  });
  if (!fires) return;
  const RigData& rig = *puppet.data;
  for (std::size_t i = 0; i < rig.physicsConstraints.size(); ++i) {
    const std::uint32_t constraint = rig.physicsConstraints[i];
    if (puppet.program->plan.activeConstraints[constraint] == 0) continue;
    if (timeline.target == kNone || timeline.target == static_cast<std::int32_t>(constraint))
      puppet.physics[i].reset(puppet.clock);
  }
}

inline void applyPhysicsResets(PuppetState& puppet, const Entry& entry, double animationTime) {
  for (const Timeline* reset : entry.binding->clip.physicsResets)
    applyPhysicsReset(puppet, *reset, entry, shownTime(entry, animationTime));
}

class TrackApplier {
 public:
  TrackApplier(PuppetState& puppet, Workspace& workspace)
      : puppet_(puppet),
        workspace_(workspace),
        player_(puppet.player),
        entries_(player_.entries),
        rules_(puppet.data->rules) {}

  void applyAll() {
    if (player_.rolesStale && !player_.tracks.empty()) {
      if (!player_.reserved) puppet_.reserveForMixing();
      assignRoles(player_, *puppet_.data, workspace_);
    }
    for (const Track& track : player_.tracks) {
      if (entries_[track.current].delay > 0) continue;
      if (entries_[track.current].from != kNone) applyOutgoing(track.current);
      applyCurrent(track.current);
    }
    restoreProvisionalSlots(puppet_, workspace_);
  }

 private:
  [[nodiscard]] bool trackAdds(const Entry& entry) const {
    return entry.additive && (entry.track != 0 || rules_.compensatedMixing);
  }

  void useRoles(Entry& entry, ClipBlend& blend) const {
    if (entry.binding == nullptr) return;
    const Clip& clip = entry.binding->clip;
    blend.timelineRoles = entry.roles.data();
    blend.channelRoles = entry.roles.data() + clip.timelineTargets.size();
    if (entry.shortestRotation || blend.adds) return;
    entry.arcs.resize(2 * kGroupChannels * clip.rotateGroups);
    blend.arcs = entry.arcs.data();
  }

  /// Older versions know only bases, which mix from the setup pose, and layers, which mix as their track does.
  static void mixLayersFrom(Origin origin, ClipBlend& blend) {
    blend.forceOrigin(origin);
    blend.setupBelow = std::max<std::uint8_t>(blend.setupBelow, 1);
  }

  void applyCurrent(std::int32_t index) {
    using enum ClipBlend::Attachments;
    Entry& entry = entries_[index];
    const bool expired = entry.time >= entry.trackEnd && entry.next == kNone;
    weights_[kFading] = weights_[kHeld] = entry.from != kNone ? entry.weight * entry.progress()
                                          : expired           ? 0
                                                              : entry.weight;
    const bool bottom = entry.track == 0;
    ClipBlend blend = {.weights = weights_.data(), .attachmentAlpha = entry.thresholds.attachmentAlpha};
    blend.trackOrigin = bottom ? Origin::First : Origin::Current;
    if (rules_.attachmentsCanBeProvisional)
      blend.attachments = rules_.compensatedMixing ? Compensated : ProvisionalOnTrack;
    if (weights_[kFading] == 1 && (bottom || (rules_.fullAlphaStartsFromSetup && !entry.additive))) {
      blend.overwrite(rules_);
    } else if (blend.adds = trackAdds(entry); blend.adds && !rules_.compensatedMixing) {
      blend.forceOrigin(Origin::Current);
    } else {
      if (!rules_.compensatedMixing) mixLayersFrom(blend.trackOrigin, blend);
      useRoles(entry, blend);
    }
    apply(index, blend, true);
  }

  void applyOutgoing(std::int32_t current) {
    std::array<const Entry*, kDeepestStack> stack;
    std::size_t depth = 0;
    const std::int32_t oldest = player_.oldestBeneath(current);
    for (std::int32_t index = oldest; index != kNone; index = entries_[index].to) stack[depth++] = &entries_[index];
    for (std::int32_t index = oldest; index != current; index = entries_[index].to) {
      Entry& entry = entries_[index];
      const Entry& successor = entries_[entry.to];
      const float progress = successor.progress();
      setOutgoingWeights(entry, successor, progress);
      if (entry.heldUntil) {
        // Roles may be older than the stack, and name a place that it no longer has.
        std::fill(weights_.begin() + kHeld + 1, weights_.end(), 0.0F);
        for (std::size_t place = kHeld + 1; place < depth; ++place)
          weights_[place] = weights_[kHeld] * (1 - stack[place]->progress());
      }
      ClipBlend blend = {.fadingOut = true,
                         .heldUntil = entry.heldUntil,
                         .weights = weights_.data(),
                         .playsAttachments = progress < entry.thresholds.attachments,
                         .playsDrawOrder = progress < entry.thresholds.drawOrder,
                         .attachmentAlpha = entry.thresholds.attachmentAlpha};
      if (chooseOutgoingBlend(entry, successor, entries_[current], blend)) {
        useRoles(entry, blend);
        entry.hasWeightLeft = hasWeightLeft(entry, blend);
      }
      apply(index, blend, successor.mixDuration != 0);
    }
  }

  void setOutgoingWeights(const Entry& entry, const Entry& successor, float progress) {
    const float share = !rules_.compensatedMixing ? successor.interruptedShare
                        : entry.from != kNone     ? entry.progress()
                                                  : 1;
    const float whole = entry.weight * share;
    weights_[kFading] = whole * (1 - progress);
    // What is left of a held timeline once the successor is mixed over it is then just the fading weight.
    const float uncovered = 1 - (progress * successor.weight);
    weights_[kHeld] =
        rules_.compensatedMixing && uncovered > 0 && successor.weight != 1 ? weights_[kFading] / uncovered : whole;
  }

  /// False if the entry is simply added, whatever its roles.
  bool chooseOutgoingBlend(const Entry& entry, const Entry& successor, const Entry& current, ClipBlend& blend) const {
    if (rules_.compensatedMixing) {
      blend.adds = entry.additive;
      blend.attachments = ClipBlend::Attachments::Compensated;
      return true;
    }
    const bool instant = successor.mixDuration == 0;
    const bool fromSetup = instant && (entry.track == 0 || rules_.fullAlphaStartsFromSetup);
    blend.adds = !fromSetup && trackAdds(instant ? current : entry);
    if (blend.adds) {
      blend.forceOrigin(Origin::Current);
      return false;
    }
    mixLayersFrom(fromSetup ? Origin::Setup : entry.track == 0 ? Origin::First : Origin::Current, blend);
    if (rules_.attachmentsCanBeProvisional) blend.attachments = ClipBlend::Attachments::Provisional;
    return true;
  }

  [[nodiscard]] bool hasWeightLeft(const Entry& entry, const ClipBlend& blend) const {
    if (entry.binding == nullptr) return false;
    const std::vector<TimelineTargets>& timelineTargets = entry.binding->clip.timelineTargets;
    for (std::uint32_t i = 0; i < timelineTargets.size(); ++i) {
      if (blend.weightOf(blend.roleOf(i)) != 0 && !blend.skips(timelineTargets[i].type, blend.roleOf(i), rules_))
        return true;
    }
    return false;
  }

  void apply(std::int32_t index, ClipBlend& blend, bool withEvents) {
    Entry& entry = entries_[index];
    const double time = entry.animationTime();
    if (entry.binding != nullptr) {
      blend.time = sampleTime(shownTime(entry, time));
      applyClip(*entry.binding, blend, puppet_, puppet_.animated, puppet_.animated.destination(), workspace_);
      applyPhysicsResets(puppet_, entry, time);
    }
    if (withEvents) queueEvents(player_, index, time, rules_);
    entry.applied = {time, entry.time};
  }

  PuppetState& puppet_;
  Workspace& workspace_;
  Player& player_;
  Pooled<Entry>& entries_;
  const Rules& rules_;
  std::array<float, kDeepestStack> weights_;
};

}  // namespace

void applyTracks(PuppetState& puppet, SingleClipPose* lane, Workspace& workspace) {
  Player& player = puppet.player;
  const Rules& rules = puppet.data->rules;
  if (player.tracks.size() != 1 || !playsAlone(player.entries[player.tracks.front().current])) {
    endSingleClip(puppet, workspace);
    return TrackApplier(puppet, workspace).applyAll();
  }
  const std::int32_t index = player.tracks.front().current;
  Entry& entry = player.entries[index];
  const double time = entry.animationTime();
  applySingleClip(*entry.binding, sampleTime(shownTime(entry, time)), puppet, lane, workspace);
  puppet.singleClip.entry = index;
  applyPhysicsResets(puppet, entry, time);
  queueEvents(player, index, time, rules);
  entry.applied = {time, entry.time};
}

}  // namespace butai::rig
