#include <algorithm>
#include <array>

#include <glm/trigonometric.hpp>

#include "butai/core/internal/failure.hpp"
#include "butai/core/internal/signature.hpp"
#include "butai/core/internal/text.hpp"
#include "butai/core/limits.hpp"
#include "butai/core/path.hpp"
#include "butai/json/internal/reader.hpp"
#include "butai/scene/particle_effect.hpp"
#include "butai/xml/internal/plist.hpp"
#include "particles/cocos_reader.hpp"

namespace butai {
namespace particles {
namespace {

constexpr std::string_view kFormat = "butai-particles";
constexpr int kVersion = 1;

[[noreturn]] void failUnknown(const json::Value& at, std::string_view kind, std::string_view name,
                              std::span<const std::string_view> known) {
  const Error error = unknownName(kind, name, known);
  at.fail(error.cause, error.code, error.remedy);
}

template <class Enum>
void readChoice(const json::Value& value, Enum& out, std::initializer_list<std::string_view> names) {
  const auto* found = std::ranges::find(names, lowerAscii(trimmed(value.text())));
  if (found == names.end()) failUnknown(value, "choice", value.text(), names);
  out = static_cast<Enum>(found - names.begin());
}

void readInto(const json::Value& value, std::string& out) { out = value.text(); }
void readInto(const json::Value& value, bool& out) { out = value.flag(false); }
void readInto(const json::Value& value, int& out) { out = value.integer(); }
void readInto(const json::Value& value, float& out) { out = value.number(); }
void readInto(const json::Value& value, double& out) { out = value.real(); }
void readInto(const json::Value& value, Seconds& out) { out = value.real(); }
void readInto(const json::Value& value, std::optional<Seconds>& out) { out = value.real(); }
void readInto(const json::Value& value, ParticleSpace& out) { readChoice(value, out, {"world", "local"}); }
void readInto(const json::Value& value, EmitterShape& out) { readChoice(value, out, {"box", "ellipse", "ring"}); }

void readInto(const json::Value& value, Blend& out) {
  readChoice(value, out, {"normal", "additive", "multiply", "screen"});
}

void readInto(const json::Value& value, Color& out) {
  const std::optional<Color> color = value.isText() ? Color::parse(trimmed(value.text())) : std::nullopt;
  if (!color) value.fail(R"(expected a colour, as "#RRGGBB" or "#RRGGBBAA")");
  out = *color;
}

void readInto(const json::Value& value, Vec3& out) {
  const json::Value::Elements parts = value.elements();
  if (parts.size() != 2 && parts.size() != 3) value.fail("expected [x, y] or [x, y, z]");
  out = {parts[0].number(), parts[1].number(), parts.size() == 3 ? parts[2].number() : 0};
}

void readInto(const json::Value& value, IVec2& out) {
  const json::Value::Elements parts = value.elements();
  if (parts.size() != 2) value.fail("expected [columns, rows]");
  out = {parts[0].integer(), parts[1].integer()};
}

template <class T>
void readInto(const json::Value& value, RandomRange<T>& out) {
  if (value.isArray() && value.elements().size() != 2) value.fail("expected one value, or [from, to]");
  readInto(value.isArray() ? value.elements()[0] : value, out.from);
  readInto(value.isArray() ? value.elements()[1] : value, out.to);
}

void readInto(const json::Value& value, std::optional<float>& out) { out = value.number(); }

template <class T>
void readInto(const json::Value& value, std::optional<RandomRange<T>>& out) {
  readInto(value, out.emplace(T{}));
}

/// Values spread evenly over the life, or pairs of a moment and a value.
template <class T>
void readInto(const json::Value& value, std::vector<LifeKey<T>>& out) {
  const json::Value::Elements keys = value.elements();
  const bool paired = !keys.empty() && keys[0].isArray();
  for (const json::Value key : keys) {
    if (key.isArray() != paired || (paired && key.elements().size() != 2)) {
      key.fail("expected values only, or [at, value] pairs only");
    }
    const float even = static_cast<float>(out.size()) / static_cast<float>(std::max<std::size_t>(keys.size() - 1, 1));
    LifeKey<T>& added = out.emplace_back(LifeKey<T>{paired ? key.elements()[0].number() : even});
    readInto(paired ? key.elements()[1] : key, added.value);
  }
}

/// Reads an object's members, and refuses the others: a misspelt key would otherwise change nothing, silently.
class Members {
 public:
  explicit Members(const json::Value& object) : object_(object) {
    if (!object.isObject()) object.fail("expected an object");
  }

  json::Value take(std::string_view key) {
    known_.push_back(key);
    return object_[key];
  }

  template <class T>
  void read(std::string_view key, T& out) {
    if (const json::Value value = take(key)) readInto(value, out);
  }

  void refuseOthers() const {
    std::vector<std::string_view> seen;
    for (const auto& [key, value] : object_.members()) {
      if (key == "comment" || key == "$schema") continue;
      if (std::ranges::count(known_, key) == 0) failUnknown(value, "key", key, known_);
      if (std::ranges::count(seen, key) > 0) value.fail("the key is given twice");
      seen.push_back(key);
    }
  }

 private:
  json::Value object_;
  std::vector<std::string_view> known_;
};

ParticleEmitter readEmitter(const json::Value& object, std::string_view file) {
  ParticleEmitter emitter;
  Members members(object);
  members.read("name", emitter.name);
  members.read("rate", emitter.rate);
  members.read("burst", emitter.burst);
  members.read("delay", emitter.delay);
  members.read("duration", emitter.duration);
  members.read("repeatEvery", emitter.repeatEvery);
  members.read("limit", emitter.limit);
  members.read("lifetime", emitter.lifetime);
  members.read("space", emitter.space);
  members.read("shape", emitter.shape);
  members.read("area", emitter.area);
  members.read("offset", emitter.offset);
  members.read("speed", emitter.speed);
  if (const json::Value direction = members.take("direction"); direction.isNumber()) {
    const double angle = glm::radians(std::remainder(direction.real(), 360));
    emitter.direction = {std::cos(angle), std::sin(angle), 0};
  } else if (direction) {
    readInto(direction, emitter.direction);
  }
  members.read("spread", emitter.spread);
  members.read("cone", emitter.cone);
  members.read("outward", emitter.outward);
  members.read("gravity", emitter.gravity);
  members.read("drag", emitter.drag);
  members.read("image", emitter.image);
  members.read("grid", emitter.grid);
  members.read("blend", emitter.blend);
  members.read("size", emitter.size);
  members.read("rotation", emitter.rotation);
  members.read("spin", emitter.spin);
  members.read("alignToMotion", emitter.alignToMotion);
  members.read("stretch", emitter.stretch);
  members.read("color", emitter.color);
  members.read("colorOverLife", emitter.colorOverLife);
  members.read("sizeOverLife", emitter.sizeOverLife);
  members.read("spinOverLife", emitter.spinOverLife);
  members.read("radialAcceleration", emitter.radialAcceleration);
  members.read("tangentialAcceleration", emitter.tangentialAcceleration);
  members.read("orbitRadius", emitter.orbitRadius);
  members.read("endOrbitRadius", emitter.endOrbitRadius);
  members.read("orbitSpeed", emitter.orbitSpeed);
  members.read("endSize", emitter.endSize);
  members.read("endRotation", emitter.endRotation);
  members.read("endColor", emitter.endColor);
  members.read("colorVariance", emitter.colorVariance);
  members.read("endColorVariance", emitter.endColorVariance);
  members.read("aspect", emitter.aspect);
  members.read("alignAtBirth", emitter.alignAtBirth);
  members.read("squareImageAlpha", emitter.squareImageAlpha);
  members.refuseOthers();
  if (!emitter.image.empty()) emitter.image = path::join(path::folder(file), emitter.image);
  return emitter;
}

ParticleEffect readEffect(const json::Value& root, std::string_view file) {
  Members members(root);
  if (const json::Value format = members.take("format"); !format.isText() || format.text() != kFormat) {
    format.fail("not a particle effect", ErrorCode::Malformed, R"(one has "format": "butai-particles", "version": 1)");
  }
  if (const json::Value version = members.take("version"); version.integer() != kVersion) {
    version.fail("version " + std::to_string(version.integer()) + " of the effect format is not known",
                 ErrorCode::Unsupported, "this Butai reads version 1");
  }
  ParticleEffect effect;
  members.read("prewarm", effect.prewarm);
  const json::Value emitters = members.take("emitters");
  members.refuseOthers();
  if (emitters.required().elements().size() > limits::kEmitters) {
    emitters.fail("there may be at most " + std::to_string(limits::kEmitters), ErrorCode::LimitExceeded);
  }
  for (const json::Value emitter : emitters.elements()) effect.emitters.push_back(readEmitter(emitter, file));
  if (Result<> valid = effect.validate(); !valid) {
    valid.error().code = ErrorCode::Malformed;
    throw Failure(std::move(valid.error()));
  }
  return effect;
}

}  // namespace
}  // namespace particles

Result<ParticleEffect> ParticleEffect::parse(std::string_view content, std::string_view file) {
  return guarded(file, [&] {
    if (content.starts_with("bplist") || asciiStart(content).starts_with('<')) {
      return particles::readCocosEffect(content, file);
    }
    return particles::readEffect(json::Document(content, file).root(), file);
  });
}

bool ParticleEffect::recognizes(ByteView content) {
  // The first of these comes early, so a plist that is cut off still has it.
  for (const std::string_view key : {"angleVariance", "maxParticles"}) {
    if (xml::isPlistWithKey(asText(content), key)) return true;
  }
  // Effects are small, and other kinds of JSON can be very large.
  const std::string text = uncheckedText(asText(content).substr(0, std::size_t{1} << 20U));
  if (!json::looksLikeObject(text)) return false;
  if (json::mentionsKey(text, "format", R"("butai-particles")")) return true;
  const auto hasKey = [&](std::string_view key) { return json::mentionsKey(text, key); };
  // One that lacks its header is best told so, but a rig or a map may have something named "emitters".
  return hasKey("emitters") && !hasKey("bones") && !hasKey("layers") && !hasKey("asset");
}

}  // namespace butai
