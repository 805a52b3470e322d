#include "butai/scene/particles.hpp"

#include <algorithm>

#include <glm/geometric.hpp>

#include "butai/scene/canvas.hpp"
#include "butai/scene/scene.hpp"
#include "particles/birth.hpp"
#include "particles/fountain.hpp"
#include "particles/look.hpp"

namespace butai {
namespace particles {
namespace {

/// What all of a scene's particles draw with.
struct Easel final : System {
  explicit Easel(Scene& /*scene*/) {}

  Texture dot = softDot();
  std::array<gfx::Quad, Block::kCapacity> quads;
};

/// Marks the time in which the game's functions may be holding spans.
class Busy {
 public:
  explicit Busy(bool& flag) : flag_(&flag) { flag = true; }
  ~Busy() { *flag_ = false; }
  Busy(const Busy&) = delete;
  Busy& operator=(const Busy&) = delete;

 private:
  bool* flag_;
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
  struct Style {
    std::unique_ptr<particles::Look> look;  ///< Only while there are particles to draw.
    Asset<Texture> named;                   ///< For an emitter that has an image's name and no texture.
  };
  /// A call that waits until none of the game's functions is running.
  struct Request {
    enum class Kind : std::uint8_t { Burst, Clear, Restart } kind;
    Vec3 point{0, 0, 0};
    std::optional<int> count;
  };

  [[nodiscard]] const Texture& textureOf(std::size_t emitter, const particles::Easel& easel) const {
    if (const Texture& own = fountains[emitter].emitter().texture) return own;
    return styles[emitter].named ? *styles[emitter].named : easel.dot;
  }

  [[nodiscard]] const particles::Look& lookOf(std::size_t emitter) {
    std::unique_ptr<particles::Look>& look = styles[emitter].look;
    if (!look) look = std::make_unique<particles::Look>(fountains[emitter].emitter());
    return *look;
  }

  /// A game may keep thousands of effects that have run out.
  void shrink(bool emitting) {
    for (std::size_t i = 0; i < fountains.size(); ++i) {
      const bool willEmit = emitting && fountains[i].emitsAfter(clock.value_or(-1));
      fountains[i].shrink(willEmit);
      if (!willEmit && fountains[i].store().blocks().empty()) styles[i].look.reset();
    }
  }

  std::optional<std::uint32_t> version;
  std::shared_ptr<const ParticleEffect> effect;
  std::vector<particles::Fountain> fountains;
  std::vector<Style> styles;
  /// Replaced whole, so that a function may set another while it runs.
  std::shared_ptr<const particles::Hooks> hooks = std::make_shared<particles::Hooks>();
  std::optional<double> clock;  ///< None before the first update.
  Affine3 lastPlacement;
  std::vector<Request> requests;
  bool busy = false;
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
  state.styles.clear();
  const std::size_t count = state.effect ? state.effect->emitters.size() : 0;
  while (state.fountains.size() > count) state.fountains.pop_back();
  for (std::size_t i = 0; i < count; ++i) {
    const ParticleEmitter& emitter = state.effect->emitters[i];
    if (i == state.fountains.size()) state.fountains.emplace_back(i, *options_.seed);
    state.fountains[i].setEmitter(emitter);
    state.styles.emplace_back();
    if (!emitter.texture && !emitter.image.empty())
      state.styles[i].named = scene().assets().get<Texture>(emitter.image);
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
  const particles::Busy busy(state.busy);
  const auto hooks = state.hooks;
  // Those that are made on the way wait for the next frame, so that a birth that asks for another cannot hang.
  const std::size_t count = state.requests.size();
  for (std::size_t i = 0; i < count; ++i) {
    const State::Request request = state.requests[i];
    const bool restarts = request.kind == State::Request::Kind::Restart;
    if (restarts) state.clock.reset();
    for (particles::Fountain& fountain : state.fountains) {
      if (request.kind == State::Request::Kind::Burst) {
        fountain.burst(request.count.value_or(fountain.emitter().burst), request.point * particles::axesOf(*this),
                       placement(), particles::axesOf(*this), *hooks);
      } else {
        fountain.clear();
      }
      if (restarts) fountain.rewind();
    }
  }
  state.requests.erase(state.requests.begin(), state.requests.begin() + static_cast<std::ptrdiff_t>(count));
}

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

    const particles::Busy busy(state.busy);
    const auto hooks = state.hooks;
    for (particles::Fountain& fountain : state.fountains) fountain.advance(interval, *hooks);
    if (isFirst) interval.begin = 0;
    for (particles::Fountain& fountain : state.fountains) {
      if (options_.emitting) fountain.emit(interval, *hooks);
    }
  }
  runRequests();
  state.shrink(options_.emitting);
  if (options_.removeWhenFinished && finished()) remove();
}

std::size_t Particles::count() const {
  std::size_t living = 0;
  for (const particles::Fountain& fountain : state_->fountains) living += fountain.store().living();
  return living;
}

bool Particles::finished() const {
  const auto emits = [&](const particles::Fountain& each) { return each.emitsAfter(state_->clock.value_or(-1)); };
  return count() == 0 && state_->requests.empty() &&
         !(options_.emitting && std::ranges::any_of(state_->fountains, emits));
}

void Particles::setBirthHandler(std::function<void(const ParticleSpans&)> setUp) {
  if (alive())
    state_->hooks = std::make_shared<particles::Hooks>(particles::Hooks{std::move(setUp), state_->hooks->step});
}

void Particles::setStepHandler(std::function<void(const ParticleSpans&, Seconds)> step) {
  if (alive())
    state_->hooks = std::make_shared<particles::Hooks>(particles::Hooks{state_->hooks->birth, std::move(step)});
}

void Particles::removed() { std::exchange(state_->hooks, std::make_shared<particles::Hooks>()).reset(); }

Rect Particles::localBounds() const {
  if (!alive()) return {};
  auto& easel = scene().system<particles::Easel>();
  Box box;
  for (std::size_t i = 0; i < state_->fountains.size(); ++i) {
    const particles::Fountain& fountain = state_->fountains[i];
    const Affine3 toOwn =
        fountain.isLocal() ? particles::withAxes({}, particles::axesOf(*this)) : worldTransform().inverse();
    const IVec2 picture = state_->textureOf(i, easel).size();
    for (const auto& block : fountain.store().blocks()) {
      for (const gfx::Quad& quad : state_->lookOf(i).quadsOf(*block, {}, picture, easel.quads)) {
        for (const Vec3& side : {Vec3(0), quad.across, quad.down, quad.across + quad.down}) {
          box.add(toOwn * (quad.corner + side));
        }
      }
    }
  }
  return box.empty() ? Rect{} : Rect::between(box.low, box.high);
}

void Particles::draw(Canvas& canvas) {
  auto& easel = scene().system<particles::Easel>();
  for (std::size_t i = 0; i < state_->fountains.size(); ++i) {
    const particles::Fountain& fountain = state_->fountains[i];
    Canvas placed = canvas;
    placed.transform = fountain.isLocal() ? particles::withAxes(canvas.transform, particles::axesOf(*this)) : Affine3{};
    const particles::Facing facing = particles::facingOn(placed);
    const Texture& texture = state_->textureOf(i, easel);
    for (const auto& block : fountain.store().blocks()) {
      placed.drawQuads({.texture = &texture, .blend = fountain.emitter().blend},
                       state_->lookOf(i).quadsOf(*block, facing, texture.size(), easel.quads));
    }
  }
}

}  // namespace butai
