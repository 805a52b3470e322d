#include "butai/scene/sprite.hpp"
#include "common/preview/preview.hpp"

namespace butai::tool {
namespace {

class ImagePreview final : public Preview {
 public:
  ImagePreview(Scene& scene, const Asset<Texture>& texture)
      : Preview(scene), sprite_(scene.root().add<Sprite>(texture)) {
    watchReloads(texture);
  }

  [[nodiscard]] Rect bounds() const override { return sprite_->localBounds(); }

 private:
  Ref<Sprite> sprite_;
};

OpenedPreview openImage(Scene& scene, const PreviewOptions& options) {
  const Result<Asset<Texture>> texture = scene.assets().load<Texture>(options.file);
  if (!texture) return failure(texture.error());
  return std::make_unique<ImagePreview>(scene, *texture);
}

}  // namespace

PreviewKind imageKind() { return {"an image", byContent<Image::recognizes>, openImage}; }

}  // namespace butai::tool
