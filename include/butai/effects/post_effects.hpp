#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>

#include "butai/assets/assets.hpp"

// Effects on a finished picture, for `Node::setEffect` and `App::setEffect`. Lengths are in logical pixels on the
// screen, whatever the camera's zoom. An effect whose values change nothing is skipped.
namespace butai {

/// A Gaussian blur.
struct Blur {
  float radius = 4;  ///< The standard deviation, as in CSS, up to 256. It reaches three times as far.
};

/// A glow around what is bright.
struct Bloom {
  float strength = 1;
  float radius = 12;       ///< As for Blur.
  float threshold = 0.6F;  ///< What has no channel above this does not glow.
};

/// Turns what is drawn to one colour. On a stage's root and on the App it fills the screen.
struct Flash {
  float amount = 1;  ///< From 0 to 1. The colour's alpha multiplies it.
  Color color = {};
};

/// Changes colours, in the order of its members.
struct ColorGrade {
  float brightness = 1;
  float contrast = 1;
  float saturation = 1;  ///< 0 is grey.
  float hue = 0;         ///< In degrees, from red toward green.
  Color tint = {};       ///< Multiplies. Its alpha is ignored.
  /// A lookup table of N squares of N x N in a row, such as 256 x 16. Red grows across each, green down, and blue from
  /// square to square.
  AssetArg<Texture> table = {};
  float amount = 1;  ///< How much of all that shows, from 0 to 1.
};

/// Lays a colour over the edges of the screen, or of the clip that it is in.
struct Vignette {
  float strength = 0.6F;  ///< The colour's opacity in the corners.
  float radius = 0.4F;    ///< Where it begins, from 0 in the middle to 1 in the corners.
  Color color{0, 0, 0, 1};
};

/// The game's own GLSL, as for `Node::setShader`. `texel` reads the picture, `uv` runs over the screen from its top
/// left, and `worldPosition` is the same point in logical pixels.
struct ShaderEffect {
  AssetArg<Shader> shader = {};
  /// How far from what is drawn its result can lie. With no value it runs over the whole screen.
  std::optional<float> reach = {};
  Uniforms uniforms = {};
};

/// An argument that is any one of the effects above. It refers to that effect, and is not to be kept.
class PostEffectArg {
 public:
  /// Which of them it is.
  enum class Kind : std::uint8_t { Blur, Bloom, Flash, ColorGrade, Vignette, Shader };

  /// Each converts implicitly.
  PostEffectArg(const Blur& given) : kind(Kind::Blur), effect(&given) {}
  PostEffectArg(const Bloom& given) : kind(Kind::Bloom), effect(&given) {}
  PostEffectArg(const Flash& given) : kind(Kind::Flash), effect(&given) {}
  PostEffectArg(const ColorGrade& given) : kind(Kind::ColorGrade), effect(&given) {}
  PostEffectArg(const Vignette& given) : kind(Kind::Vignette), effect(&given) {}
  PostEffectArg(const ShaderEffect& given) : kind(Kind::Shader), effect(&given) {}
  PostEffectArg(const PostEffectArg&) = delete;
  PostEffectArg& operator=(const PostEffectArg&) = delete;

  const Kind kind;
  const void* const effect;
};

/// A chain of effects, of which each works on the result of the one before. Only Butai derives from it.
class PostEffects {
 public:
  virtual ~PostEffects() = default;

  /// Replaces the chain.
  void set(const PostEffectArg& effect) { assign(&effect, 1); }
  void set(std::initializer_list<PostEffectArg> chain) { assign(chain.begin(), chain.size()); }

  /// The first T, or with `nth` a later one, to read and to change: `get<Blur>().radius = 2`. One that is missing is
  /// added at the end. It lasts until an effect is added or removed, or the chain is set.
  template <class T>
  [[nodiscard]] T& get(std::size_t nth = 0) {
    while (find<T>(nth) == nullptr) add(T{});
    return *find<T>(nth);
  }
  /// The same, or null.
  template <class T>
  [[nodiscard]] T* find(std::size_t nth = 0) {
    return static_cast<T*>(findKind(PostEffectArg(T{}).kind, nth));
  }

  /// Puts an effect at the end.
  virtual void add(const PostEffectArg& effect) = 0;
  /// Takes out every T.
  template <class T>
  void remove() {
    removeKind(PostEffectArg(T{}).kind);
  }

 private:
  virtual void assign(const PostEffectArg* effects, std::size_t count) = 0;
  virtual void* findKind(PostEffectArg::Kind kind, std::size_t nth) = 0;
  virtual void removeKind(PostEffectArg::Kind kind) = 0;
};

}  // namespace butai
