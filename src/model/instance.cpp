#include "butai/model/instance.hpp"

#include <algorithm>
#include <cstdio>

#include <fmt/format.h>

#include "model/instance_state.hpp"
#include "model/kernels.hpp"
#include "model/names.hpp"

namespace butai::model {
namespace {

bool isSpan(double value) { return std::isfinite(value) && value >= 0; }

/// Calls `visit(offset in a pose, number, name)` for each morph target of each part.
template <class Visit>
void forEachMorphTarget(const Compiled& model, Visit visit) {
  for (const Part& part : model.description.parts) {
    const std::vector<MorphTarget>& targets = model.description.meshes[part.mesh].targets;
    for (std::size_t i = 0; i < targets.size(); ++i) visit(model.weightOffsets[part.node] + i, i, targets[i].name);
  }
}

}  // namespace

MatrixRows MatrixRows::from(const Affine3& transform) {
  const auto row = [&](int i) { return Vec4(transform.x[i], transform.y[i], transform.z[i], transform.origin[i]); };
  return {{row(0), row(1), row(2)}};
}

Affine3 MatrixRows::affine() const {
  const auto column = [&](int i) { return Vec3(rows[0][i], rows[1][i], rows[2][i]); };
  return {column(0), column(1), column(2), column(3)};
}

// Each pose starts afresh from the rest pose, with tracks over it from the lowest and then the weights that the game
// set. Nothing of the last one carries over, so one that no track or setting has touched need not be worked out again.
void Instance::State::repose() {
  std::ranges::copy(model->restPose, pose.begin());
  tracks.apply(pose);
  for (const auto& [offset, weight] : fixedWeights) pose[offset] = weight;
  computeMatrices(*model, pose, matrices);
  stale = !tracks.empty();
}

void Instance::State::misuse(const Error& error) const {
  if (onMisuse) return onMisuse(error);
  std::fprintf(stderr, "butai: %s\n", error.message().c_str());
}

bool Instance::State::accepts(bool sensible, std::string_view what) const {
  if (!sensible) {
    misuse({.code = ErrorCode::InvalidArgument,
            .file = model->description.file,
            .cause = fmt::format("{} is out of range", what)});
  }
  return sensible;
}

std::optional<Index> Instance::State::playable(int track, NameOrIndex clip, const TrackOptions& options) const {
  const double sum =
      options.mix.value_or(0) + options.delay + options.time + options.alpha + options.start + options.end.value_or(0);
  if (!accepts(track >= 0, "the track's number")) return std::nullopt;
  if (!accepts(std::isfinite(sum) && isSpan(options.timeScale), "one of the track's options")) return std::nullopt;
  const Result<Index> found = prototype.findClip(clip);
  if (found) return *found;
  misuse(found.error());
  return std::nullopt;
}

void Instance::State::resolveMorphSettings() {
  fixedWeights.clear();
  stale = true;
  for (const auto& [target, weight] : morphSettings) {
    const auto* wantedNumber = std::get_if<std::size_t>(&target);
    const auto* wantedName = std::get_if<std::string>(&target);
    forEachMorphTarget(*model, [&, fixed = weight](std::size_t offset, std::size_t number, std::string_view name) {
      if (wantedName != nullptr ? name == *wantedName : number == *wantedNumber)
        fixedWeights.emplace_back(offset, fixed);
    });
  }
}

bool Instance::State::showParts(std::string_view name, bool visible) {
  const Description& description = model->description;
  bool found = false;
  for (std::size_t i = 0; i < description.parts.size(); ++i) {
    if (description.parts[i].name != name && description.nodes[description.parts[i].node].name != name) continue;
    hiddenParts[i] = !visible;
    found = true;
  }
  return found;
}

Instance::Instance(Prototype prototype) : state_(std::make_shared<State>()) {
  state_->tracks.attach(std::shared_ptr<Tracks>(state_, &state_->tracks));
  setPrototype(std::move(prototype));
}

Instance::~Instance() {
  if (state_) state_->abandoned = true;
}

Instance::Instance(Instance&& other) noexcept = default;

Instance& Instance::operator=(Instance&& other) noexcept {
  if (this == &other) return *this;
  if (state_) state_->abandoned = true;
  state_ = std::move(other.state_);
  return *this;
}

const Prototype& Instance::prototype() const { return state_->prototype; }

void Instance::setPrototype(Prototype prototype) {
  State& state = *state_;
  const Compiled& model = *prototype.compiled_;
  state.tracks.setModel(model);
  state.model = &model;
  state.prototype = std::move(prototype);
  state.pose.resize(model.restPose.size());
  state.matrices.resize((model.blocks * kLanes) + model.jointNodes.size());
  state.hiddenParts.assign(model.description.parts.size(), false);
  for (const auto& [name, visible] : state.visibilitySettings) state.showParts(name, visible);
  state.resolveMorphSettings();
  state.repose();
}

void Instance::update(Seconds dt) {
  State& state = *state_;
  if (!state.accepts(isSpan(dt), "the time step")) return;
  auto& events = state.tracks.events;
  events.dropOld(events.old);
  state.tracks.advance(dt * state.timeScale);
  if (state.stale || !state.tracks.empty()) state.repose();

  if (state.onEvent && events.polled < events.items.size()) {
    // A handler may destroy the instance, or replace its model or itself.
    const std::shared_ptr<State> kept = state_;
    const Prototype names = state.prototype;
    // What handlers set off is delivered too, up to a bound that ends a handler's answering itself for ever.
    std::size_t left = events.items.size() - events.polled + 10'000;
    for (; left > 0 && events.polled < events.items.size() && !state.abandoned && state.onEvent; --left) {
      // A copy, since the handler may add to the queue.
      const ClipEvent event = *events.poll();
      const auto handler = state.onEvent;
      (*handler)(event);
    }
    return events.endUpdate();
  }
  events.endUpdate();
}

ClipEntry Instance::play(int track, NameOrIndex clip, const TrackOptions& options) {
  const std::optional<Index> index = state_->playable(track, clip, options);
  return index ? state_->tracks.play(track, *index, options) : ClipEntry();
}

ClipEntry Instance::queue(int track, NameOrIndex clip, const TrackOptions& options) {
  const std::optional<Index> index = state_->playable(track, clip, options);
  return index ? state_->tracks.queue(track, *index, options) : ClipEntry();
}

ClipEntry Instance::fadeOut(int track, Seconds duration) {
  if (!state_->accepts(track >= 0 && isSpan(duration), "the track or the length of its fade")) return {};
  return state_->tracks.play(track, kNone, {.mix = duration});
}

void Instance::clear(int track) { state_->tracks.clear(track); }

ClipEntry Instance::current(int track) const { return state_->tracks.current(track); }

void Instance::setDefaultMix(Seconds duration) {
  if (state_->accepts(isSpan(duration), "the mix time")) state_->tracks.mixTimes.byDefault = duration;
}

void Instance::setMix(NameOrIndex from, NameOrIndex to, Seconds duration) {
  const std::optional<Index> first = state_->playable(0, from, {.mix = duration});
  const std::optional<Index> second = first ? state_->playable(0, to, {}) : std::nullopt;
  if (second) state_->tracks.setMix(*first, *second, std::max<double>(duration, 0));
}

double Instance::timeScale() const { return state_->timeScale; }

void Instance::setTimeScale(double scale) {
  if (state_->accepts(isSpan(scale), "the time scale")) state_->timeScale = scale;
}

std::optional<ClipEvent> Instance::pollEvent() {
  const ClipEvent* const event = state_->tracks.events.poll();
  return event != nullptr ? std::optional(*event) : std::nullopt;
}

void Instance::setEventHandler(std::function<void(const ClipEvent&)> handler) {
  state_->onEvent = handler ? std::make_shared<const decltype(handler)>(std::move(handler)) : nullptr;
}

void Instance::setMisuseHandler(std::function<void(const Error&)> handler) { state_->onMisuse = std::move(handler); }

void Instance::setMorphWeight(NameOrIndex target, std::optional<float> weight) {
  State& state = *state_;
  if (!state.accepts(std::isfinite(weight.value_or(0)), "the morph weight")) return;
  bool exists = false;
  forEachMorphTarget(*state.model, [&](std::size_t, std::size_t number, std::string_view name) {
    exists = exists || (target.index ? number == *target.index : name == target.name);
  });
  if (!exists) {
    std::vector<std::string_view> names;
    forEachMorphTarget(*state.model, [&](std::size_t, std::size_t, std::string_view name) { names.push_back(name); });
    return state.misuse(notAmong("morph target", target, names, state.model->description));
  }
  using Key = decltype(state.morphSettings)::key_type;
  const Key key = target.index ? Key(*target.index) : Key(std::string(target.name));
  if (weight) {
    state.morphSettings[key] = *weight;
  } else {
    state.morphSettings.erase(key);
  }
  state.resolveMorphSettings();
}

void Instance::setPartVisible(std::string_view name, bool visible) {
  State& state = *state_;
  if (state.showParts(name, visible)) {
    std::erase_if(state.visibilitySettings, [name](const auto& setting) { return setting.first == name; });
    state.visibilitySettings.emplace_back(name, visible);
    return;
  }
  const Description& description = state.model->description;
  std::vector<std::string_view> names;
  for (const Part& part : description.parts) names.insert(names.end(), {part.name, description.nodes[part.node].name});
  state.misuse(notAmong("part", name, names, description));
}

bool Instance::partVisible(Index part) const { return !state_->hiddenParts[part]; }

Affine3 Instance::nodeTransform(Index node) const { return state_->matrices[node].affine(); }

std::span<const MatrixRows> Instance::matrices(Index part) const {
  const Compiled& model = *state_->model;
  const Part& found = model.description.parts[part];
  if (found.skin == kNone) return std::span(state_->matrices).subspan(found.node, 1);
  return std::span(state_->matrices)
      .subspan(model.skinOffsets[found.skin], model.description.skins[found.skin].joints.size());
}

std::span<const float> Instance::morphWeights(Index part) const {
  const Compiled& model = *state_->model;
  const Part& found = model.description.parts[part];
  return std::span(state_->pose)
      .subspan(model.weightOffsets[found.node], model.description.meshes[found.mesh].targets.size());
}

}  // namespace butai::model
