#include "butai/scene/particles.hpp"

#include <algorithm>

#include <glm/geometric.hpp>

#include "butai/core/internal/scoped_flag.hpp"
#include "butai/scene/canvas.hpp"
#include "butai/scene/scene.hpp"
#include "particles/emitter_state.hpp"
#include "particles/quad_builder.hpp"
#include "particles/spawn.hpp"

namespace butai {
namespace particles {
namespace {

/// What all of a scene's particles draw with.
struct DrawResources final : System {
  explicit DrawResources(Scene& /*scene*/) {}

  Texture dot = softDot();
  std::array<gfx::Quad, Block::kCapacity> quads;
};

/// Factors from an effect's axes, whose y is down, to a node's.
Vec3 axesOf(const Node& node) { return {1, node.layer() != nullptr && node.layer()->hasDepth() ? -1 : 1, 1}; }

Affine3 withAxes(Affine3 transform, Vec3 axes) {
  transform.y *= axes.y;
  return transform;
}

Facing facingOn(const Canvas& canvas) {
  if (!canvas.layer().hasDepth()) return {};
  // The first two rows of the projection are the camera's right and up.
  const Mat4& toClip = canvas.renderer().settings().viewProjection;
  const Affine3 toOwn = canvas.transform.inverse();
  const auto row = [&](int i) {
    return toOwn.direction(glm::normalize(Vec3(toClip[0][i], toClip[1][i], toClip[2][i])) * scaleOf(canvas.transform));
  };
  return {row(0), -row(1)};
}

}  // namespace
}  // namespace particles

struct Particles::State {
  struct Drawing {
    std::unique_ptr<particles::QuadBuilder> builder;  ///< Only while there are particles to draw.
    Asset<Texture> named;                             ///< For an emitter that has an image's name and no texture.
  };
  /// A call that waits until none of the game's functions is running.
  struct Request {
    enum class Kind : std::uint8_t { Burst, Clear, Restart } kind;
    Vec3 point{0, 0, 0};
    std::optional<int> count;
  };

  [[nodiscard]] const Texture& textureOf(std::size_t emitter, const particles::DrawResources& resources) const {
    if (const Texture& own = emitters[emitter].emitter().texture) return own;
    return drawings[emitter].named ? *drawings[emitter].named : resources.dot;
  }

  [[nodiscard]] const particles::QuadBuilder& builderOf(std::size_t emitter) {
    std::unique_ptr<particles::QuadBuilder>& builder = drawings[emitter].builder;
    if (!builder) builder = std::make_unique<particles::QuadBuilder>(emitters[emitter].emitter());
    return *builder;
  }

  /// A game may keep thousands of effects that have run out.
  void shrink(bool emitting) {
    for (std::size_t i = 0; i < emitters.size(); ++i) {
      const bool willEmit = emitting && emitters[i].emitsAfter(clock.value_or(-1));
      emitters[i].shrink(willEmit);
      if (!willEmit && emitters[i].blockList().blocks().empty()) drawings[i].builder.reset();
    }
  }

