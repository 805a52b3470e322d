// Decides which timelines are held at full weight while another animation fades in over them, and what each mixes from.
//
// The first timeline to write a property mixes from the setup pose, and later ones from what it left. One that the next
// entry also keys is held, since fading both would dip toward the setup pose. It runs only when entries have changed.

#include <algorithm>
#include <span>
#include <utility>

#include "rig/pose/workspace.hpp"
#include "rig/tracks/player.hpp"

namespace butai::rig {
namespace {

constexpr MixRole roleFrom(Origin origin, std::size_t weight) {
  return static_cast<MixRole>(static_cast<std::size_t>(origin) | (weight << kOriginBits));
}

class RoleAssigner {
 public:
  RoleAssigner(Player& player, const RigData& rig, Workspace& workspace)
      : entries_(player.entries),
        rig_(rig),
        rules_(rig.rules),
        workspace_(workspace),
        firstStamp_(workspace.stamp + 1) {}

  void assignStack(std::int32_t oldest) {
    trackStamp_ = ++workspace_.stamp;
    std::size_t place = 0;
    for (std::int32_t index = oldest; index != kNone; index = entries_[index].to, ++place) {
      Entry& entry = entries_[index];
      if (entry.binding == nullptr) continue;
      const bool leftOut = entry.additive && !rules_.compensatedMixing &&
                           (rules_.additiveCountsUnlessFadingIn ? entry.from : entry.to) != kNone;
      if (leftOut && !entry.roles.empty()) continue;
      const Clip& clip = entry.binding->clip;
      const bool frozen = entry.frozen && !entry.roles.empty();
      entry.roles.resize(clip.timelineTargets.size() + clip.channelTimelines.size(),
                         roleFrom(Origin::Current, kFading));
      if (leftOut) continue;
      assignEntry(entry, clip, frozen);
      if (entry.to != kNone) findHoldEnds(entry, clip, place);
      MixRole* channelRole = entry.roles.data() + clip.timelineTargets.size();
      const MixRole* const roles = entry.roles.data();
      for (const std::uint32_t timeline : clip.channelTimelines) *channelRole++ = roles[timeline];
    }
  }

 private:
  void noteShared(const Entry& entry) {
    sharedStamp_ = ++workspace_.stamp;
    if (entry.binding == nullptr) return;
    const std::uint64_t stamp = sharedStamp_;
    for (const std::uint32_t property : entry.binding->clip.properties) workspace_.sharedBy[property] = stamp;
  }

  /// Whether the entry given to `noteShared` takes the place of a timeline.
  [[nodiscard]] bool overwrites(const Entry& above, const Clip& clip, const TimelineTargets& targets) const {
    if (rules_.compensatedMixing && above.additive && targets.addable) return false;
    for (const std::uint32_t property : clip.propertiesOf(targets)) {
      if (workspace_.sharedBy[property] == sharedStamp_) return true;
    }
    return false;
  }

  /// Gives each timeline its origin, and the fading weight. It copies members, since a store of a role may change any.
  template <bool Compensated>
  void recordProperties(const Clip& clip, MixRole* role) const {
    std::uint64_t* const owners = workspace_.firstKeyedBy.data();
    const std::uint64_t firstStamp = firstStamp_, trackStamp = trackStamp_;
    const std::uint32_t* property = clip.properties.data();
    for (const TimelineTargets& targets : clip.timelineTargets) {
      bool fresh = false, lower = false, own = false;
      const auto note = [&](std::uint64_t owner) {
        lower |= owner >= firstStamp && owner != trackStamp;
        own |= owner == trackStamp;
      };
      for (const std::uint32_t* const end = property + targets.propertyCount; property != end; ++property) {
        const std::uint64_t owner = owners[*property];
        if constexpr (Compensated) note(owner);
        fresh |= owner < firstStamp;
        owners[*property] = owner < firstStamp ? trackStamp : owner;
      }
      if (Compensated && targets.type == Keyed::Folder) note(owners[drawOrderProperty(rig_)]);
      const bool current = Compensated ? lower : !fresh;
      *role++ = roleFrom(current ? Origin::Current : own ? Origin::First : Origin::Setup, kFading);
    }
  }

