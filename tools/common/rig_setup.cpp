#include "common/rig_setup.hpp"

#include <algorithm>

namespace butai::tool {

void RigSetup::applySkins(Puppet& puppet) const {
  const Rig& rig = puppet.rig();
  std::vector<NameOrIndex> worn;
  for (const std::string& name : skins) {
    if (rig.findSkin(name)) worn.emplace_back(name);
  }
  puppet.setSkins(worn);
  puppet.resetSlots();
  for (std::size_t i = 0; i < rig.slots().size(); ++i) {
    const bool visible = !hiddenSlots.contains(rig.slots()[i].name);
    if (Slot slot = puppet.slot(i); slot.visible() != visible) slot.setVisible(visible);
  }
}

void RigSetup::startTrack(Puppet& puppet, std::size_t track, Seconds mix) const {
  const auto number = static_cast<int>(track);
  const TrackSetup& wanted = tracks[track];
  const bool plays = !wanted.animation.empty() && puppet.rig().findAnimation(wanted.animation);
  if (!(mix > 0)) {
    // With no fade, nothing else would take back what the old animation keyed.
    puppet.clear(number);
    puppet.resetPose();
  }
  if (plays) {
    puppet.play(number, wanted.animation,
                {.loop = wanted.loop,
                 .mix = mix > 0 ? std::optional(mix) : std::nullopt,
                 .alpha = wanted.alpha,
                 .additive = wanted.additive});
  } else if (puppet.current(number)) {
    puppet.fadeOut(number, mix);
  }
}

void RigSetup::beforeUpdate(Puppet& puppet) const {
  // Where no lower track has keys, a track that adds or blends would otherwise build on its own last frame.
  const auto builds = [](const TrackSetup& track) { return track.additive || track.alpha != 1; };
  if (std::ranges::any_of(tracks, builds)) puppet.resetPose();
}

void RigSetup::afterUpdate(Puppet& puppet) const {
  for (const auto& [name, key] : swappedSlots) {
    const Result<std::size_t> slot = puppet.rig().findSlot(name);
    if (slot && attachmentKeys(puppet, *slot).contains(key)) puppet.slot(*slot).setAttachment(key);
  }
}

Seconds RigSetup::duration(const Rig& rig) const {
  double longest = 0;
  for (const TrackSetup& track : tracks) {
    if (track.animation.empty()) continue;
    if (const Result<std::size_t> found = rig.findAnimation(track.animation)) {
      longest = std::max<double>(longest, rig.animations()[*found].duration);
    }
  }
  return longest;
}

Rect RigSetup::bounds(const Rig& rig, Seconds end) const {
  Puppet probe(rig);
  probe.setYDown(true);
  applySkins(probe);
  for (std::size_t track = 0; track < tracks.size(); ++track) {
    startTrack(probe, track, 0);
    // The last key of a single pass counts too.
    if (end <= duration(rig) && probe.current(static_cast<int>(track)).loopEnd() >= end) {
      probe.current(static_cast<int>(track)).setLoop(false);
    }
  }
  const auto steps = static_cast<int>(std::clamp(std::ceil(end * 60), 1.0, 36'000.0));
  Rect box;
  for (int step = 0; step <= steps; ++step) {
    beforeUpdate(probe);
    probe.update(step == 0 ? 0 : end / steps * (step == steps ? 1.001 : 1));
    afterUpdate(probe);
    box = box.united(probe.bounds());
  }
  return box;
}

std::set<std::string> attachmentKeys(const Puppet& puppet, std::size_t slot) {
  const Rig& rig = puppet.rig();
  std::set<std::string> keys;
  for (const AttachmentInfo& attachment : rig.attachments()) {
    if (attachment.slot != slot) continue;
    if (rig.skins()[attachment.skin].name == "default" || std::ranges::count(puppet.skins(), attachment.skin) > 0) {
      keys.insert(attachment.key);
    }
  }
  return keys;
}

std::optional<std::size_t> defaultAnimation(const Rig& rig) {
  const std::span<const AnimationInfo> all = rig.animations();
  for (const char* name : {"run", "walk", "idle"}) {
    if (const Result<std::size_t> found = rig.findAnimation(name)) return *found;
  }
  const auto moving = std::ranges::find_if(all, [](const AnimationInfo& each) { return each.duration > 0; });
  if (all.empty()) return std::nullopt;
  return moving != all.end() ? static_cast<std::size_t>(moving - all.begin()) : 0;
}

std::optional<std::size_t> fullestSkin(const Rig& rig) {
  Puppet model(rig);
  std::size_t most = model.drawList().parts.size();
  std::optional<std::size_t> fullest;
  for (std::size_t skin = 0; skin < rig.skins().size(); ++skin) {
    model.setSkin(skin);
    model.resetSlots();
    model.pose();
    if (const std::size_t parts = model.drawList().parts.size(); parts > most) {
      most = parts;
      fullest = skin;
    }
  }
  return fullest;
}

}  // namespace butai::tool
