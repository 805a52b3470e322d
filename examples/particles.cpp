// Particles from an effect file and from code. Save assets/effects/fire.json while this runs, and tap for sparks.

#include <cmath>

#include <butai/butai.hpp>

int main() {
  butai::App app({.title = "Particles", .background = butai::Color::rgb(0x10131c)});
  butai::Stage& stage = app.stage();

  auto fire = stage.add<butai::Particles>("effects/fire.json");
  fire->setPosition({640, 620});
  fire->setScale(1.5F);

  auto snow = stage.add<butai::Particles>(butai::ParticleEffect{
      .emitters = {{.rate = 60,
                    .lifetime = 12,
                    .area = {1400, 0, 0},
                    .offset = {640, -10, 0},
                    .speed = {60, 110},
                    .direction = {0, 1, 0},
                    .spread = 20,
                    .size = {5, 13}}},
      .prewarm = 12,
  });
  snow->setStepHandler([](const butai::ParticleSpans& flakes, butai::Seconds elapsed) {
    for (std::size_t i = 0; i < flakes.count; ++i) {
      flakes.x[i] += std::sin(flakes.timeLeft[i] * (1 + flakes.custom[i])) * 30 * static_cast<float>(elapsed);
    }
  });

  auto sparks = stage.add<butai::Particles>("effects/sparks.json", {.emitting = false});
  stage.run(butai::repeatForever(butai::sequence(butai::call([=] { sparks->burst({280, 280}); }), butai::wait(2s))));
  stage.onUpdate([&](butai::Seconds) {
    for (const butai::PointerChange& change : app.input().pointerChanges()) {
      if (change.type == butai::PointerChange::Type::Down) sparks->burst(change.position);
    }
  });
  return app.run();
}
