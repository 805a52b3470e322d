#include "particles/cocos_reader.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <glm/trigonometric.hpp>

#include "butai/core/internal/failure.hpp"
#include "butai/core/path.hpp"
#include "butai/xml/internal/plist.hpp"

namespace butai::particles {
namespace {

/// cocos gives birth a frame at a time, and its editors run at this rate.
constexpr double kCocosFrame = 1.0 / 60;
/// In place of an end size or an end radius: the same as at the start.
constexpr double kUnchanged = -1;

/// OpenGL's blend factors.
enum BlendFactor : std::uint16_t {
  One = 1,
  SourceColor = 768,
  OneMinusSourceColor = 769,
  SourceAlpha = 770,
  OneMinusSourceAlpha = 771,
  TargetAlpha = 772,
  TargetColor = 774,
  OneMinusTargetColor = 775,
};

/// The nearest of Butai's modes. The screen is opaque, so its alpha is one.
Blend blendOf(int source, int target) {
  if (source == TargetColor || (source == 0 && target == SourceColor)) return Blend::Multiply;
  if (target == OneMinusSourceColor || (source == OneMinusTargetColor && target == One)) return Blend::Screen;
  return target == One || target == TargetAlpha ? Blend::Additive : Blend::Normal;
}

/// cocos's y runs up, and its angles of motion counter-clockwise.
class CocosReader {
 public:
  explicit CocosReader(const xml::Element& tree) : root_(tree) {}

  [[nodiscard]] ParticleEmitter read(std::string_view file) const {
    if (!root_["maxParticles"]) root_.fail("not a particle effect: it has no \"maxParticles\"");
    ParticleEmitter emitter{.name = std::string(root_["configName"].text())};
    readTimes(emitter);
    const double mode = root_["emitterType"].number();
    if (mode != 0 && mode != 1) root_["emitterType"].fail("expected 0 for gravity, or 1 for radius");
    mode == 0 ? readGravityMode(emitter) : readRadiusMode(emitter);
    emitter.spread = std::min(2 * std::abs(number("angleVariance")), 360.0F);
    readLook(emitter);
    if (const std::string_view image = root_["textureFileName"].text(); !image.empty()) {
      emitter.image = path::join(path::folder(file), image);
    }
    emitter.embeddedImage = root_["textureImageData"].text();
    return emitter;
  }

 private:
  [[nodiscard]] float number(std::string_view key) const { return static_cast<float>(root_[key].number()); }

  [[nodiscard]] RandomRange<float> range(std::string_view key, std::string_view variance, float sign = 1) const {
    const float middle = number(key) * sign;
    return {middle - std::abs(number(variance)), middle + std::abs(number(variance))};
  }

  [[nodiscard]] Color channels(const std::string& prefix) const {
    return {number(prefix + "Red"), number(prefix + "Green"), number(prefix + "Blue"), number(prefix + "Alpha")};
  }

  /// Particle Designer 2 writes -1 for an effect that it shows upside down.
  [[nodiscard]] float flip() const { return number("yCoordFlipped") < 0 ? -1 : 1; }

  [[nodiscard]] Vec2 heading() const {
    const float angle = glm::radians(std::remainder(number("angle"), 360.0F));
    return {std::cos(angle), -std::sin(angle)};
  }

  void readTimes(ParticleEmitter& emitter) const {
    const double most = std::floor(root_["maxParticles"].number());
    if (most < 0) root_["maxParticles"].fail("it is negative");
    if (most > 10'000'000) root_["maxParticles"].fail("past the limit of 10000000", ErrorCode::LimitExceeded);
    emitter.limit = static_cast<int>(most);
    const double life = root_["particleLifespan"].required().number();
    const double variance = std::abs(root_["particleLifespanVariance"].number());
    if (life + variance > 1'000'000) root_["particleLifespan"].fail("past the limit of 1000000 seconds");
    if (const double duration = root_["duration"].number(-1); duration >= 0) {
      emitter.duration = std::clamp(duration, kCocosFrame, 1e6);
    }
    if (life + variance < 0.001) return;  // Each would die at birth.
    emitter.lifetime = {std::max(life - variance, 0.0), life + variance};
    // Those that draw a life below 0 are never seen, so they are not born.
    const double surviving = life >= variance ? 1 : (life + variance) / (2 * variance);
    const double stated = root_["emissionRate"].number();
    emitter.rate = std::min((stated > 0 ? stated : most / std::max(life, kCocosFrame)) * surviving, 1e7);
  }

