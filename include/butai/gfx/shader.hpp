#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "butai/core/error.hpp"
#include "butai/gfx/uniforms.hpp"

namespace butai {
namespace gfx {
struct ShaderData;
}

/// GLSL that colours what is drawn in 2D. The source has no `#version`, may declare uniforms, and defines
///
///     vec4 effect(vec2 uv) { return tinted(texel(uv)); }   // premultiplied; this one changes nothing
///
/// It can use `texel(uv)`, `texelSize()`, `tinted(colour)`, `tint`, `worldPosition` and `time`. Copies share it.
class Shader {
 public:
  /// No shader: things are drawn as they are.
  Shader() = default;
  /// `file` is the name that errors give. It is compiled when first used; one that does not compile changes nothing.
  explicit Shader(std::string source, std::string file = {});

  /// False for no shader.
  explicit operator bool() const { return data_ != nullptr; }
  friend bool operator==(const Shader&, const Shader&) = default;
  /// An error for each value that has no uniform of its name, or does not suit the uniform's type.
  [[nodiscard]] std::vector<Error> check(std::span<const Uniforms::Entry> entries) const;

 private:
  friend class gfx::DrawContext;

  std::shared_ptr<gfx::ShaderData> data_;
};

}  // namespace butai
