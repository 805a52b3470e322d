#include "space/pass/mesh_batch.hpp"

#include <algorithm>
#include <cmath>

namespace butai::gfx {
namespace {

/// Slices keep away from the ends of clip space, so that what an effect pushes out of one is still drawn.
constexpr double kSliceRange = 0.95;
/// 32 steps of a 24-bit depth buffer.
constexpr double kSlicePerPixel = 32.0 / (1 << 23);

}  // namespace

void MeshBatch::add(const ModelDraw& model, Vec2 screenSize, bool hasShadow) {
  if (queue_.empty()) queue_.begin({context_->settings.viewProjection, context_->settings.clip, screenSize, hasShadow});
  queue_.add(model);
}

void MeshBatch::flush() {
  if (queue_.empty()) return;
  queue_.finish(pipeline_);
  queue_.drawSolids(pipeline_);
  queue_.drawTranslucent(pipeline_);
  queue_.clear();
}

Vec2 MeshBatch::nextDepthSlice(const Box& box, float marginPixels, Vec2 screenSize) {
  const glm::dmat4 toClip(context_->settings.viewProjection);
  const glm::dvec4 middle = toClip * glm::dvec4(box.center(), 1);
  const double pixelsPerUnit = std::hypot(toClip[0].y, toClip[1].y) * screenSize.y / 2 / std::max(middle.w, 0.1);
  const double reach = (box.size().z / 2) + (marginPixels / pixelsPerUnit);
  const auto depthAt = [&](double z) {
    const glm::dvec4 clip = middle + (toClip[2] * z);
    return clip.w > 0 ? std::max(clip.z / clip.w, -1.0) : -1.0;
  };
  const double nearest = depthAt(reach);
  const double span = depthAt(-reach) - nearest;
  if (!(span > 0 && std::isfinite(reach * pixelsPerUnit))) return {0, -2};

  const double thickness = std::clamp(2 * reach * pixelsPerUnit, 4.0, 65'536.0) * kSlicePerPixel;
  if (!isOutOfView(box, context_->settings.viewProjection, 2)) {
    if (sliceEdge_ - thickness < -kSliceRange) {
      flush();
      context_->clearDepth();
      sliceEdge_ = kSliceRange;
    }
    sliceEdge_ -= thickness;
  }
  return {thickness / span, sliceEdge_ - (nearest * thickness / span)};
}

MeshBatch& meshesOf(Renderer& renderer) {
  DrawContext& context = DrawContext::of(renderer);
  if (!context.extraPass) context.extraPass = std::make_unique<MeshBatch>(context);
  return static_cast<MeshBatch&>(*context.extraPass);
}

}  // namespace butai::gfx
