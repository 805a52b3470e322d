#pragma once

#include "butai/assets/asset.hpp"
#include "butai/space/model_effect.hpp"
#include "butai/space/textured_model.hpp"

namespace butai {

/// Loads a glTF, GLB, OBJ, FBX, X, c3t or c3b file with all that it names. A change to any of those reloads it.
template <>
struct AssetLoader<TexturedModel> {
  static Result<TexturedModel> load(Loading& loading);
};

/// Loads such a file without its pictures, and says nothing of those: for `Model::setClips`.
template <>
struct AssetLoader<model::Prototype> {
  static Result<model::Prototype> load(Loading& loading);
};

/// Loads and compiles the GLSL of a model's effect. The error names the line.
template <>
struct AssetLoader<ModelShader> {
  static Result<ModelShader> load(Loading& loading);
};

}  // namespace butai
