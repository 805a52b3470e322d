#include "butai/space/model_loaders.hpp"

#include "butai/core/internal/text.hpp"
#include "butai/scene/model.hpp"
#include "space/pass/mesh_batch.hpp"

namespace butai {

Result<TexturedModel> AssetLoader<TexturedModel>::load(Loading& loading) {
  return model::Prototype::load(loading.path(), loading.files()).map([&](model::Prototype&& prototype) {
    TexturedModel loaded(std::move(prototype), loading.files());
    for (const Error& warning : loaded.warnings()) loading.warn(warning);
    for (const Material& material : loaded.materials()) {
      for (const Texture& texture : {material.texture, material.normalMap, material.emissionMap, material.mask}) {
        if (texture) loading.upload(texture);
      }
    }
    const std::shared_ptr<gfx::ModelResources>& resources = gfx::ModelResources::of(loaded);
    for (gfx::MeshResources& each : resources->meshes) {
      loading.onDevice(
          [mesh = std::shared_ptr<gfx::MeshResources>(resources, &each)](gfx::Renderer& renderer) -> Result<> {
            gfx::meshesOf(renderer).pipeline().upload(*mesh);
            return {};
          });
    }
    return loaded;
  });
}

Result<model::Prototype> AssetLoader<model::Prototype>::load(Loading& loading) {
  return model::Prototype::load(loading.path(), loading.files());
}

Result<ModelShader> AssetLoader<ModelShader>::load(Loading& loading) {
  return loading.files().read(loading.path()).map([&](const Bytes& content) {
    ModelShader shader(decodedText(asText(content)), loading.path());
    loading.onDevice([shader](gfx::Renderer& renderer) { return gfx::meshesOf(renderer).pipeline().compile(shader); });
    return shader;
  });
}

// Here, since naming a file links the importers.
ClipFile::ClipFile(const char* path, std::string clipName) : file(path), name(std::move(clipName)) {}
ClipFile::ClipFile(const std::string& path, std::string clipName) : file(path), name(std::move(clipName)) {}
ClipFile::ClipFile(std::string_view path, std::string clipName) : file(path), name(std::move(clipName)) {}
ClipFile::ClipFile(Asset<model::Prototype> loaded, std::string clipName)
    : file(std::move(loaded)), name(std::move(clipName)) {}

}  // namespace butai
