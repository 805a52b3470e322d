#include "particles/spawn.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include "butai/core/internal/scramble.hpp"

namespace butai::particles {
namespace {

constexpr float kFullTurn = 2 * std::numbers::pi_v<float>;

/// A linear congruential generator's top bits. The standard library's distributions differ between systems.
class ParticleRandom {
 public:
  explicit ParticleRandom(std::uint64_t seed) : state_(scrambled(seed)) {}

  /// From 0 up to 1.
  float share() {
    state_ = (state_ * 6364136223846793005ULL) + 1442695040888963407ULL;
    return static_cast<float>(static_cast<std::int32_t>(state_ >> 40U)) * 0x1p-24F;
  }
  float between(float from, float to) { return from + ((to - from) * share()); }
  float within(const RandomRange<float>& range) { return between(range.from, range.to); }

  Color within(const RandomRange<Color>& range) {
    const float t = share();
    const auto mix = [&](float Color::* channel) {
      return range.from.*channel + ((range.to.*channel - range.from.*channel) * t);
    };
    return {mix(&Color::r), mix(&Color::g), mix(&Color::b), mix(&Color::a)};
  }

  /// A direction whose z is at least `lowest`, spread evenly over that cap of the sphere.
  Vec3 onCap(float lowest) {
    const float z = between(lowest, 1);
    const float angle = share() * kFullTurn;
    return {Vec2(std::cos(angle), std::sin(angle)) * std::sqrt(std::max(1 - (z * z), 0.0F)), z};
  }

 private:
  std::uint64_t state_;
};

Vec3 pointInShape(const ParticleEmitter& emitter, ParticleRandom& random) {
  const Vec3& area = emitter.area;
  if (area == Vec3(0)) return area;
  if (emitter.shape == EmitterShape::Box) return (Vec3{random.share(), random.share(), random.share()} - 0.5F) * area;
  const bool solid = area.x != 0 && area.y != 0 && area.z != 0;
  Vec3 point;
  if (solid) {
    point = random.onCap(-1);
  } else {
    // A flat shape lies across the two axes that it has.
    const float angle = random.share() * kFullTurn;
    const Vec2 flat(std::cos(angle), std::sin(angle));
    point = area.z == 0 ? Vec3(flat, 0) : Vec3(flat.x, flat.x, flat.y);
  }
  if (emitter.shape == EmitterShape::Ellipse) point *= solid ? std::cbrt(random.share()) : std::sqrt(random.share());
  return point * area / 2.0F;
}

Vec3 headingAround(Vec3 axis, const ParticleEmitter& emitter, ParticleRandom& random) {
  const float half = glm::radians(emitter.spread / 2);
  if (!emitter.cone) {
    const float angle = random.between(-half, half);
    const Vec2 turn(std::cos(angle), std::sin(angle));
    return {(axis.x * turn.x) - (axis.y * turn.y), (axis.x * turn.y) + (axis.y * turn.x), axis.z};
  }
  const Vec3 side = glm::normalize(glm::cross(axis, std::abs(axis.x) < 0.5F ? Vec3(1, 0, 0) : Vec3(0, 1, 0)));
  return Affine3{side, glm::cross(axis, side), axis}.direction(random.onCap(std::cos(half)));
}

Color varied(Color color, Color variance, ParticleRandom& random) {
  for (float Color::* channel : {&Color::r, &Color::g, &Color::b, &Color::a}) {
    color.*channel += random.between(-(variance.*channel), variance.*channel);
  }
  return color;
}

bool isZero(const RandomRange<float>& range) { return range.from == 0 && range.to == 0; }

bool needsRadialMotion(const ParticleEmitter& emitter) {
  return !isZero(emitter.radialAcceleration) || !isZero(emitter.tangentialAcceleration) ||
         !isZero(emitter.orbitRadius) || emitter.endOrbitRadius;
}

/// Gives the block's newest particle its extras. `heading` is in the effect's space.
void addExtras(Block& block, const ParticleEmitter& emitter, const Affine3& place, Vec3 heading,
               ParticleRandom& random) {
  const std::size_t index = block.size - 1;
  const float scale = scaleOf(place);
  block.extras.resize(block.size);
  ParticleExtras& extras = block.extras.back();
  if (emitter.endSize) {
    extras.endSize = std::max(random.within(*emitter.endSize), 0.0F) * scale;
    block.columns[Block::Size][index] = std::max(block.columns[Block::Size][index], 0.0F);
  }
  if (emitter.endColor)
    extras.endColor = varied(random.within(*emitter.endColor), emitter.endColorVariance, random).bytes();
  if (!needsRadialMotion(emitter)) return;

  block.hasRadialMotion = true;
  extras.center = place * emitter.offset;
  if (const Vec3 normal = glm::cross(place.x, place.y); std::isnormal(glm::dot(normal, normal))) {
    extras.axis = glm::normalize(normal);
  }
  extras.radial = random.within(emitter.radialAcceleration) * scale;
  extras.tangential = random.within(emitter.tangentialAcceleration) * scale;
  extras.arm = place.direction(heading);
  extras.radius = random.within(emitter.orbitRadius);
  extras.endRadius = emitter.endOrbitRadius ? random.within(*emitter.endOrbitRadius) : extras.radius;
  extras.orbitSpeed = glm::radians(random.within(emitter.orbitSpeed));
  block.setVector(Block::X, index, block.vector(Block::X, index) + (extras.arm * extras.radius));
}

}  // namespace

float scaleOf(const Affine3& transform) { return glm::length(transform.x); }

void spawnParticle(Block& block, const ParticleEmitter& emitter, const Affine3& place, float down, std::uint64_t seed) {
  ParticleRandom random(seed);
  const Vec3 point = pointInShape(emitter, random);
  const Vec3 axis = emitter.outward && std::isnormal(glm::dot(point, point)) ? point : emitter.direction;
  const Vec3 heading = headingAround(glm::normalize(axis), emitter, random);
  const Vec3 position = place * (point + emitter.offset);
  const Vec3 velocity = place.direction(heading * random.within(emitter.speed));
  const float lifetime =
      random.between(static_cast<float>(emitter.lifetime.from), static_cast<float>(emitter.lifetime.to));
  const std::array<float, Block::Columns> values = {position.x,
                                                    position.y,
                                                    position.z,
                                                    velocity.x,
                                                    velocity.y,
                                                    velocity.z,
                                                    lifetime,
                                                    lifetime,
                                                    random.within(emitter.size) * scaleOf(place),
                                                    random.within(emitter.rotation),
                                                    random.within(emitter.spin),
                                                    random.share()};
  for (std::size_t i = 0; i < values.size(); ++i) block.columns[i][block.size] = values[i];
  const Color color = random.within(emitter.color);
  const std::size_t index = block.size++;

  // What follows draws its numbers last, so that it changes nothing in an effect that does without it.
  const bool varies = emitter.colorVariance != Color{0, 0, 0, 0};
  block.colors[index] = (varies ? varied(color, emitter.colorVariance, random) : color).bytes();
  float& rotation = block.columns[Block::Rotation][index];
  if (emitter.endRotation) {
    block.columns[Block::Spin][index] =
        (random.within(*emitter.endRotation) - rotation) / std::max(lifetime, kLifeSlack);
  }
  if (emitter.alignAtBirth) rotation = glm::degrees(std::atan2(velocity.y * down, velocity.x));
  if (!block.extras.empty() || emitter.endSize || emitter.endColor || needsRadialMotion(emitter)) {
    addExtras(block, emitter, place, heading, random);
  }
}

}  // namespace butai::particles
