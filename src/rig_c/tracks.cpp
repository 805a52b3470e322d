// Playing, queueing and clearing animations.

#include "rig_c/objects.hpp"

namespace butai::capi {
namespace {

std::optional<Seconds> unlessNegative(double time) { return time < 0 ? std::nullopt : std::optional<Seconds>(time); }

TrackOptions trackOptions(std::int32_t loop, const ButaiTrackOptions* given) {
  if (given == nullptr) return {.loop = loop != 0};
  checkStructSize(given->size, sizeof *given, "the track options");
  return {.loop = loop != 0,
          .mix = unlessNegative(given->mix),
          .delay = given->delay,
          .time = given->time,
          .alpha = given->alpha,
          .timeScale = given->time_scale,
          .reverse = given->reverse != 0,
          .additive = given->additive != 0,
          .start = given->start,
          .end = unlessNegative(given->end)};
}

/// Runs a command that gives an entry.
template <class Command>
ButaiEntry entryFrom(ButaiPuppet puppet, const Command& command) {
  return call([&] { return idOf(command(puppetOf(puppet))); });
}

}  // namespace

extern "C" {

int32_t butai_track_options_init(ButaiTrackOptions* options, uint32_t size) {
  return call([&] {
    checkStructSize(size, sizeof *options, "the track options");
    required(options, "the track options") = {.size = size, .alpha = 1, .mix = -1, .time_scale = 1, .end = -1};
  });
}

ButaiEntry butai_puppet_play(ButaiPuppet puppet, int32_t track, int32_t animation, int32_t loop,
                             const ButaiTrackOptions* options) {
  return entryFrom(puppet, [&](Puppet& it) { return it.play(track, byIndex(animation), trackOptions(loop, options)); });
}

ButaiEntry butai_puppet_queue(ButaiPuppet puppet, int32_t track, int32_t animation, int32_t loop,
                              const ButaiTrackOptions* options) {
  return entryFrom(puppet,
                   [&](Puppet& it) { return it.queue(track, byIndex(animation), trackOptions(loop, options)); });
}

ButaiEntry butai_puppet_fade_out(ButaiPuppet puppet, int32_t track, double duration) {
  return entryFrom(puppet, [&](Puppet& it) { return it.fadeOut(track, duration); });
}

ButaiEntry butai_puppet_queue_fade_out(ButaiPuppet puppet, int32_t track, double duration, double delay) {
  return entryFrom(puppet, [&](Puppet& it) { return it.queueFadeOut(track, duration, delay); });
}

int32_t butai_puppet_fade_out_all(ButaiPuppet puppet, double duration) {
  return call([&] { puppetOf(puppet).fadeOutAll(duration); });
}

int32_t butai_puppet_clear(ButaiPuppet puppet, int32_t track) {
  return call([&] { puppetOf(puppet).clear(track); });
}

int32_t butai_puppet_clear_all(ButaiPuppet puppet) {
  return call([&] { puppetOf(puppet).clearAll(); });
}

int32_t butai_puppet_set_mix(ButaiPuppet puppet, int32_t from, int32_t to, double duration) {
  return call([&] { puppetOf(puppet).setMix(byIndex(from), byIndex(to), duration); });
}

ButaiEntry butai_puppet_current(ButaiPuppet puppet, int32_t track) {
  return entryFrom(puppet, [&](const Puppet& it) { return it.current(track); });
}

int32_t butai_puppet_tracks(ButaiPuppet puppet, ButaiEntry* entries, int32_t capacity) {
  return call([&] {
    const auto& object = get<PuppetObject>(puppet);
    return fill(entries, capacity, object.direct.trackCount(),
                [&](std::size_t i) { return entryId(object.direct.currentEntryAt(i)); });
  });
}
}

}  // namespace butai::capi