  [[nodiscard]] bool canBeHeld(const Entry& entry, const TimelineTargets& targets, Origin origin) const {
    if (rules_.compensatedMixing) return !targets.instant && !(entry.additive && targets.addable);
    const bool discrete =
        targets.type == Keyed::Attachment || targets.type == Keyed::DrawOrder || targets.type == Keyed::Event;
    return origin == Origin::Setup && (!discrete || rules_.discreteTimelinesCanBeHeld);
  }

  void assignEntry(Entry& entry, const Clip& clip, bool frozen) {
    const std::span<MixRole> roles = std::span(entry.roles).first(clip.timelineTargets.size());
    MixRole* const origins = frozen ? workspace_.origins.data() : roles.data();
    rules_.compensatedMixing ? recordProperties<true>(clip, origins) : recordProperties<false>(clip, origins);
    open_ = 0;
    entry.heldUntil = false;
    if (entry.to == kNone && !frozen) return;
    const Entry* successor = entry.to != kNone ? &entries_[entry.to] : nullptr;
    const bool holdsAll = successor != nullptr && successor->holdPrevious && !rules_.compensatedMixing;
    const bool shares = successor != nullptr && successor->binding != nullptr;
    if (shares) noteShared(*successor);
    for (std::size_t i = 0; i < roles.size() && (holdsAll || shares || frozen); ++i) {
      const auto origin = static_cast<Origin>(origins[i]);
      if (holdsAll) {
        roles[i] = roleFrom(rules_.holdPreviousMakesBases ? Origin::Setup : origin, kHeld);
        continue;
      }
      const TimelineTargets& targets = clip.timelineTargets[i];
      const bool earned = shares && canBeHeld(entry, targets, origin) && overwrites(*successor, clip, targets);
      const bool held = frozen ? roles[i] >> kOriginBits != kFading : earned;
      roles[i] = roleFrom(origin, held ? kHeld : kFading);
      if (held && earned) workspace_.openHolds[open_++] = static_cast<std::uint32_t>(i);
    }
  }

  /// A hold lasts until the oldest later entry that does not overwrite the timeline has faded in.
  void findHoldEnds(Entry& entry, const Clip& clip, std::size_t place) {
    place += 2;
    for (std::int32_t index = entries_[entry.to].to; index != kNone && open_ > 0; index = entries_[index].to, ++place) {
      const Entry& above = entries_[index];
      const bool fades = above.mixDuration > 0;
      if (!fades && rules_.holdSkipsInstantFades) continue;
      noteShared(above);
      const std::size_t count = std::exchange(open_, 0);
      for (std::size_t i = 0; i < count; ++i) {
        const std::uint32_t timeline = workspace_.openHolds[i];
        if (overwrites(above, clip, clip.timelineTargets[timeline])) {
          workspace_.openHolds[open_++] = timeline;
        } else if (fades) {
          entry.roles[timeline] = roleFrom(static_cast<Origin>(entry.roles[timeline] & kOriginMask), place);
          entry.heldUntil = true;
        }
      }
    }
  }

  Pooled<Entry>& entries_;
  const RigData& rig_;
  const Rules& rules_;
  Workspace& workspace_;
  std::uint64_t firstStamp_, trackStamp_ = 0, sharedStamp_ = 0;
  std::size_t open_ = 0;
};

}  // namespace

void assignRoles(Player& player, const RigData& rig, Workspace& workspace) {
  RoleAssigner assigner(player, rig, workspace);
  for (const Track& track : player.tracks) assigner.assignStack(player.oldestBeneath(track.current));
  player.rolesStale = false;
}

}  // namespace butai::rig
