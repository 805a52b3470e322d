// A puppet's track commands: checking their arguments and handing them to the Player.

#include <fmt/format.h>

#include "butai/rig/puppet.hpp"
#include "rig/pose/puppet_state.hpp"

namespace butai {
namespace {

bool isTrack(const rig::PuppetState& puppet, int track) {
  if (track < 0)
    puppet.reportMisuse(
        {.code = ErrorCode::InvalidArgument, .cause = fmt::format("a track number cannot be {}", track)});
  return track >= 0;
}

std::optional<rig::Request> requestFor(rig::PuppetState& puppet, int track, const NameOrIndex& animation,
                                       const TrackOptions& options) {
  const std::optional<std::size_t> index = puppet.indexOrReport(puppet.rig.findAnimation(animation));
  if (!index || !isTrack(puppet, track) ||
      !puppet.accepts("a track option", {options.mix.value_or(0), options.delay, options.time, options.alpha,
                                         options.timeScale, options.start, options.end.value_or(0)})) {
    return std::nullopt;
  }
  const auto number = static_cast<std::int32_t>(*index);
  return rig::Request{track, number, puppet.bind(number), options};
}

}  // namespace

TrackEntry Puppet::play(int track, NameOrIndex animation, const TrackOptions& options) {
  const std::optional<rig::Request> request = requestFor(*state_, track, animation, options);
  return request ? state_->entryHandle(state_->player.play(*request, state_->data->rules)) : TrackEntry();
}

TrackEntry Puppet::queue(int track, NameOrIndex animation, const TrackOptions& options) {
  const std::optional<rig::Request> request = requestFor(*state_, track, animation, options);
  return request ? state_->entryHandle(state_->player.queue(*request, state_->data->rules)) : TrackEntry();
}

TrackEntry Puppet::fadeOut(int track, Seconds duration) {
  if (!isTrack(*state_, track) || !state_->accepts("a fade's length", {duration})) return {};
  return state_->entryHandle(state_->player.fadeOut(track, duration, state_->data->rules));
}

TrackEntry Puppet::queueFadeOut(int track, Seconds duration, Seconds delay) {
  if (!isTrack(*state_, track) || !state_->accepts("a fade's length or delay", {duration, delay})) return {};
  return state_->entryHandle(state_->player.queueFadeOut(track, duration, delay, state_->data->rules));
}

void Puppet::fadeOutAll(Seconds duration) {
  if (!state_->accepts("a fade's length", {duration})) return;
  rig::Player& player = state_->player;
  // A fade takes its track's place in the list, so the list keeps its size.
  for (const rig::Track& track : player.tracks) player.fadeOut(track.number, duration, state_->data->rules);
}

void Puppet::clear(int track) { state_->player.clear(track); }

void Puppet::clearAll() { state_->player.clearAll(); }

TrackEntry Puppet::current(int track) const { return state_->entryHandle(state_->player.currentOf(track)); }

std::vector<TrackEntry> Puppet::tracks() const {
  std::vector<TrackEntry> entries;
  entries.reserve(state_->player.tracks.size());
  for (const rig::Track& track : state_->player.tracks) entries.push_back(state_->entryHandle(track.current));
  return entries;
}

void Puppet::setDefaultMix(Seconds duration) {
  if (!state_->accepts("a mix time", {duration})) return;
  state_->player.mixTimes.byDefault = duration;
  if (duration > 0) state_->reserveForMixing();
}

void Puppet::setMix(NameOrIndex from, NameOrIndex to, Seconds duration) {
  const std::optional<std::size_t> first = state_->indexOrReport(rig().findAnimation(from));
  const std::optional<std::size_t> second = state_->indexOrReport(rig().findAnimation(to));
  if (!first || !second || !state_->accepts("a mix time", {duration})) return;
  state_->player.mixTimes.set(static_cast<std::int32_t>(*first), static_cast<std::int32_t>(*second), duration);
  state_->reserveForMixing();
}

void Puppet::imitateSpineRuntimeEvents() { state_->player.imitatesSpineRuntime = true; }

double Puppet::timeScale() const { return state_->player.timeScale; }

void Puppet::setTimeScale(double scale) {
  if (state_->accepts("a time scale", {scale})) state_->player.timeScale = scale;
}

}  // namespace butai
