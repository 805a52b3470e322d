#include "space/model_system.hpp"

namespace butai {
namespace {

constexpr std::size_t kRecentMeshes = 64;

bool isSameStillMesh(const model::Mesh& a, const model::Mesh& b) {
  return a.positions == b.positions && a.indices == b.indices && a.normals == b.normals && a.uvs == b.uvs &&
         a.normalMapUvs == b.normalMapUvs && a.emissionMapUvs == b.emissionMapUvs && a.maskUvs == b.maskUvs &&
         a.colors == b.colors && a.targets.empty() && b.targets.empty();
}

}  // namespace

void ModelSystem::update(Seconds /*elapsed*/) {
  // Handlers may add and remove models. Those that they add begin in the next frame.
  for (std::size_t done = 0, count = models_.size(); done < count;) {
    if (Model* model = models_[done++].get()) model->advanceAnimations(model->takeRestOfFrame(model->ownElapsed()));
  }
  std::erase_if(models_, [](const Ref<Model>& model) { return !model; });
}

Asset<TexturedModel> ModelSystem::modelOf(const model::Mesh& mesh) {
  for (const std::weak_ptr<const TexturedModel>& recent : recentMeshes_) {
    std::shared_ptr<const TexturedModel> known = recent.lock();
    if (known && isSameStillMesh(known->prototype().description().meshes[0], mesh)) return known;
  }
  Result<model::Prototype> prototype = model::Prototype::create(model::Description::fromMesh(mesh));
  if (!prototype) {
    scene_->warn(prototype.error());
    return {};
  }
  auto made = std::make_shared<const TexturedModel>(std::move(*prototype));
  if (recentMeshes_.size() == kRecentMeshes) recentMeshes_.pop_back();
  recentMeshes_.emplace_front(made);
  return made;
}

}  // namespace butai
