#include "model/tracks.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "model/kernels.hpp"

namespace butai::model {
namespace {

using EventType = ClipEvent::Type;
using track_logic::kMostEventsInStep;
using track_logic::kSlack;

/// Calls `visit` with the entries of each track in turn.
template <class Visit>
void forEachTrack(std::span<Tracks::Entry> entries, Visit visit) {
  while (!entries.empty()) {
    std::size_t count = 1;
    while (count < entries.size() && entries[count].track == entries[0].track) ++count;
    visit(entries.first(count));
    entries = entries.subspan(count);
  }
}

}  // namespace

double Tracks::Entry::clipTime() const {
  if (!loop || time < length || length <= 0) return start + std::clamp(time, 0.0, length);
  return start + std::clamp(time - (std::floor(time / length) * length), 0.0, length);
}

bool Tracks::Entry::fadedIn() const { return phase != Phase::Queued && delay <= 0 && mixTime + kSlack >= mixDuration; }

std::string_view Tracks::nameOf(Index clip) const {
  return clip == kNone ? std::string_view() : model_->description.clips[clip].name;
}

ClipEntry Tracks::handleOf(const Entry& entry) const {
  ClipEntry handle;
  handle.owner_ = self_;
  handle.id_ = entry.id;
  return handle;
}

Tracks::Entry* Tracks::find(const ClipEntry& handle) {
  const std::shared_ptr<Tracks> owner = handle.owner_.lock();
  if (!owner) return nullptr;
  const auto found = std::ranges::find(owner->entries_, handle.id_, &Entry::id);
  if (found != owner->entries_.end()) return found->phase == Phase::Held ? nullptr : &*found;
  for (auto& [track, backlog] : owner->backlogs_) {
    const auto queued = std::ranges::lower_bound(backlog, handle.id_, {}, &Entry::id);
    if (queued != backlog.end() && queued->id == handle.id_) return &*queued;
  }
  return nullptr;
}

std::string_view Tracks::nameOf(const ClipEntry& handle) {
  const Entry* entry = find(handle);
  return entry == nullptr ? std::string_view() : handle.owner_.lock()->nameOf(entry->clip);
}

std::span<Tracks::Entry> Tracks::entriesOf(int track) {
  const auto range = std::ranges::equal_range(entries_, track, {}, &Entry::track);
  return {range.begin(), range.end()};
}

void Tracks::announce(EventType type, const Entry& entry) {
  events.items.push_back({type, entry.track, nameOf(entry.clip), handleOf(entry)});
}

void Tracks::announceEnd(const Entry& entry) {
  if (entry.phase == Phase::Held) return;
  if (entry.phase != Phase::Queued) announce(EventType::End, entry);
  announce(EventType::Dispose, entry);
}

template <class Unwanted>
void Tracks::drop(std::span<Entry> among, Unwanted unwanted) {
  if (among.empty()) return;
  const auto first = entries_.begin() + (among.data() - entries_.data()), last = first + std::ssize(among);
  const auto kept = std::remove_if(first, last, [&](const Entry& entry) {
    if (!unwanted(entry)) return false;
    announceEnd(entry);
    return true;
  });
  entries_.erase(kept, last);
}

void Tracks::dropBacklog(int track) {
  if (const auto backlog = backlogs_.extract(track)) {
    for (const Entry& entry : backlog.mapped()) announceEnd(entry);
  }
}

void Tracks::refill(int track) {
  const auto backlog = backlogs_.find(track);
  if (backlog == backlogs_.end()) return;
  insert(backlog->second.front());
  backlog->second.pop_front();
  if (backlog->second.empty()) backlogs_.erase(backlog);
}

void Tracks::setModel(const Compiled& model) {
  const std::vector<Clip>& clips = model.description.clips;
  const auto namesake = [&](std::string_view name) { return std::ranges::find(clips, name, &Clip::name); };
  // For now, every entry joins the one list.
  for (const auto& [track, backlog] : std::exchange(backlogs_, {}))
    entries_.insert(std::ranges::upper_bound(entries_, track, {}, &Entry::track), backlog.begin(), backlog.end());
  drop(entries_,
       [&](const Entry& entry) { return entry.clip != kNone && namesake(nameOf(entry.clip)) == clips.end(); });
  for (Entry entry : std::exchange(entries_, {})) {
    if (entry.clip != kNone) {
      // Several clips may have one name.
      const bool keepsPlace = entry.clip < clips.size() && clips[entry.clip].name == nameOf(entry.clip);
      if (!keepsPlace) entry.clip = static_cast<Index>(namesake(nameOf(entry.clip)) - clips.begin());
      if (entry.wholeClip) entry.length = std::max(clips[entry.clip].duration - entry.start, 0.0);
    }
    append(entry);
  }
  for (ClipEvent& event : events.items) {
    const auto clip = namesake(event.animation);
    event.animation = clip == clips.end() ? std::string_view() : clip->name;
  }
  model_ = &model;
}

Tracks::Entry Tracks::makeEntry(int track, Index clip, const TrackOptions& options, const Entry* previous) {
  Entry entry{.id = ++lastId_,
              .track = track,
              .clip = clip,
              .loop = options.loop,
              .reverse = options.reverse,
              .additive = options.additive,
              .wholeClip = !options.end,
              .alpha = options.alpha,
              .timeScale = options.timeScale,
              .time = std::max<double>(options.time, 0),
              .start = options.start};
  if (options.mix) {
    entry.mixDuration = std::max<double>(*options.mix, 0);
  } else if (previous != nullptr) {
    entry.mixDuration = mixTimes.between(nameOf(previous->clip), nameOf(clip));
  }
  entry.length = clip == kNone
                     ? entry.mixDuration
                     : std::max(options.end.value_or(model_->description.clips[clip].duration) - entry.start, 0.0);
  return entry;
}

void Tracks::insert(const Entry& entry) {
  entries_.insert(std::ranges::upper_bound(entries_, entry.track, {}, &Entry::track), entry);
}

void Tracks::append(const Entry& entry) {
  const std::span<Entry> others = entriesOf(entry.track);
  if (others.empty() || others.back().phase != Phase::Queued) return insert(entry);
  backlogs_[entry.track].push_back(entry);
  // An update should not allocate when it refills.
  const std::size_t room = entries_.size() + (2 * backlogs_.size());
  if (entries_.capacity() < room) entries_.reserve(2 * room);
}

void Tracks::takeOver(Entry* previous, Entry& next) {
  if (previous != nullptr && previous->phase == Phase::Current) {
    previous->phase = Phase::Fading;
    announce(EventType::Interrupt, *previous);
  }
  next.phase = Phase::Current;
  next.delay = 0;
  announce(EventType::Start, next);
}

ClipEntry Tracks::play(int track, Index clip, const TrackOptions& options) {
  // An entry that has not shown yet has nothing to fade out, so calls between two updates do not pile up.
  drop(entriesOf(track), [](const Entry& entry) {
    const bool unseen = entry.phase == Phase::Current && (entry.delay > 0 || (entry.mixTime == 0 && !entry.fadedIn()));
    return entry.phase == Phase::Queued || unseen;
  });
  dropBacklog(track);
  const std::span<Entry> others = entriesOf(track);
  Entry* previous = others.empty() ? nullptr : &others.back();
  Entry entry = makeEntry(track, clip, options, previous);
  takeOver(previous, entry);
  entry.delay = std::max<double>(options.delay, 0);
  insert(entry);
  dropCovered(entriesOf(track));
  return handleOf(entry);
}

ClipEntry Tracks::queue(int track, Index clip, const TrackOptions& options) {
  const std::span<Entry> others = entriesOf(track);
  if (others.empty() || others.back().phase == Phase::Held) return play(track, clip, options);
  const auto backlog = backlogs_.find(track);
  const Entry& last = backlog != backlogs_.end() ? backlog->second.back() : others.back();
  Entry entry = makeEntry(track, clip, options, &last);
  const double end = track_logic::nextEnd(last.time, last.length, last.loop);
  entry.delay = std::max(track_logic::takeOverTime(options.delay, end, entry.mixDuration * last.timeScale), 0.0);
  append(entry);
  return handleOf(entry);
}

void Tracks::clear(int track) {
  drop(entriesOf(track), [](const Entry& entry) { return entry.phase == Phase::Queued; });
  dropBacklog(track);
  for (Entry& entry : entriesOf(track)) {
    announceEnd(entry);
    entry.phase = Phase::Held;
  }
}

ClipEntry Tracks::current(int track) const {
  for (const Entry& entry : std::ranges::equal_range(entries_, track, {}, &Entry::track)) {
    if (entry.phase == Phase::Current) return handleOf(entry);
  }
  return {};
}

void Tracks::advanceEntry(Entry& entry, double dt) {
  if (entry.phase == Phase::Held) return;
  const double waited = std::min(entry.delay, dt);
  entry.delay -= waited;
  if (entry.delay > 0) return;
  const double before = entry.time;
  entry.time += (dt - waited) * entry.timeScale;
  entry.mixTime += dt - waited;
  if (entry.time + kSlack < entry.length || entry.clip == kNone) return;

  double completions = entry.completed ? 0 : 1;
  if (entry.loop && entry.length > 0) {
    completions = std::floor((entry.time + kSlack) / entry.length) - std::floor((before + kSlack) / entry.length);
  }
  entry.completed = true;
  if (!(completions > 0)) return;
  for (auto left = static_cast<int>(std::min(completions, kMostEventsInStep)); left > 0; --left) {
    announce(EventType::Complete, entry);
  }
}

void Tracks::advanceTrack(int track, double dt) {
  std::span<Entry> entries = entriesOf(track);
  auto begun = static_cast<std::size_t>(std::ranges::find(entries, Phase::Queued, &Entry::phase) - entries.begin());
  for (;; ++begun) {
    // The step is cut where a queued entry takes over, so that the result does not depend on the frame rate.
    Entry* last = begun > 0 ? &entries[begun - 1] : nullptr;
    double wait = std::numeric_limits<double>::infinity();
    if (begun < entries.size()) {
      const double ahead = last != nullptr && last->phase == Phase::Current ? entries[begun].delay - last->time : 0;
      if (ahead <= 0) {
        wait = last != nullptr && last->phase == Phase::Current ? last->delay : 0;
      } else if (last->timeScale > 0) {
        wait = last->delay + (ahead / last->timeScale);
      }
    }
    const double step = std::min(wait, dt);
    // An entry's clock stops when a later one has covered it.
    double shown = step;
    for (std::size_t i = begun; i-- > 0;) {
      const double untilCovering = entries[i].delay + std::max(entries[i].mixDuration - entries[i].mixTime, 0.0);
      advanceEntry(entries[i], shown);
      shown = std::min(shown, untilCovering);
      if (shown <= 0) break;
    }
    if (wait > dt + kSlack) return;
    dt -= step;
    takeOver(last, entries[begun]);
    refill(track);
    entries = entriesOf(track);
  }
}

void Tracks::dropCovered(std::span<Entry> among) {
  if (among.empty()) return;
  const auto first = static_cast<std::size_t>(among.data() - entries_.data());
  for (std::size_t i = first + among.size(); i-- > first;) {
    const Entry& cover = entries_[i];
    if (!cover.fadedIn()) continue;
    const auto sameTrack = [&](std::size_t other) {
      return other < entries_.size() && entries_[other].track == cover.track;
    };
    const std::size_t end = cover.clip == kNone && !sameTrack(i + 1) ? i + 1 : i;
    while (sameTrack(i - 1)) --i;
    for (std::size_t gone = i; gone < end; ++gone) announceEnd(entries_[gone]);
    entries_.erase(entries_.begin() + static_cast<std::ptrdiff_t>(i),
                   entries_.begin() + static_cast<std::ptrdiff_t>(end));
  }
}

void Tracks::advance(double dt) {
  for (std::size_t first = 0; first < entries_.size(); first += entriesOf(entries_[first].track).size())
    advanceTrack(entries_[first].track, dt);
  dropCovered(entries_);
}

void Tracks::applyTrack(std::span<const Entry> entries, std::span<float> pose) {
  const auto sampleInto = [this](const Entry& entry, std::span<float> target) {
    const double time = entry.reverse ? (2 * entry.start) + entry.length - entry.clipTime() : entry.clipTime();
    sample(model_->clips[entry.clip], static_cast<float>(std::clamp(time, -1e30, 1e30)), target);
  };
  const Entry& first = entries[0];
  const bool alone = entries.size() == 1 || entries[1].phase == Phase::Queued;
  if (alone && first.fadedIn() && first.alpha == 1 && !first.additive && first.clip != kNone) {
    return sampleInto(first, pose);
  }

  // Each entry is laid over the tracks below by itself, and the results are crossfaded: so nothing dips toward rest.
  scratch_.resize(3 * pose.size());
  const std::span<float> below = std::span(scratch_).first(pose.size());
  const std::span<float> laid = std::span(scratch_).subspan(pose.size(), pose.size());
  const std::span<float> sampled = std::span(scratch_).last(pose.size());
  std::ranges::copy(pose, below.begin());
  for (const Entry& entry : entries) {
    if (entry.phase == Phase::Queued || entry.delay > 0) continue;
    std::ranges::copy(below, laid.begin());
    if (entry.clip != kNone) {
      std::ranges::copy(entry.additive ? std::span(model_->restPose) : below, sampled.begin());
      sampleInto(entry, sampled);
      (entry.additive ? addDifference : blend)(*model_, laid, sampled, entry.alpha);
    }
    blend(*model_, pose, laid, entry.fadedIn() ? 1 : static_cast<float>(entry.mixTime / entry.mixDuration));
  }
}

void Tracks::apply(std::span<float> pose) {
  for (const bool held : {true, false}) {
    forEachTrack(entries_, [&](std::span<Entry> entries) {
      if ((entries.back().phase == Phase::Held) == held) applyTrack(entries, pose);
    });
  }
}

}  // namespace butai::model
