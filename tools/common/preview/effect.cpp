#include <algorithm>

#include "butai/scene/particles.hpp"
#include "common/preview/preview.hpp"
#include "common/translation.hpp"

namespace butai::tool {
namespace {

/// When an effect has shown all that it has: its end, or for an endless one, a moment when it has settled.
double lengthOf(const ParticleEffect& effect) {
  constexpr double kLongest = 20;
  double length = 0;
  for (const ParticleEmitter& emitter : effect.emitters) {
    const double emitting = emitter.repeatEvery.value_or(emitter.rate > 0 ? emitter.duration.value_or(1) : Seconds());
    length = std::max(length, emitter.delay + emitting + std::max<double>(emitter.lifetime.from, emitter.lifetime.to));
  }
  return std::min(length, kLongest);
}

class EffectPreview final : public Preview {
 public:
  EffectPreview(Scene& scene, const Asset<ParticleEffect>& effect, bool repeats)
      : Preview(scene), particles_(scene.root().add<Particles>(effect, {.seed = 0})) {
    watchReloads(effect);
    measure();
    if (!repeats) return;
    particles_->onUpdate([this](Seconds /*elapsed*/) {
      if (particles_->finished()) restart();
    });
  }

  [[nodiscard]] Rect bounds() const override { return bounds_; }
  [[nodiscard]] Seconds stillTime() const override { return fullest_; }
  [[nodiscard]] Seconds duration() const override { return lengthOf(*particles_->effect()); }

  /// Light that is added to nothing cannot be kept in a transparent picture.
  [[nodiscard]] std::optional<Color> background() const override {
    const auto blends = [](const ParticleEmitter& emitter) { return emitter.blend != Blend::Normal; };
    if (std::ranges::none_of(particles_->effect()->emitters, blends)) return std::nullopt;
    return Color::rgb(0x20242c);
  }

  [[nodiscard]] IVec2 naturalSize() const override {
    // An effect for a 3D layer may be a unit or two across.
    const float side = std::max(bounds_.width, bounds_.height);
    const Vec2 size = bounds_.size() * (std::clamp(side, 256.0F, 2048.0F) / side);
    return {std::max(std::ceil(size.x), 1.0F), std::max(std::ceil(size.y), 1.0F)};
  }

  [[nodiscard]] Seconds time() const override {
    return duration() > 0 ? std::fmod(scene().time() - start_, duration()) : 0;
  }
  void seek(Seconds time) override {
    restart();
    advance(scene(), std::min<double>(time, duration()));
  }
  [[nodiscard]] std::string caption() const override { return tr("{} particles", particles_->count()); }

 private:
  void restart() {
    particles_->restart();
    start_ = scene().time();
  }

  /// Plays it through, unseen, to find where it goes and when there is most of it to see.
  void measure() {
    constexpr int kSamples = 60;
    const double step = duration() / kSamples;
    double bestScore = 0;
    double lives = 0;
    particles_->setStepHandler([&](const ParticleSpans& some, Seconds /*elapsed*/) {
      // The newborn are still in a heap, and the old have mostly faded.
      for (std::size_t i = 0; i < some.count; ++i) {
        const double left = some.timeLeft[i] / some.lifetime[i];
        lives += left * left * (1 - left);
      }
    });
    for (int i = 1; i <= kSamples; ++i) {
      lives = 0;
      scene().update(step);
      bounds_ = bounds_.united(particles_->localBounds());
      if (lives <= bestScore) continue;
      bestScore = lives;
      fullest_ = i * step;
    }
    particles_->setStepHandler({});
    restart();
    if (bounds_.empty()) bounds_ = {-128, -128, 256, 256};
    const Vec2 margin(0.04F * std::max(bounds_.width, bounds_.height));
    bounds_ = Rect::between(bounds_.low() - margin, bounds_.high() + margin);
  }

  Ref<Particles> particles_;
  Rect bounds_;
  Seconds fullest_;
  Seconds start_;
};

OpenedPreview openEffect(Scene& scene, const PreviewOptions& options) {
  const Result<Asset<ParticleEffect>> effect = scene.assets().load<ParticleEffect>(options.file);
  if (!effect) return failure(effect.error());
  return std::make_unique<EffectPreview>(scene, *effect, options.interactive);
}

}  // namespace

PreviewKind effectKind() { return {"a particle effect", byContent<ParticleEffect::recognizes>, openEffect}; }

}  // namespace butai::tool
