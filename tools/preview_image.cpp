#include "butai/scene/sprite.hpp"
#include "preview.hpp"

namespace butai::tool {
namespace {

class ImagePreview final : public Preview {
 public:
  ImagePreview(Stage& stage, const Asset<Texture>& texture) : Preview(stage), sprite_(stage.add<Sprite>(texture)) {}

  [[nodiscard]] Rect bounds() const override { return sprite_->localBounds(); }

 private:
  Ref<Sprite> sprite_;
};

OpenedPreview openImage(Stage& stage, const PreviewOptions& options) {
  const Result<Asset<Texture>> texture = stage.assets().load<Texture>(options.file);
  if (!texture) return failure(texture.error());
  return std::make_unique<ImagePreview>(stage, *texture);
}

}  // namespace

PreviewKind imageKind() {
  return {"an image", [](ByteView content, std::string_view /*path*/) { return looksLikeImage(content); }, openImage};
}

}  // namespace butai::tool
