#include "rig/pose/puppet_state.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "rig/pose/frame.hpp"

namespace butai::rig {

PuppetState::PuppetState(Rig source, const RigData& content, std::shared_ptr<const Outfit> worn)
    : data(&content),
      player(content.compiled->pool.get()),
      animated(content, *worn, content.compiled->pool.get()),
      outfit(std::move(worn)),
      touched(touchedSize(content), content.compiled->pool.get()),
      world(pool()),
      physics(content.physicsConstraints.size(), pool()),
      rig(std::move(source)) {
  program = outfit->program.get();
  if (content.hasSliders) needWorkingPose();
}

Extras& PuppetState::extras() {
  if (!rare) {
    rare = std::make_unique<Extras>();
    if (data->rules.borrowingNeedsEarlierKeep) rare->everKept.resize(data->slots.size());
  }
  return *rare;
}

void PuppetState::needWorkingPose() {
  if (extras().working) return;
  completeDraft(*this);
  interruptSolo(*this);
  rare->working.emplace(*data, *outfit, pool()).copyFrom(animated);
  rare->working->reserveOrder(*data);
  rare->working->markAllColors();
}

BoneHold& PuppetState::holdOf(std::size_t bone) {
  needWorkingPose();
  noteChange();
  touched[bone] |= kMoved | kReshaped;
  std::vector<BoneHold>& holds = rare->boneHolds;
  const auto known = std::ranges::find(holds, bone, &BoneHold::bone);
  return known != holds.end() ? *known : holds.emplace_back(BoneHold{.bone = static_cast<std::uint32_t>(bone)});
}

void PuppetState::reserveForMixing() {
  player.reserveForMixing(data->compiled->sizes);
  animated.mixedDeforms.reserve(data->compiled->deformStarts.back() + 1);
}

void PuppetState::wear(std::shared_ptr<const Outfit> next) {
  const bool sameProgram = next->program.get() == program;
  if (!sameProgram) completeDraft(*this);
  interruptSolo(*this);
  if (geometry && next != outfit) geometry->leaveShelf();
  outfit = std::move(next);
  program = outfit->program.get();
  editSlots([](Pose& pose) { pose.slotsChanged = true; });
  if (sameProgram) return;
  posed = false;
  for (Entry& entry : player.entries) entry.binding = entry.alive ? bind(entry.animation) : nullptr;
}

const Binding* PuppetState::bind(std::int32_t animation) {
  if (animation == kNone) return nullptr;
  const Binding& binding = data->compiled->binding(*program, animation);
  std::ranges::transform(touched, binding.touched, touched.begin(), std::bit_or<std::uint8_t>());
  return &binding;
}

void PuppetState::rebind(Entry& entry, std::int32_t animation) {
  entry.animation = animation;
  entry.binding = bind(animation);
  entry.roles.clear();
  entry.arcs.clear();
  player.rolesStale = true;
}

Affine PuppetState::worldOf(std::size_t bone) const {
  const float* stored = &world[bone * kWorldFloats];
  return {.a = stored[0], .b = stored[3], .c = stored[2], .d = stored[1], .x = stored[4], .y = stored[5]};
}

TrackEntry PuppetState::entryHandle(std::int32_t index) {
  TrackEntry handle;
  if (index == kNone || player.entries[index].silent) return handle;
  handle.owner_ = weak_from_this();
  handle.index_ = index;
  handle.generation_ = player.entries[index].generation;
  return handle;
}

TrackEvent PuppetState::eventOf(const Notice& notice) {
  TrackEvent event = {.type = notice.type, .track = notice.track};
  event.entry.owner_ = weak_from_this();
  event.entry.index_ = notice.entry;
  event.entry.generation_ = notice.generation;
  if (notice.animation != kNone) event.animation = data->animationInfos[notice.animation].name;
  if (notice.key == kNone) return event;
  const Animation& animation = data->animations[notice.animation];
  const Key& key = animation.keys[notice.key];
  const EventInfo& values = animation.events[key.payload];
  event.name = values.name;
  event.time = key.time;
  event.intValue = values.intValue;
  event.floatValue = values.floatValue;
  event.stringValue = values.stringValue;
  event.audio = values.audio;
  event.volume = values.volume;
  event.balance = values.balance;
  return event;
}

PuppetState* PuppetState::ownerOf(const TrackEntry& handle) {
  PuppetState* owner = handle.owner_.lock().get();
  if (owner == nullptr) return nullptr;
  const Entry& entry = owner->player.entries[handle.index_];
  return entry.alive && entry.generation == handle.generation_ ? owner : nullptr;
}

Entry* PuppetState::entryOf(const TrackEntry& handle) {
  PuppetState* owner = ownerOf(handle);
  return owner != nullptr ? &owner->player.entries[handle.index_] : nullptr;
}

std::optional<std::size_t> PuppetState::found(const Result<std::size_t>& index) const {
  if (index) return *index;
  complain(index.error());
  return std::nullopt;
}

bool PuppetState::sensible(std::string_view what, std::initializer_list<double> numbers) const {
  // Products of a few such numbers are still finite.
  constexpr double kLargest = 1e12;
  const auto* const odd = std::ranges::find_if(numbers, [](double number) { return !(std::abs(number) <= kLargest); });
  if (odd == numbers.end()) return true;
  complain({.code = ErrorCode::InvalidArgument, .cause = fmt::format("{} cannot be {}", what, *odd)});
  return false;
}

}  // namespace butai::rig
