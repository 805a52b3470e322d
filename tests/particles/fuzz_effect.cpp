#include "butai/scene/particles.hpp"
#include "support/bare_scene.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace butai;
  static test::BareScene bare;
  (void)ParticleEffect::recognizes({data, size});
  Result<ParticleEffect> effect = ParticleEffect::parse(asText({data, size}));
  if (!effect) return 0;
  for (ParticleEmitter& emitter : effect->emitters) {
    emitter.image.clear();
    (void)emitter.loadImage({}, MemoryFiles());
    emitter.limit = std::min(emitter.limit, 3000);
  }
  const Ref<Particles> particles = bare.scene->root().add<Particles>(*effect);
  for (const double elapsed : {0.0, 0.016, 0.25, 1.0}) {
    bare.scene->update(elapsed);
    (void)particles->localBounds();
  }
  particles->remove();
  return 0;
}
