#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <span>

#include "butai/scene/node.hpp"
#include "butai/scene/particle_effect.hpp"

namespace butai {

/// Some living particles of one emitter, a column for each property, oldest first. They last for one call.
/// Places and velocities are in the layer's space for a World emitter, and in the effect's for a Local one.
struct ParticleSpans {
  std::size_t emitter = 0;  ///< Its place in the effect.
  std::size_t count = 0;    ///< The length of each span.
  std::span<float> x, y, z;
  std::span<float> velocityX, velocityY, velocityZ;
  std::span<float> timeLeft = {};  ///< In seconds. Set it to 0 to end the particle.
  std::span<float> lifetime = {};
  std::span<float> size, rotation, spin;  ///< As at birth: the curves over life are applied in drawing.
  std::span<float> custom = {};           ///< The game's own. It starts as a random number from 0 to 1.
  std::span<Rgba8> color = {};
};

/// How a Particles node runs.
struct ParticlesOptions {
  std::optional<std::uint64_t> seed = {};  ///< None takes the scene's next.
  bool emitting = true;                    ///< False leaves it to `burst`.
  bool removeWhenFinished = false;
};

/// Shows a particle effect. With one seed it gives the same particles at any frame rate. In a 3D layer they face the
/// camera.
class Particles : public Node {
 public:
  using Options = ParticlesOptions;

  /// An effect from a file, or one made in code.
  Particles(Scene& scene, const AssetArg<ParticleEffect>& effect, const Options& options = {});
  /// An effect of one emitter.
  Particles(Scene& scene, ParticleEmitter emitter, const Options& options = {});
  ~Particles() override;

  /// What it shows.
  [[nodiscard]] const Asset<ParticleEffect>& effect() const { return effect_; }
  /// The clock and the living particles carry over, as they do when the file is saved.
  void setEffect(const AssetArg<ParticleEffect>& effect);
  using Node::setEffect;  ///< For post-processing, such as `Bloom{}`.

  /// Whether the emitters keep to their own rates and times. Living particles go on either way.
  [[nodiscard]] bool emitting() const { return options_.emitting; }
  void setEmitting(bool emitting) { options_.emitting = emitting; }
  /// Has each emitter give `count` particles, or else its own `burst`, now and at a point of the node's space.
  void burst(Vec2 point = {0, 0}, std::optional<int> count = {}) { burst(Vec3(point, 0), count); }
  void burst(Vec3 point, std::optional<int> count = {});
  /// Ends every living particle.
  void clear();
  /// Clears it, and starts its clock and its random numbers again.
  void restart();

  /// How many live.
  [[nodiscard]] std::size_t count() const;
  /// Whether none lives and none is still to come.
  [[nodiscard]] bool finished() const;

  /// Sets a function that may change particles as they are born.
  void setBirthHandler(std::function<void(const ParticleSpans&)> setUp);
  /// Sets a function that may change them in each frame, after they have moved. It is called for a span at a time.
  void setStepHandler(std::function<void(const ParticleSpans&, Seconds elapsed)> step);

  /// The box around the living particles. They are never picked.
  [[nodiscard]] Rect localBounds() const override;
  [[nodiscard]] bool contains(Vec2 /*point*/) const override { return false; }

 protected:
  void lateUpdate(Seconds elapsed) override;
  void removed() override;
  void draw(Canvas& canvas) override;

 private:
  struct State;

  void takeEffect();
  void runRequests();
  /// From the effect's space to the layer's.
  [[nodiscard]] Affine3 placement() const;

  Asset<ParticleEffect> effect_;
  Options options_;
  std::unique_ptr<State> state_;
};

}  // namespace butai
