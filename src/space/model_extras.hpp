#pragma once

#include <string>
#include <variant>
#include <vector>

#include "butai/scene/model.hpp"
#include "space/model_clips.hpp"

namespace butai {

/// What few models have.
struct Model::Extras {
  /// A change to a material, kept as it was asked for so that it outlasts a reload.
  struct MaterialChange {
    std::variant<std::monostate, std::size_t, std::string> which;  ///< The first stands for all.
    std::variant<Material, Asset<Texture>> change;
    std::uint32_t textureVersion = 0;
  };
  struct EffectSource {
    Asset<ModelShader> shader;
    bool checked = false;
    std::size_t checkedUniforms = 0;
  };

  std::optional<Lighting> lighting;
  std::vector<ClipSource> clipSources;

  std::vector<MaterialChange> changes;
  std::vector<Material> materials;  ///< With the changes applied; empty if that must be done again.
  void record(MaterialChange change);

  std::vector<std::shared_ptr<gfx::EffectPass>> effects;
  std::vector<EffectSource> effectSources;  ///< One for each effect.
};

}  // namespace butai
