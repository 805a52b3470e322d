// A million particles on one thread, beside the plain array-of-structs loop that a game would otherwise have.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <ctime>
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
      const float life = particle.age / particle.lifetime;
      particle.color = {kYoung.r + ((kOld.r - kYoung.r) * life), kYoung.g + ((kOld.g - kYoung.g) * life),
                        kYoung.b + ((kOld.b - kYoung.b) * life), kYoung.a + ((kOld.a - kYoung.a) * life)};
      particle.size = particle.firstSize * (1 - life);
      particle.rotation += particle.spin * elapsed;
      ++i;
    }
    for (owed_ += kRate * elapsed; owed_ >= 1; --owed_) add();
  }

  void draw(butai::gfx::Renderer& renderer) const {
    std::array<butai::gfx::Quad, 1024> quads;
    for (std::size_t first = 0; first < all_.size(); first += quads.size()) {
      const std::size_t count = std::min(quads.size(), all_.size() - first);
      for (std::size_t i = 0; i < count; ++i) {
        const Particle& particle = all_[first + i];
        const Vec3 across = Vec3(std::cos(particle.rotation), std::sin(particle.rotation), 0) * particle.size;
        const Vec3 down(-across.y, across.x, 0);
        quads[i] = {particle.position - (across + down) * 0.5F, across, down, {0, 0, 1, 1}, particle.color.bytes()};
      }
      renderer.drawQuads({}, {}, std::span(quads).first(count));
    }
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
                    .spin = between(-1.5708F, 1.5708F)});
  }

  bool solid_;
  std::vector<Particle> all_;
  std::minstd_rand random_;
  float owed_ = 0;
};

/// Keeps the least CPU time of a step, so that other work on the machine counts against neither side.
struct Best {
  template <class Step>
  void time(Step&& step) {
    const std::clock_t start = std::clock();
    step();
    ms = std::min(ms, 1000 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
  }

  double ms = INFINITY;
};

void report(const char* workload, const char* part, Best ours, Best plain) {
  std::printf(R"({"workload": "%s", "part": "%s", "ms": %.2f, "plainMs": %.2f, "speedup": %.1f})"
              "\n",
              workload, part, ours.ms, plain.ms, plain.ms / ours.ms);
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
  PlainParticles plain(solid);
  butai::gfx::Renderer& renderer = app.renderer();
  const butai::Target target(app.screenSize());
  const auto compare = [&](int frames, bool draws) {
    std::pair<Best, Best> best;
    const auto frame = [&](auto& side, auto draw) {
      side.update(kFrame);
      if (!draws) return;
      renderer.beginFrame(target);
      draw();
      renderer.flush();
    };
    for (int i = 0; i < frames; ++i) {
      best.first.time([&] { frame(app.stage().scene(), [&] { app.stage().scene().draw(renderer); }); });
      best.second.time([&] { frame(plain, [&] { plain.draw(renderer); }); });
    }
    return best;
  };
  const auto run = [&](const char* part, int frames, bool draws) {
    const auto [ours, theirs] = compare(frames, draws);
    report(name, part, ours, theirs);
  };

  compare(300, false);
  std::fprintf(stderr, "%s: %zu particles, and %zu plain ones\n", name, particles->count(), plain.count());
  run("update", 60, false);
  // Butai leaves a particle's place, colour, size and angle to drawing, so the whole frame is compared too.
  run("update and submit", 20, true);
  // A function over the spans makes it write every place and velocity in each frame.
  particles->setStepHandler([](const butai::ParticleSpans& /*some*/, butai::Seconds /*elapsed*/) {});
  run("update with a step handler", 60, false);
}

}  // namespace

int main() {
  measure("2D", false);
  measure("3D", true);
}
