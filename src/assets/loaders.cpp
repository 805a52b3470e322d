#include "butai/assets/asset.hpp"
#include "butai/core/internal/failure.hpp"
#include "butai/core/internal/text.hpp"
#include "butai/gfx/renderer.hpp"

namespace butai {

Result<Texture> Loading::texture(std::string_view file, const TextureOptions& options) {
  return Image::load(file, files()).map([&](Image&& image) {
    Texture made(std::move(image), options);
    upload(made);
    return made;
  });
}

Result<Texture> AssetLoader<Texture>::load(Loading& loading, const Options& options) {
  return loading.texture(loading.path(), options);
}

Result<Shader> AssetLoader<Shader>::load(Loading& loading) {
  return guarded(loading.path(), [&] {
    Shader shader(decodedText(asText(valueOrThrow(loading.files().read(loading.path())))), loading.path());
    loading.onDevice([shader](gfx::Renderer& renderer) { return renderer.compile(shader); });
    return shader;
  });
}

template AssetRequest asset<Texture>(std::string_view name);

}  // namespace butai