  void readGravityMode(ParticleEmitter& emitter) const {
    // cocos2d-x flips by moving against the velocity, which turns every force around.
    emitter.area =
        2.0F * Vec3(std::abs(number("sourcePositionVariancex")), std::abs(number("sourcePositionVariancey")), 0);
    emitter.direction = {heading() * flip(), 0};
    emitter.speed = range("speed", "speedVariance");
    emitter.gravity = Vec3(number("gravityx"), -number("gravityy"), 0) * flip();
    emitter.radialAcceleration = range("radialAcceleration", "radialAccelVariance", flip());
    emitter.tangentialAcceleration = range("tangentialAcceleration", "tangentialAccelVariance", -flip());
    emitter.alignAtBirth = number("rotationIsDir") != 0;
  }

  void readRadiusMode(ParticleEmitter& emitter) const {
    // A particle starts on the side that is opposite to its angle.
    emitter.direction = {-heading() * Vec2(1, flip()), 0};
    emitter.speed = 0;
    emitter.orbitRadius = range("maxRadius", "maxRadiusVariance");
    if (number("minRadius") != kUnchanged) emitter.endOrbitRadius = range("minRadius", "minRadiusVariance");
    emitter.orbitSpeed = range("rotatePerSecond", "rotatePerSecondVariance", -flip());
  }

  void readLook(ParticleEmitter& emitter) const {
    emitter.aspect = 1;
    emitter.size = range("startParticleSize", "startParticleSizeVariance");
    if (number("finishParticleSize") != kUnchanged) {
      emitter.endSize = range("finishParticleSize", "finishParticleSizeVariance");
    } else {
      emitter.size = {std::max(emitter.size.from, 0.0F), std::max(emitter.size.to, 0.0F)};
    }
    emitter.rotation = range("rotationStart", "rotationStartVariance");
    emitter.endRotation = range("rotationEnd", "rotationEndVariance");

    const auto unit = [](Color color) {
      const auto within = [](float channel) { return std::min(std::abs(channel), 1.0F); };
      return Color{within(color.r), within(color.g), within(color.b), within(color.a)};
    };
    emitter.color = Color::from(channels("startColor").bytes());
    emitter.colorVariance = unit(channels("startColorVariance"));
    emitter.endColor = Color::from(channels("finishColor").bytes());
    emitter.endColorVariance = unit(channels("finishColorVariance"));

    const auto source = static_cast<int>(root_["blendFuncSource"].number(One));
    emitter.blend = blendOf(source, static_cast<int>(root_["blendFuncDestination"].number(OneMinusSourceAlpha)));
    // cocos premultiplies its textures, and this factor then applies their alpha again. Artists tune light by that.
    emitter.squareImageAlpha = source == SourceAlpha && emitter.blend == Blend::Additive;
  }

  xml::PlistValue root_;
};

}  // namespace

ParticleEffect readCocosEffect(std::string_view content, std::string_view file) {
  const xml::Element tree = xml::parsePlist(content);
  ParticleEffect effect{.emitters = {CocosReader(tree).read(file)}};
  if (const Result<> valid = effect.validate(); !valid) {
    throw Failure({.cause = fmt::format("as an effect, its {} {}", valid.error().place, valid.error().cause)});
  }
  return effect;
}

}  // namespace butai::particles
