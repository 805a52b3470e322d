#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "butai/core/space.hpp"
#include "butai/gfx/texture.hpp"
#include "butai/model/prototype.hpp"

namespace butai {
namespace gfx {
struct ModelResources;
}

/// How a surface looks: a model::Material whose pictures are textures.
struct Material {
  Color color = {};
  Texture texture = {};
  Texture normalMap = {};
  Color emission{0, 0, 0, 1};
  Texture emissionMap = {};
  model::Alpha alpha = model::Alpha::Opaque;
  float cutoff = 0.5F;  ///< The threshold of Alpha::Cutout.
  bool doubleSided = false;
  bool unlit = false;  ///< Ignores light, whatever the model's Shading.
  Texture mask = {};   ///< Its red multiplies alpha.
  /// Light that the surface has even in the dark. Unlike `emission`, it shows the colour and the texture.
  Color glow{0, 0, 0, 1};
};

/// How light shows on a model.
enum class Shading : std::uint8_t {
  Unlit,
  Lit,
  Toon,  ///< In three flat bands.
};

/// A surface's colour is multiplied by `ambient`, plus as much of `sun` as falls on it.
struct Lighting {
  Color ambient{0.5F, 0.5F, 0.55F};
  Color sun{0.6F, 0.58F, 0.52F};
  Vec3 direction{0.45F, -0.7F, -0.55F};  ///< The way that sunlight travels, with y up in every kind of layer.

  friend bool operator==(const Lighting&, const Lighting&) = default;
};

/// A model that is ready to draw: its Prototype, with textures. Copies share it, and it can be made on any thread.
class TexturedModel {
 public:
  /// A model with nothing in it.
  TexturedModel() : TexturedModel(model::Prototype()) {}
  /// Reads the model's pictures. One that is missing or damaged gives a warning, and shows as checks.
  explicit TexturedModel(model::Prototype prototype, const FileSource& files = diskFiles());

  /// What is posed.
  [[nodiscard]] const model::Prototype& prototype() const;
  /// One for each of the description's.
  [[nodiscard]] std::span<const Material> materials() const;
  /// The box around its triangles before any clip plays.
  [[nodiscard]] const Box& restBounds() const;
  /// What was wrong with the model or its pictures without stopping it from loading.
  [[nodiscard]] std::span<const Error> warnings() const;

 private:
  friend struct gfx::ModelResources;

  std::shared_ptr<gfx::ModelResources> resources_;
};

}  // namespace butai
