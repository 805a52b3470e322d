#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "butai/gfx/texture.hpp"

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

 private:
  friend class gfx::Device;

  std::shared_ptr<gfx::ShaderData> data_;
};

/// Values for a shader's uniforms, by name. A uniform that is given no value is zero.
class Uniforms {
 public:
  /// A number suits `float`, `int` and `bool`; a Color is a `vec4` with straight alpha; a Texture is a `sampler2D`.
  using Value = std::variant<double, Vec2, Vec3, Vec4, Color, Texture>;
  struct Entry {
    std::string name;
    Value value;
  };

  /// Adds or replaces a value.
  void set(std::string_view name, Value value);
  void set(std::string_view name, double value) { set(name, Value(value)); }
  [[nodiscard]] std::span<const Entry> entries() const { return entries_; }

 private:
  std::vector<Entry> entries_;
};

}  // namespace butai
