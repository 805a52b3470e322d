#include "rig/pose/puppet_state.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/format.h>

#include "rig/pose/frame.hpp"

namespace butai::rig {

PuppetState::PuppetState(Rig source, const RigData& content, std::shared_ptr<const SkinSet> worn)
    : data(&content),
      player(content.compiled->pool.get()),
      animated(content, *worn, content.compiled->pool.get()),
      skinSet(std::move(worn)),
      touched(touchedSize(content), content.compiled->pool.get()),
      everKept(content.rules.provisionalNeedsEarlierKeep ? content.slots.size() : 0, pool()),
      world(pool()),
      physics(content.physicsConstraints.size(), pool()),
      rig(std::move(source)) {
  program = skinSet->program.get();
  if (content.hasSliders) needWorkingPose();
}

std::shared_ptr<PuppetState> makePuppetState(Rig rig, const RigData& data) {
  using Allocator = PoolAllocator<PuppetState, std::shared_ptr<ArrayPool>>;
  return std::allocate_shared<PuppetState>(Allocator(data.compiled->pool), std::move(rig), data,
                                           data.compiled->skinSet({}));
}

Extras& PuppetState::ensureExtras() {
  if (!extras) extras = std::make_unique<Extras>();
  return *extras;
}

void PuppetState::needWorkingPose() {
  if (hasWorkingPose) return;
  completePose(*this);
  interruptSingleClip(*this);
  ensureExtras().working.emplace(*data, *skinSet, pool()).copyFrom(animated);
  hasWorkingPose = true;
  extras->working->reserveOrder(*data);
  extras->working->markAllColors();
}

PoseOverrides& PuppetState::openOverrides() {
  Extras& own = ensureExtras();
  // Lifting an override would undo what posing has done to the animated pose.
  if (data->compiled->posingEditsValues) needWorkingPose();
  noteChange();
  if (status.partial() && !std::exchange(overridesEdited, true)) own.posedOverrides = own.overrides;
  return own.overrides;
}

void PuppetState::reserveForMixing() {
  player.reserveForMixing(data->compiled->sizes);
  animated.mixedDeforms.reserve(data->compiled->deformStarts.back() + 1);
}

void PuppetState::setSkinSet(std::shared_ptr<const SkinSet> next) {
  const bool sameProgram = next->program.get() == program;
  if (!sameProgram) completePose(*this);
  interruptSingleClip(*this);
  if (geometry && next != skinSet) geometry->leaveCache();
  skinSet = std::move(next);
  program = skinSet->program.get();
  editSlots([](Pose& pose) { pose.slotsChanged = true; });
  if (sameProgram) return;
  status.discardPose();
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

Affine PuppetState::worldOf(std::size_t bone) const { return storedWorld(&world[bone * kWorldFloats]); }

TrackEntry PuppetState::entryHandle(std::int32_t index) {
  TrackEntry handle;
  if (index == kNone || player.entries[index].silent) return handle;
  handle.owner_ = weak_from_this();
  handle.index_ = index;
  handle.generation_ = player.entries[index].generation;
  return handle;
}

TrackEvent PuppetState::eventOf(const QueuedEvent& queued) {
  TrackEvent event = {.type = queued.type, .track = queued.track};
  event.entry.owner_ = weak_from_this();
  event.entry.index_ = queued.entry;
  event.entry.generation_ = queued.generation;
  if (queued.animation != kNone) event.animation = data->animationInfos[queued.animation].name;
  if (queued.key == kNone) return event;
  const Animation& animation = data->animations[queued.animation];
  const Key& key = animation.keys[queued.key];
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

std::optional<std::size_t> PuppetState::indexOrReport(const Result<std::size_t>& index) const {
  if (index) return *index;
  reportMisuse(index.error());
  return std::nullopt;
}

bool PuppetState::accepts(std::string_view what, std::initializer_list<double> numbers) const {
  // Products of a few such numbers are still finite.
  constexpr double kLargest = 1e12;
  const auto* const odd = std::ranges::find_if(numbers, [](double number) { return !(std::abs(number) <= kLargest); });
  if (odd == numbers.end()) return true;
  reportMisuse(
      {.code = ErrorCode::InvalidArgument, .cause = fmt::format("{} cannot be {}", what, fmt::to_string(*odd))});
  return false;
}

}  // namespace butai::rig
