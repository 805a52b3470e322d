// A million particles on one thread, beside the plain array-of-structs loop that a game would otherwise have.

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <random>
#include <vector>

#include "butai/butai.hpp"

namespace {

using butai::Color;
using butai::Vec3;

constexpr float kFrame = 1.0F / 60;
constexpr float kRate = 1'000'000.0F / 3;  // With lives of 2 to 4 s, a million are alive.
constexpr float kDrag = 0.5F;
constexpr Vec3 kGravity{0, 200, 0};
constexpr Color kYoung{1, 0.8F, 0.2F, 1};
constexpr Color kOld{1, 0.1F, 0, 0};

/// `KeepsLook` is the usual loop, which also updates colour, size and angle. Without it, that is left to drawing, as
/// Butai leaves it.
template <bool KeepsLook>
class PlainParticles {
 public:
  explicit PlainParticles(bool solid) : solid_(solid) {}

  void update(float elapsed) {
    const float keep = std::exp(-kDrag * elapsed);
    for (std::size_t i = 0; i < all_.size();) {
      Particle& particle = all_[i];
      particle.age += elapsed;
      if (particle.age >= particle.lifetime) {
        particle = all_.back();
        all_.pop_back();
        continue;
      }
      particle.velocity = (particle.velocity + kGravity * elapsed) * keep;
      particle.position += particle.velocity * elapsed;
      if constexpr (KeepsLook) {
        const float life = particle.age / particle.lifetime;
        particle.color = {kYoung.r + ((kOld.r - kYoung.r) * life), kYoung.g + ((kOld.g - kYoung.g) * life),
                          kYoung.b + ((kOld.b - kYoung.b) * life), kYoung.a + ((kOld.a - kYoung.a) * life)};
        particle.size = particle.firstSize * (1 - life);
        particle.rotation += particle.spin * elapsed;
      }
      ++i;
    }
    for (owed_ += kRate * elapsed; owed_ >= 1; --owed_) add();
  }

  [[nodiscard]] std::size_t count() const { return all_.size(); }

 private:
  struct Particle {
    Vec3 position, velocity;
    Color color;
    float age, lifetime, firstSize, size, rotation, spin;
  };

  float between(float from, float to) { return std::uniform_real_distribution(from, to)(random_); }

  void add() {
    const float angle = between(0, 6.2832F);
    const float z = solid_ ? between(-1, 1) : 0;
    const float flat = std::sqrt(1 - (z * z));
    all_.push_back({.position = Vec3(0),
                    .velocity = Vec3(std::cos(angle) * flat, std::sin(angle) * flat, z) * between(50, 300),
                    .color = kYoung,
                    .lifetime = between(2, 4),
                    .firstSize = between(4, 12),
                    .spin = between(-90, 90)});
  }

  bool solid_;
  std::vector<Particle> all_;
  std::minstd_rand random_;
  float owed_ = 0;
};

template <class Step>
double millisecondsEach(int frames, Step&& step) {
  const auto start = std::chrono::steady_clock::now();
  for (int i = 0; i < frames; ++i) step();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count() / frames;
}

void measure(const char* name, bool solid) {
  butai::App app({.output = butai::Output::None});
  const auto particles = app.stage().add<butai::Particles>(butai::ParticleEmitter{
      .rate = kRate,
      .limit = 2'000'000,
      .lifetime = {2, 4},
      .speed = {50, 300},
      .cone = solid,
      .gravity = kGravity,
      .drag = kDrag,
      .size = {4, 12},
      .spin = {-90, 90},
      .colorOverLife = {{0, kYoung}, {1, kOld}},
      .sizeOverLife = {{0, 1}, {1, 0}},
  });
  PlainParticles<true> plain(solid);
  PlainParticles<false> motionOnly(solid);
  const auto ours = [&] { app.stage().scene().update(kFrame); };
  const auto usual = [&] { plain.update(kFrame); };
  const auto least = [&] { motionOnly.update(kFrame); };
  for (int i = 0; i < 300; ++i) {
    ours();
    usual();
    least();
  }

  // The sides take turns, and each keeps its best, so that other work on the machine counts against neither.
  std::array<double, 4> best = {1e9, 1e9, 1e9, 1e9};
  for (int round = 0; round < 60; ++round) {
    best[0] = std::min(best[0], millisecondsEach(3, ours));
    best[1] = std::min(best[1], millisecondsEach(1, usual));
    best[2] = std::min(best[2], millisecondsEach(1, least));
    if (round % 4 != 0) continue;
    app.step(1, kFrame);
    best[3] = std::min(best[3], app.stats().draw * 1000);
  }
  std::printf(R"({"workload": "%s", "particles": %zu, "plainParticles": %zu, "updateMs": %.2f, "plainMs": %.2f, )"
              R"("speedup": %.1f, "plainMotionOnlyMs": %.2f, "speedupMotionOnly": %.1f, "submitMs": %.1f})"
              "\n",
              name, particles->count(), plain.count(), best[0], best[1], best[1] / best[0], best[2], best[2] / best[0],
              best[3]);
}

}  // namespace

int main() {
  measure("2D", false);
  measure("3D", true);
}
