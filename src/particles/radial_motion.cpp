#include <algorithm>
#include <cmath>

#include <glm/geometric.hpp>

#include "particles/blocks.hpp"

namespace butai::particles {
namespace {

/// The frame time that cocos's effects are tuned at.
constexpr float kPushInterval = 1.0F / 60;
/// Bounds the work for a particle that lives very long.
constexpr float kMostPushes = 1024;

Vec3 orbitOffset(const ParticleExtras& extras, float age, float lifetime) {
  const float radius = extras.radius + ((extras.endRadius - extras.radius) * (age / lifetime));
  const float angle = extras.orbitSpeed * age;
  return ((extras.arm * std::cos(angle)) + (glm::cross(extras.axis, extras.arm) * std::sin(angle))) * radius;
}

}  // namespace

void advanceRadial(Block& block, std::size_t index, const Forces& forces, const Motion& whole) {
  ParticleExtras& extras = block.extras[index];
  const auto seconds = static_cast<float>(whole.elapsed);
  const float timeLeft = block.columns[Block::TimeLeft][index];
  const float lifetime = block.columns[Block::Lifetime][index];
  const bool lives = timeLeft - seconds > kLifeSlack && lifetime > 0;
  if (lives && (extras.radius != 0 || extras.endRadius != 0)) {
    const float age = lifetime - timeLeft;
    const Vec3 step = orbitOffset(extras, age + seconds, lifetime) - orbitOffset(extras, age, lifetime);
    block.setVector(Block::X, index, block.vector(Block::X, index) + step);
  }
  if (!lives || (extras.radial == 0 && extras.tangential == 0)) return block.advanceOne(index, whole);

  // These forces have no closed form. They push at fixed moments of the particle's own life, so frames leave no trace.
  const float interval = std::max(kPushInterval, std::max(lifetime, seconds) / kMostPushes);
  double left = whole.elapsed;
  while (extras.untilPush < left) {
    block.advanceOne(index, Motion(forces, extras.untilPush));
    left -= std::exchange(extras.untilPush, interval);
    const Vec3 away = block.vector(Block::X, index) - extras.center;
    if (!std::isnormal(glm::dot(away, away))) continue;
    const Vec3 outward = glm::normalize(away);
    const Vec3 push = (outward * extras.radial) + (glm::cross(extras.axis, outward) * extras.tangential);
    block.setVector(Block::Vx, index, block.vector(Block::Vx, index) + (push * interval));
  }
  block.advanceOne(index, Motion(forces, left));
  extras.untilPush -= static_cast<float>(left);
  // The sum of the pieces has rounded more often than the whole would.
  const float remaining = block.columns[Block::TimeLeft][index] = timeLeft - seconds;
  block.shortestLife = std::min(block.shortestLife, remaining);
}

}  // namespace butai::particles
