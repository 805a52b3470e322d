#pragma once

#include <deque>
#include <vector>

#include "butai/scene/model.hpp"
#include "butai/scene/scene.hpp"
#include "space/model_clips.hpp"

namespace butai {

/// Poses a scene's models, and holds what they share.
class ModelSystem final : public System {
 public:
  explicit ModelSystem(Scene& scene) : scene_(&scene) {}

  void add(Model& model) { models_.emplace_back(model); }
  void update(Seconds elapsed) override;

  /// The model of one mesh: that of an equal mesh, if one was asked for lately.
  [[nodiscard]] Asset<TexturedModel> modelOf(const model::Mesh& mesh);

  /// The depth slice of the outermost model that is being drawn in a 2D layer.
  struct OpenSlice {
    const Layer* layer = nullptr;
    Vec2 slice{1, 0};
  };
  OpenSlice open;
  ClipCache clips;

 private:
  Scene* scene_;
  std::vector<Ref<Model>> models_;
  std::deque<std::weak_ptr<const TexturedModel>> recentMeshes_;
};

}  // namespace butai
