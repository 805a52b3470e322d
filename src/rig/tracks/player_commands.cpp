// The part of Player that adds and removes entries.

#include <algorithm>
#include <atomic>
#include <utility>

#include "rig/tracks/player.hpp"

namespace butai::rig {
namespace {

using Type = TrackEvent::Type;

/// The lowest free one of these is taken first, which keeps the entries of ordinary play side by side.
constexpr std::size_t kSearchedEntries = 16;

/// One count for all puppets: a restore undoes entries and brings in other puppets', and no handle may fit those.
std::uint32_t nextGeneration() {
  static std::atomic<std::uint32_t> latest = 0;
  return latest.fetch_add(1, std::memory_order_relaxed) + 1;
}

double queuedDelay(const Entry& predecessor, double delay, double mix, const Rules& rules) {
  const double span = predecessor.span(), time = predecessor.time;
  if (delay <= 0 && span == 0 && rules.emptyPredecessorIgnoresDelay) return rules.predecessorEndIgnoresTime ? 0 : time;
  const bool ignoresTime = rules.predecessorEndIgnoresTime && span != 0 && !predecessor.loop;
  delay =
      track_logic::takeOverTime(delay, ignoresTime ? span : track_logic::nextEnd(time, span, predecessor.loop), mix);
  return rules.delaysNeverNegative ? std::max(delay, 0.0) : delay;
}

}  // namespace

std::int32_t Player::currentOf(std::int32_t track) const {
  const auto found = std::ranges::lower_bound(tracks, track, {}, &Track::number);
  return found != tracks.end() && found->number == track ? found->current : kNone;
}

Pooled<Track>::iterator Player::placeOf(std::int32_t track) {
  return std::ranges::lower_bound(tracks, track, {}, &Track::number);
}

std::int32_t Player::oldestBeneath(std::int32_t entry) const {
  while (entries[entry].from != kNone) entry = entries[entry].from;
  return entry;
}

void Player::addEvent(Type type, std::int32_t entry, std::int32_t key) {
  const Entry& source = entries[entry];
  if (!source.silent) events.items.push_back({type, source.track, source.animation, entry, source.generation, key});
}

void Player::reserveForMixing(const PlaySizes& sizes) {
  constexpr std::size_t kEntries = 6, kTracks = 4, kEvents = 24, kPartGroups = 7;
  reserved = true;
  if (entries.size() < kEntries) entries.resize(kEntries);
  tracks.reserve(kTracks);
  events.items.reserve(kEvents);
  for (Entry& entry : std::span(entries).first(std::min(entries.size(), kDeepestStack))) {
    if (entry.roles.capacity() == 0) entry.roles = Pooled<MixRole>(entries.get_allocator());
    if (entry.arcs.capacity() == 0) entry.arcs = Pooled<float>(entries.get_allocator());
    entry.roles.reserve(sizes.timelines + sizes.channels + (kPartGroups * kGroupChannels));
    entry.arcs.reserve(2 * (sizes.rotations + kGroupChannels));
  }
}

void Player::copyFrom(const Player& other) {
  if (entries.size() < other.entries.size()) entries.resize(other.entries.size());
  firstFree = kNone;
  for (std::size_t i = 0; i < entries.size(); ++i) {
    Entry& entry = entries[i];
    if (i < other.entries.size() && other.entries[i].alive) {
      entry = other.entries[i];
      continue;
    }
    entry.alive = false;
    entry.binding = nullptr;
    if (i >= kSearchedEntries) entry.nextFree = std::exchange(firstFree, static_cast<std::int32_t>(i));
  }
  tracks = other.tracks;
  events.items.reserve(other.events.items.capacity());
  events = other.events;
  timeScale = other.timeScale;
  rolesStale = other.rolesStale;
  imitatesSpineRuntime = other.imitatesSpineRuntime;
  mixTimes = other.mixTimes;
}

std::int32_t Player::allocate() {
  const auto searched = entries.begin() + static_cast<std::ptrdiff_t>(std::min(entries.size(), kSearchedEntries));
  auto free = std::ranges::find(entries.begin(), searched, false, &Entry::alive);
  if (free == searched) {
    free = firstFree == kNone ? entries.emplace(entries.end())
                              : entries.begin() + std::exchange(firstFree, entries[firstFree].nextFree);
  }
  Entry fresh = {
      .alive = true, .generation = nextGeneration(), .roles = std::move(free->roles), .arcs = std::move(free->arcs)};
  fresh.roles.clear();
  fresh.arcs.clear();
  *free = std::move(fresh);
  return static_cast<std::int32_t>(free - entries.begin());
}

std::int32_t Player::create(const Request& request, std::int32_t predecessor) {
  const TrackOptions& options = request.options;
  const std::int32_t index = allocate();
  Entry& entry = entries[index];
  entry.track = request.track;
  entry.animation = request.animation;
  entry.binding = request.binding;
  entry.loop = options.loop;
  entry.reverse = options.reverse;
  entry.additive = options.additive;
  entry.time = options.time;
  entry.speed = options.timeScale;
  entry.weight = options.alpha;
  entry.start = options.start;
  entry.skipsEarlierEvents = entry.start > 0;
  entry.end = options.end.value_or(request.binding != nullptr ? request.binding->clip.source->duration : 0);
  entry.mixDuration = options.mix.value_or(
      predecessor == kNone ? 0 : mixTimes.between(entries[predecessor].animation, request.animation));
  return index;
}

void Player::begin(std::int32_t entry, std::int32_t beneath, bool interrupts) {
  Entry& top = entries[entry];
  auto track = placeOf(top.track);
  if (track == tracks.end() || track->number != top.track) track = tracks.insert(track, {top.track});
  track->current = entry;
  if (top.next == kNone) track->last = entry;
  if (beneath != kNone) {
    Entry& old = entries[beneath];
    if (interrupts) addEvent(Type::Interrupt, beneath);
    top.from = beneath;
    top.mixTime = 0;
    old.to = entry;
    old.next = kNone;
    old.arcs.clear();
    if (old.from != kNone && old.mixDuration > 0)
      top.interruptedShare *= static_cast<float>(std::min(1.0, old.mixTime / old.mixDuration));
  }
  addEvent(Type::Start, entry);
  rolesStale = true;

  // Fades that are always interrupted would pile up for ever, long after the oldest have ceased to show.
  std::int32_t deepest = entry;
  for (std::size_t depth = 1; depth < kDeepestStack && deepest != kNone; ++depth) deepest = entries[deepest].from;
  if (deepest != kNone) finishBeneath(deepest);
}

std::int32_t Player::addSilentEntry(std::int32_t track) {
  const std::int32_t index = create({.track = track}, kNone);
  entries[index].silent = true;
  entries[index].applied = {0, 0};
  return index;
}

void Player::dispose(std::int32_t entry) {
  addEvent(Type::Dispose, entry);
  entries[entry].alive = false;
  if (std::cmp_greater_equal(entry, kSearchedEntries)) entries[entry].nextFree = std::exchange(firstFree, entry);
}

void Player::finish(std::int32_t entry) {
  addEvent(Type::End, entry);
  dispose(entry);
  rolesStale = true;
}

void Player::finishBeneath(std::int32_t entry) {
  for (std::int32_t old = std::exchange(entries[entry].from, kNone); old != kNone; old = entries[old].from) finish(old);
}

void Player::dropQueue(std::int32_t entry) {
  for (std::int32_t queued = std::exchange(entries[entry].next, kNone); queued != kNone;
       queued = entries[queued].next) {
    dispose(queued);
  }
}

std::int32_t Player::play(const Request& request, const Rules& rules) {
  std::int32_t beneath = currentOf(request.track);
  const bool replaces = beneath != kNone && !entries[beneath].wasApplied() &&
                        (!rules.playReplacesOnlySameAnimation || entries[beneath].animation == request.animation);
  if (replaces) {
    addEvent(Type::Interrupt, beneath);
    finish(beneath);
  }
  if (beneath != kNone) dropQueue(beneath);
  if (replaces) beneath = entries[beneath].from;
  if (beneath == kNone && request.options.mix > 0.0) beneath = addSilentEntry(request.track);
  const std::int32_t index = create(request, beneath);
  entries[index].delay = request.options.delay;
  begin(index, beneath, !replaces);
  return index;
}

std::int32_t Player::queue(const Request& request, const Rules& rules) {
  if (currentOf(request.track) == kNone) {
    const std::int32_t index = play(request, rules);
    if (rules.delaysNeverNegative) entries[index].delay = std::max(entries[index].delay, 0.0);
    return index;
  }
  Track& track = *placeOf(request.track);
  const std::int32_t last = track.last, index = create(request, last);
  track.last = entries[last].next = index;
  entries[index].stepStart = entries[last].time;
  entries[index].delay = queuedDelay(entries[last], request.options.delay, entries[index].mixDuration, rules);
  return index;
}

std::int32_t Player::fadeOut(std::int32_t track, double duration, const Rules& rules) {
  const std::int32_t index = play({.track = track}, rules);
  entries[index].mixDuration = entries[index].trackEnd = duration;
  return index;
}

std::int32_t Player::queueFadeOut(std::int32_t track, double duration, double delay, const Rules& rules) {
  const bool subtractsFirst = delay <= 0 && rules.emptyPredecessorIgnoresDelay;
  const std::int32_t index =
      queue({.track = track, .options = {.delay = subtractsFirst ? delay - duration : delay}}, rules);
  Entry& entry = entries[index];
  if (delay <= 0 && !subtractsFirst) {
    entry.delay += entry.mixDuration - duration;
    if (rules.delaysNeverNegative) entry.delay = std::max(entry.delay, 0.0);
  }
  entry.mixDuration = entry.trackEnd = duration;
  return index;
}

void Player::finishTrack(std::int32_t current) {
  finish(current);
  dropQueue(current);
  finishBeneath(current);
}

void Player::clear(std::int32_t track) {
  const std::int32_t current = currentOf(track);
  if (current == kNone) return;
  finishTrack(current);
  tracks.erase(placeOf(track));
}

void Player::clearAll() {
  for (const Track& track : tracks) finishTrack(track.current);
  tracks.clear();
}

}  // namespace butai::rig
