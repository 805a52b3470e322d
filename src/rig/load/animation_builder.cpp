#include "rig/load/animation_builder.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include <fmt/format.h>

#include "rig/data/sort.hpp"

namespace butai::rig {
namespace {

constexpr std::size_t kHandleFloats = 4;

template <class T, class Projection = std::identity>
bool hasRepeats(std::vector<T>& items, Projection project = {}) {
  sortBy(items, project);
  return std::ranges::adjacent_find(items, {}, project) != items.end();
}

}  // namespace

std::uint32_t AnimationBuilder::lengthChannels(Keyed type, std::int32_t target) const {
  const auto path = [&] { return std::get<PathSpec>(builder_.data().constraints[target].spec); };
  switch (type) {
    case Keyed::Translate:
    case Keyed::TranslateX:
    case Keyed::TranslateY:
      return 0b11;
    case Keyed::Ik:
      return 1U << kIkSoftness;
    case Keyed::PathPosition:
      return path().percentPosition ? 0 : 1;
    case Keyed::PathSpacing:
      return path().spacing <= PathSpec::Spacing::Fixed ? 1 : 0;
    default:
      return 0;
  }
}

/// Some files hold a run of keys twice. Spine 3 finds the last run by bisection, and Spine 4 the first by counting up,
/// so the keys that it never reaches are dropped. Every event key fires.
void AnimationBuilder::orderKeys(Timeline& timeline) {
  const std::span<Key> keys = std::span(draft_.keys).subspan(timeline.firstKey);
  if (timeline.type == Keyed::Event || timeline.type == Keyed::PhysicsReset) {
    stableSortBy(keys, &Key::time);
    return;
  }
  std::vector<std::uint32_t> kept;
  for (std::uint32_t i = 0; i < keys.size(); ++i) {
    const auto goesBack = [&] { return !kept.empty() && keys[i].time < keys[kept.back()].time; };
    while (builder_.version() < k40 && goesBack()) kept.pop_back();
    if (!goesBack()) kept.push_back(i);
  }
  const std::size_t width = valuesPerKey(timeline.type);
  const std::span<float> values = std::span(draft_.values).subspan(timeline.firstValue);
  for (std::size_t i = 0; i < kept.size(); ++i) {
    keys[i] = keys[kept[i]];
    for (std::size_t channel = 0; channel < width; ++channel)
      values[(i * width) + channel] = values[(kept[i] * width) + channel];
  }
  timeline.keyCount = static_cast<std::uint32_t>(kept.size());
  draft_.keys.resize(timeline.firstKey + kept.size());
  draft_.values.resize(timeline.firstValue + (kept.size() * width));
}

void AnimationBuilder::endTimeline() {
  if (keysGoBack_) {
    orderKeys(draft_.timelines.back());
    keysGoBack_ = false;
  }
  if (!draft_.timelines.empty() && draft_.timelines.back().keyCount == 0) draft_.timelines.pop_back();
}

void AnimationBuilder::beginTimeline(Keyed type, std::int32_t target, std::int32_t subject) {
  endTimeline();
  if (type == Keyed::Deform && builder_.data().attachments[subject].shape == kNone) {
    refuse(fmt::format("attachment \"{}\" has no vertices to deform", builder_.data().attachmentInfos[subject].name));
  }
  lengthChannels_ = lengthChannels(type, target);
  draft_.timelines.push_back({.type = type,
                              .target = target,
                              .subject = subject,
                              .firstKey = static_cast<std::uint32_t>(draft_.keys.size()),
                              .firstValue = static_cast<std::uint32_t>(draft_.values.size())});
}

void AnimationBuilder::beginFolder(std::vector<std::uint16_t> slots) {
  if (std::vector sorted = slots; hasRepeats(sorted)) refuse("a draw order folder names a slot twice");
  beginTimeline(Keyed::Folder, kNone, static_cast<std::int32_t>(draft_.folders.size()));
  draft_.folders.push_back(std::move(slots));
}

void AnimationBuilder::addKey(float time, const KeyValues& values, std::int32_t payload) {
  Timeline& timeline = draft_.timelines.back();
  if (timeline.keyCount > 0 && time < draft_.keys.back().time) keysGoBack_ = someKeysWentBack_ = true;
  if (std::abs(time) > kLongestTime) refuse(fmt::format("a key lies at {} s", fmt::to_string(time)));
  ++timeline.keyCount;
  draft_.keys.push_back({.time = time, .payload = payload});
  draft_.duration = std::max(draft_.duration, time);
  for (std::uint32_t i = 0, count = valuesPerKey(timeline.type); i < count; ++i) {
    draft_.values.push_back((lengthChannels_ >> i & 1U) != 0 ? builder_.scaled(values[i]) : values[i]);
  }
}

void AnimationBuilder::addDeformKey(float time, std::int64_t at, std::span<const float> offsets) {
  const std::int32_t attachment = draft_.timelines.back().subject;
  const RigData& rig = builder_.data();
  const std::size_t size = rig.shapes[rig.attachments[attachment].shape].fileDeformSize();
  if (!offsets.empty() && (at < 0 || static_cast<std::size_t>(at) + offsets.size() > size)) {
    refuse(fmt::format("a deform key of {} numbers at {} does not fit the {} of attachment \"{}\"", offsets.size(), at,
                       size, rig.attachmentInfos[attachment].name));
  }
  addKey(time, {}, static_cast<std::int32_t>(draft_.deforms.size()));
  draft_.deforms.push_back({offsets.empty() ? 0 : static_cast<std::uint32_t>(at),
                            static_cast<std::uint32_t>(draft_.deformOffsets.size()),
                            static_cast<std::uint32_t>(offsets.size())});
  float farthest = 0;
  for (const float offset : offsets) {
    draft_.deformOffsets.push_back(builder_.scaled(offset));
    farthest = std::max(farthest, std::abs(draft_.deformOffsets.back()));
  }
  builder_.noteDeform(attachment, farthest * std::numbers::sqrt2_v<float>);
}

void AnimationBuilder::addSequenceKey(float time, std::int64_t mode, std::int64_t index, float frameTime) {
  constexpr std::size_t kModeCount = 7;
  constexpr std::size_t kIndexCount = std::size_t{1} << 24;
  const std::uint32_t packed = checkedIndex(mode, kModeCount, "sequence mode") |
                               checkedIndex(index, kIndexCount, "sequence frame") << kSequenceModeBits;
  addKey(time, {frameTime}, static_cast<std::int32_t>(packed));
}

void AnimationBuilder::addOrderKey(float time, std::span<const std::pair<std::int64_t, std::int64_t>> offsets) {
  const Timeline& timeline = draft_.timelines.back();
  const std::size_t size =
      timeline.type == Keyed::Folder ? draft_.folders[timeline.subject].size() : builder_.data().slots.size();
  OrderKey order;
  order.moves.reserve(offsets.size());
  for (const auto& [from, offset] : offsets) {
    order.moves.push_back({checkedIndex(from, size, "slot"), checkedIndex(from + offset, size, "draw order place")});
  }
  if (hasRepeats(order.moves, &OrderKey::Move::to)) refuse("a draw order key puts two slots in one place");
  if (hasRepeats(order.moves, &OrderKey::Move::from)) refuse("a draw order key moves a slot twice");
  addKey(time, {}, static_cast<std::int32_t>(draft_.orders.size()));
  draft_.orders.push_back(std::move(order));
}

void AnimationBuilder::addEventKey(float time, EventInfo event) {
  addKey(time, {}, static_cast<std::int32_t>(draft_.events.size()));
  draft_.events.push_back(std::move(event));
}

void AnimationBuilder::setStepped(std::size_t key) {
  draft_.keys[draft_.timelines.back().firstKey + key].curve = kStepped;
}

std::size_t AnimationBuilder::handleCount() const {
  const bool shared = builder_.data().rules.curveHandlesAreRelative;
  return kHandleFloats * (shared ? 1 : curvesPerKey(draft_.timelines.back().type));
}

void AnimationBuilder::setBezier(std::size_t key, std::span<const float> handles) {
  const std::size_t first = draft_.handles.size();
  draft_.keys[draft_.timelines.back().firstKey + key].curve = static_cast<std::int32_t>(first);
  draft_.handles.insert(draft_.handles.end(), handles.begin(), handles.end());
  if (lengthChannels_ == 0 || builder_.data().rules.curveHandlesAreRelative) return;
  for (std::size_t i = 1; i < handles.size(); i += 2) {
    if ((lengthChannels_ >> (i / kHandleFloats) & 1U) != 0) draft_.handles[first + i] = builder_.scaled(handles[i]);
  }
}

void AnimationBuilder::finishAnimation(std::string_view name) {
  endTimeline();
  RigData& rig = builder_.data();
  if (std::exchange(someKeysWentBack_, false)) {
    rig.warnings.push_back({.place = fmt::format("animation \"{}\"", name),
                            .cause = "some keys go back in time, so one run of keys may hide another"});
  }
  rig.animationNames.add(name, static_cast<std::int32_t>(rig.animations.size()));
  rig.animationInfos.push_back({std::string(name), draft_.duration});
  // The copy is of the exact size, and the draft keeps its room for the next animation.
  rig.animations.push_back(draft_);
  std::apply([](auto&... lists) { (lists.clear(), ...); },
             std::tie(draft_.timelines, draft_.keys, draft_.values, draft_.handles, draft_.deforms,
                      draft_.deformOffsets, draft_.orders, draft_.folders, draft_.events));
  draft_.duration = 0;
}

}  // namespace butai::rig
