#pragma once

#include <cstdint>
#include <string>
#include <utility>

#include "butai/gfx/shader.hpp"

namespace butai {
namespace gfx {
class MeshPipeline;
}

/// GLSL for an extra pass over a posed model. The source has no `#version`, may declare uniforms, and defines
///
///     vec4 effect(vec2 uv) { return tinted(lit(texel(uv))); }   // premultiplied; this one draws the model again
///     vec3 displace() { return vec3(0.0); }                     // optional: moves a vertex, in the layer's space
///
/// Both can use `worldPosition`, `worldNormal`, `meshPosition`, `toEye`, `pixelSize` and `time`. Copies share it.
class ModelShader {
 public:
  /// No shader: an effect with it draws nothing.
  ModelShader() = default;
  /// `file` is the name that errors give. It is compiled when first used; one that does not compile draws nothing.
  explicit ModelShader(std::string source, std::string file = {}) : shader_(std::move(source), std::move(file)) {}

  /// False for no shader.
  explicit operator bool() const { return static_cast<bool>(shader_); }
  friend bool operator==(const ModelShader&, const ModelShader&) = default;
  /// As `Shader::check`.
  [[nodiscard]] std::vector<Error> check(std::span<const Uniforms::Entry> entries) const {
    return shader_.check(entries);
  }

 private:
  friend class gfx::MeshPipeline;

  Shader shader_;
};

/// Which triangles an effect draws.
enum class ModelEffectSurface : std::uint8_t {
  Model,       ///< The model's own, as its materials show them.
  ShellFront,  ///< The near side of a shell that stays closed and even when `displace` moves it along `worldNormal`.
  ShellBack,   ///< Its far side, which shows only around the model.
};

/// How an effect's pass is drawn.
struct ModelEffectOptions {
  Blend blend = Blend::Normal;
  ModelEffectSurface surface = ModelEffectSurface::Model;
  /// Whether it hides what is behind it, as an opaque material does. Otherwise it is sorted with what is translucent.
  bool solid = false;

  friend bool operator==(const ModelEffectOptions&, const ModelEffectOptions&) = default;
};

/// The built-in effect. Its uniforms have the names of these members.
struct Outline {
  Color color{0, 0, 0, 1};
  float width = 2;  ///< In logical pixels on the screen, at any distance and scale.
};

}  // namespace butai