  std::optional<std::uint32_t> version;
  std::shared_ptr<const ParticleEffect> effect;
  std::vector<particles::EmitterState> emitters;
  std::vector<Drawing> drawings;
  /// Replaced whole, so that a function may set another while it runs.
  std::shared_ptr<const particles::Callbacks> callbacks = std::make_shared<particles::Callbacks>();
  std::optional<double> clock;  ///< None before the first update.
  Affine3 lastPlacement;
  std::vector<Request> requests;
  bool busy = false;  ///< While the game's functions may be holding spans.
};

Particles::Particles(Scene& scene, const AssetArg<ParticleEffect>& effect, const Options& options)
    : Node(scene), options_(options), state_(std::make_unique<State>()) {
  if (!options_.seed) options_.seed = scene.nextSeed();
  setEffect(effect);
  setUpdating(true);
}

Particles::Particles(Scene& scene, ParticleEmitter emitter, const Options& options)
    : Particles(scene, ParticleEffect{.emitters = {std::move(emitter)}}, options) {}

Particles::~Particles() = default;

void Particles::setEffect(const AssetArg<ParticleEffect>& effect) {
  effect_ = effect.get(scene().assets());
  state_->version.reset();
  takeEffect();
}

void Particles::takeEffect() {
  State& state = *state_;
  if (state.busy || std::exchange(state.version, effect_.version()) == effect_.version()) return;
  if (const Result<> valid = effect_ ? effect_->validate() : Result<>(); !valid) {
    scene().warn(valid.error());
    return;
  }
  state.effect = effect_.share();
  state.drawings.clear();
  const std::size_t count = state.effect ? state.effect->emitters.size() : 0;
  while (state.emitters.size() > count) state.emitters.pop_back();
  for (std::size_t i = 0; i < count; ++i) {
    const ParticleEmitter& emitter = state.effect->emitters[i];
    if (i == state.emitters.size()) state.emitters.emplace_back(i, *options_.seed);
    state.emitters[i].setEmitter(emitter);
    state.drawings.emplace_back();
    if (!emitter.texture && !emitter.image.empty())
      state.drawings[i].named = scene().assets().get<Texture>(emitter.image);
  }
}

Affine3 Particles::placement() const { return particles::withAxes(worldTransform(), particles::axesOf(*this)); }

void Particles::burst(Vec3 point, std::optional<int> count) {
  state_->requests.push_back({State::Request::Kind::Burst, point, count});
  runRequests();
}

void Particles::clear() {
  state_->requests.push_back({State::Request::Kind::Clear});
  runRequests();
}

void Particles::restart() {
  state_->requests.push_back({State::Request::Kind::Restart});
  runRequests();
}

void Particles::runRequests() {
  State& state = *state_;
  if (state.busy) return;
  takeEffect();
  const ScopedFlag busy(state.busy);
  const auto callbacks = state.callbacks;
  // Those that are made on the way wait for the next frame, so that a birth that asks for another cannot hang.
  const std::size_t count = state.requests.size();
  for (std::size_t i = 0; i < count; ++i) {
    const State::Request request = state.requests[i];
    const bool restarts = request.kind == State::Request::Kind::Restart;
    if (restarts) state.clock.reset();
    for (particles::EmitterState& running : state.emitters) {
      if (request.kind == State::Request::Kind::Burst) {
        running.burst(request.count.value_or(running.emitter().burst), request.point * particles::axesOf(*this),
                      placement(), particles::axesOf(*this), *callbacks);
      } else {
        running.clear();
      }
      if (restarts) running.rewind();
    }
  }
  state.requests.erase(state.requests.begin(), state.requests.begin() + static_cast<std::ptrdiff_t>(count));
}

// The living are moved to the end of the frame first. Those that are due within it are then made at their own moments,
// and moved on from there. It runs late, so that they start where actions and holders have put the node.
void Particles::lateUpdate(Seconds elapsed) {
  takeEffect();
  State& state = *state_;
  if (state.effect) {
    const Affine3 place = placement();
    const bool isFirst = !state.clock;
    const double begin = state.clock.value_or(state.effect->prewarm);
    particles::Interval interval{.begin = begin,
                                 .end = begin + elapsed,
                                 .isFirst = isFirst,
                                 .from = isFirst ? place : state.lastPlacement,
                                 .to = place,
                                 .down = particles::axesOf(*this)};
    state.clock = interval.end;
    state.lastPlacement = place;

    const ScopedFlag busy(state.busy);
    const auto callbacks = state.callbacks;
    for (particles::EmitterState& running : state.emitters) running.advance(interval, *callbacks);
    if (isFirst) interval.begin = 0;
    for (particles::EmitterState& running : state.emitters) {
      if (options_.emitting) running.emit(interval, *callbacks);
    }
  }
  runRequests();
  state.shrink(options_.emitting);
  if (options_.removeWhenFinished && finished()) remove();
}

std::size_t Particles::count() const {
  std::size_t living = 0;
  for (const particles::EmitterState& running : state_->emitters) living += running.blockList().living();
  return living;
}

bool Particles::finished() const {
  const auto emits = [&](const particles::EmitterState& each) { return each.emitsAfter(state_->clock.value_or(-1)); };
  return count() == 0 && state_->requests.empty() &&
         !(options_.emitting && std::ranges::any_of(state_->emitters, emits));
}

void Particles::setBirthHandler(std::function<void(const ParticleSpans&)> setUp) {
  if (alive())
    state_->callbacks =
        std::make_shared<particles::Callbacks>(particles::Callbacks{std::move(setUp), state_->callbacks->step});
}

void Particles::setStepHandler(std::function<void(const ParticleSpans&, Seconds)> step) {
  if (alive())
    state_->callbacks =
        std::make_shared<particles::Callbacks>(particles::Callbacks{state_->callbacks->birth, std::move(step)});
}

void Particles::removed() { std::exchange(state_->callbacks, std::make_shared<particles::Callbacks>()).reset(); }

Rect Particles::localBounds() const {
  if (!alive()) return {};
  auto& resources = scene().system<particles::DrawResources>();
  Box box;
  for (std::size_t i = 0; i < state_->emitters.size(); ++i) {
    const particles::EmitterState& running = state_->emitters[i];
    const Affine3 toOwn =
        running.isLocal() ? particles::withAxes({}, particles::axesOf(*this)) : worldTransform().inverse();
    const IVec2 picture = state_->textureOf(i, resources).size();
    for (const auto& block : running.blockList().blocks()) {
      for (const gfx::Quad& quad : state_->builderOf(i).quadsOf(*block, {}, picture, resources.quads)) {
        for (const Vec3& side : {Vec3(0), quad.across, quad.down, quad.across + quad.down}) {
          box.add(toOwn * (quad.corner + side));
        }
      }
    }
  }
  return box.empty() ? Rect{} : Rect::between(box.low, box.high);
}

void Particles::draw(Canvas& canvas) {
  auto& resources = scene().system<particles::DrawResources>();
  for (std::size_t i = 0; i < state_->emitters.size(); ++i) {
    const particles::EmitterState& running = state_->emitters[i];
    Canvas placed = canvas;
    placed.transform = running.isLocal() ? particles::withAxes(canvas.transform, particles::axesOf(*this)) : Affine3{};
    const particles::Facing facing = particles::facingOn(placed);
    const Texture& texture = state_->textureOf(i, resources);
    for (const auto& block : running.blockList().blocks()) {
      placed.drawQuads({.texture = &texture, .blend = running.emitter().blend},
                       state_->builderOf(i).quadsOf(*block, facing, texture.size(), resources.quads));
    }
  }
}

}  // namespace butai
