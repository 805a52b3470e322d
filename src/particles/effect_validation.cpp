#include <algorithm>
#include <cmath>

#include <glm/geometric.hpp>

#include "butai/core/internal/failure.hpp"
#include "butai/core/limits.hpp"
#include "butai/scene/particle_effect.hpp"

namespace butai {
namespace particles {
namespace {

/// Throws at the first value that is out of its range. The names are those of the struct, and so of the file.
class RangeCheck {
 public:
  explicit RangeCheck(std::string prefix) : prefix_(std::move(prefix)) {}

  void require(bool holds, std::string_view key, std::string cause) const {
    if (holds) return;
    throw Failure({.code = ErrorCode::InvalidArgument, .place = prefix_ + std::string(key), .cause = std::move(cause)});
  }

  void between(std::string_view key, double value, int low, int high) const {
    if (value >= low && value <= high) return;
    require(false, key, "must be from " + std::to_string(low) + " to " + std::to_string(high));
  }
  void time(std::string_view key, double value) const { between(key, value, 0, 1'000'000); }

  void finite(std::string_view key, float value) const { between(key, value, -kLargest, kLargest); }
  void finite(std::string_view key, Vec3 value) const {
    for (const float part : {value.x, value.y, value.z}) finite(key, part);
  }
  void finite(std::string_view key, Color value) const {
    for (const float part : {value.r, value.g, value.b, value.a}) between(key, part, 0, 1);
  }
  template <class T>
  void finite(std::string_view key, const RandomRange<T>& range) const {
    finite(key, range.from);
    finite(key, range.to);
  }
  template <class T>
  void finite(std::string_view key, const std::optional<T>& value) const {
    if (value) finite(key, *value);
  }
  template <class T>
  void finite(std::string_view key, const std::vector<LifeKey<T>>& keys) const {
    float last = 0;
    for (const LifeKey<T>& each : keys) {
      if (!(each.at >= last && each.at <= 1)) require(false, key, "each \"at\" must be from 0 to 1, and in order");
      last = each.at;
      finite(key, each.value);
    }
  }

 private:
  static constexpr int kLargest = 1'000'000'000;

  std::string prefix_;
};

constexpr int kMostParticles = 10'000'000;

void checkEmitter(const ParticleEmitter& emitter, const RangeCheck& check) {
  check.between("rate", emitter.rate, 0, kMostParticles);
  check.between("burst", emitter.burst, 0, kMostParticles);
  check.between("limit", emitter.limit, 0, kMostParticles);
  check.time("delay", emitter.delay);
  check.time("duration", emitter.duration.value_or(0));
  check.time("repeatEvery", emitter.repeatEvery.value_or(1));
  check.require(emitter.repeatEvery.value_or(1) >= 0.001, "repeatEvery", "must be at least 0.001");
  check.time("lifetime", emitter.lifetime.from);
  check.time("lifetime", emitter.lifetime.to);
  check.require(std::max<double>(emitter.lifetime.from, emitter.lifetime.to) >= 0.001, "lifetime",
                "must reach at least 0.001");
  check.finite("area", emitter.area);
  check.finite("offset", emitter.offset);
  check.finite("speed", emitter.speed);
  check.finite("direction", emitter.direction);
  check.require(std::isnormal(glm::dot(emitter.direction, emitter.direction)), "direction", "must not be zero");
  check.between("spread", emitter.spread, 0, 360);
  check.finite("gravity", emitter.gravity);
  check.between("drag", emitter.drag, 0, 1'000'000);
  check.between("grid", emitter.grid.x, 1, 1024);
  check.between("grid", emitter.grid.y, 1, 1024);
  check.finite("size", emitter.size);
  check.finite("rotation", emitter.rotation);
  check.finite("spin", emitter.spin);
  check.time("stretch", emitter.stretch);
  check.finite("color", emitter.color);
  check.finite("colorOverLife", emitter.colorOverLife);
  check.finite("sizeOverLife", emitter.sizeOverLife);
  check.finite("spinOverLife", emitter.spinOverLife);
  check.finite("radialAcceleration", emitter.radialAcceleration);
  check.finite("tangentialAcceleration", emitter.tangentialAcceleration);
  check.finite("orbitRadius", emitter.orbitRadius);
  check.finite("endOrbitRadius", emitter.endOrbitRadius);
  check.finite("orbitSpeed", emitter.orbitSpeed);
  check.finite("endSize", emitter.endSize);
  check.finite("endRotation", emitter.endRotation);
  check.finite("endColor", emitter.endColor);
  check.finite("colorVariance", emitter.colorVariance);
  check.finite("endColorVariance", emitter.endColorVariance);
  check.finite("aspect", emitter.aspect);
}

}  // namespace
}  // namespace particles

Result<> ParticleEffect::validate() const {
  using namespace particles;
  return guarded({}, [this] {
    const RangeCheck check("");
    check.time("prewarm", prewarm);
    check.require(emitters.size() <= limits::kEmitters, "emitters",
                  "there may be at most " + std::to_string(limits::kEmitters));
    double limits = 0;
    for (std::size_t i = 0; i < emitters.size(); ++i) {
      const RangeCheck own("emitters[" + std::to_string(i) + "].");
      checkEmitter(emitters[i], own);
      limits += emitters[i].limit;
      own.require(limits <= 3 * kMostParticles, "limit", "an effect's limits may add up to at most 30000000");
    }
  });
}

}  // namespace butai
