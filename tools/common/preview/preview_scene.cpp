#include "common/preview/preview_scene.hpp"

namespace butai::tool {

Studio::Studio(Assets& assets, Audio* audio)
    : services_{.assets = assets, .input = input_, .audio = audio}, scene_(Scene::create(services_)) {}

Result<std::unique_ptr<Studio>> Studio::open(Assets& assets, const PreviewOptions& options, Audio* audio) {
  const Result<PreviewKind> kind = previewKindOf(options.file);
  if (!kind) return failure(kind.error());
  auto studio = std::make_unique<Studio>(assets, audio);
  OpenedPreview opened = kind->open(studio->scene(), options);
  if (!opened) return failure(opened.error());
  studio->preview_ = std::move(*opened);
  studio->scene().update(0);  // Takes up the first pose, so that physics starts from there.
  return studio;
}

Image Studio::picture(gfx::Renderer& renderer, const Target& target, Color background) const {
  renderer.beginFrame(target, scene_->time());
  renderer.clear(background);
  scene_->draw(renderer);
  return renderer.read(target);
}

}  // namespace butai::tool
