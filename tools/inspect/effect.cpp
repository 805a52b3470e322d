#include <fmt/format.h>

#include "butai/json/internal/writer.hpp"
#include "butai/scene/particle_effect.hpp"
#include "inspect/inspect.hpp"

namespace butai::tool {
namespace {

std::string effectAsJson(const ParticleEffect& effect) {
  json::Writer out;
  out.beginObject().member("kind", "effect").key("emitters").beginArray();
  for (const ParticleEmitter& emitter : effect.emitters) {
    out.beginObject().member("name", emitter.name).member("rate", emitter.rate).member("burst", emitter.burst);
    out.key("lifetime").beginArray().value(double{emitter.lifetime.from}).value(double{emitter.lifetime.to}).endArray();
    if (!emitter.image.empty()) out.member("image", emitter.image);
    if (!emitter.embeddedImage.empty()) out.member("embeddedImage", true);
    out.endObject();
  }
  return out.endArray().endObject().text() + '\n';
}

std::string pictureOf(const ParticleEmitter& emitter) {
  if (emitter.embeddedImage.empty()) return emitter.image.empty() ? "soft dots" : emitter.image;
  return emitter.image.empty() ? "an embedded picture" : emitter.image + ", or else an embedded picture";
}

std::string effectAsText(const ParticleEffect& effect, std::string_view file) {
  std::string text = fmt::format("{}: a particle effect\nemitters ({}):\n", file, effect.emitters.size());
  for (const ParticleEmitter& emitter : effect.emitters) {
    text += fmt::format("  {:<24} {} at once and {:g} a second, living {:g} to {:g} s; {}\n",
                        emitter.name.empty() ? "(no name)" : emitter.name, emitter.burst, emitter.rate,
                        double{emitter.lifetime.from}, double{emitter.lifetime.to}, pictureOf(emitter));
  }
  return text;
}

Result<std::string> describeEffect(const InspectOptions& options) {
  return diskFiles()
      .read(options.file)
      .and_then([&](const Bytes& content) { return ParticleEffect::parse(asText(content), options.file); })
      .map([&](const ParticleEffect& effect) {
        return options.json ? effectAsJson(effect) : effectAsText(effect, options.file);
      });
}

}  // namespace

InspectKind inspectEffectKind() { return {"a particle effect", byContent<ParticleEffect::recognizes>, describeEffect}; }

}  // namespace butai::tool
