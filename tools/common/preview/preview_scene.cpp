#include "common/preview/preview_scene.hpp"

namespace butai::tool {

PreviewScene::PreviewScene(Assets& assets, Audio* audio)
    : services_{.assets = assets, .input = input_, .audio = audio}, scene_(Scene::create(services_)) {}

Result<std::unique_ptr<PreviewScene>> PreviewScene::open(Assets& assets, const PreviewOptions& options, Audio* audio) {
  const Result<PreviewKind> kind = previewKindOf(options.file);
  if (!kind) return failure(kind.error());
  auto previewScene = std::make_unique<PreviewScene>(assets, audio);
  OpenedPreview opened = kind->open(previewScene->scene(), options);
  if (!opened) return failure(opened.error());
  previewScene->preview_ = std::move(*opened);
  previewScene->scene().update(0);  // Takes up the first pose, so that physics starts from there.
  return previewScene;
}

Image PreviewScene::picture(gfx::Renderer& renderer, const Target& target, Color background) const {
  renderer.beginFrame(target, scene_->time());
  renderer.clear(background);
  scene_->draw(renderer);
  return renderer.read(target);
}

}  // namespace butai::tool
