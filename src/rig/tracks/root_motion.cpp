#include <algorithm>
#include <cmath>
#include <optional>

#include "rig/tracks/player.hpp"

namespace butai::rig {
namespace {

/// The one channel of a clip that has the last word on a value.
struct ChannelRef {
  const Group* group = nullptr;
  std::size_t index = 0;
};

std::optional<double> motionOf(const Entry& entry, std::uint32_t value) {
  if (entry.binding == nullptr) return std::nullopt;
  ChannelRef channel;
  for (const Group& group : entry.binding->groups) {
    const auto found = std::ranges::find(group.targets, value);
    if (found != group.targets.end()) channel = {&group, static_cast<std::size_t>(found - group.targets.begin())};
  }
  if (channel.group == nullptr) return std::nullopt;
  const auto shown = [&](double time) {
    const Clip& clip = entry.binding->clip;
    return clip.valueAt(*channel.group, channel.index, sampleTime(entry.reverse ? clip.source->duration - time : time));
  };
  const auto travelled = [&](double trackTime) {
    if (!entry.loop || entry.span() == 0) return shown(entry.animationTimeAt(trackTime));
    const double loops = std::floor(trackTime / entry.span());
    return shown(entry.start + trackTime - (loops * entry.span())) + (loops * (shown(entry.end) - shown(entry.start)));
  };
  return travelled(entry.time) - travelled(entry.time - entry.stepped);
}

float mixedMotion(const Player& player, std::uint32_t value) {
  double total = 0;
  for (const Track& track : player.tracks) {
    if (player.entries[track.current].delay > 0) continue;
    const double below = total;
    for (std::int32_t index = player.oldestBeneath(track.current); index != kNone; index = player.entries[index].to) {
      const Entry& entry = player.entries[index];
      const std::optional<double> own = motionOf(entry, value);
      const double goal = !own ? below : below + (entry.weight * (entry.additive ? *own : *own - below));
      total += (goal - total) * (entry.from == kNone ? 1 : entry.progress());
    }
  }
  return std::abs(total) < 1e30 ? static_cast<float>(total) : 0;
}

}  // namespace

Vec2 keyedMotion(const Player& player, std::uint32_t bone) {
  return {mixedMotion(player, RigData::motionValue(bone) + kX), mixedMotion(player, RigData::motionValue(bone) + kY)};
}

}  // namespace butai::rig
