#include "butai/scene/canvas.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include <glm/geometric.hpp>

#include "butai/scene/scene.hpp"
#include "scene/node_extra.hpp"

namespace butai {

void Canvas::drawChild(Node& child) const {
  if (!child.visible_) return;
  Canvas inner = *this;
  inner.tint = tint * child.color_;
  inner.tint.a *= child.opacity_;
  if (!(inner.tint.a > 0)) return;
  if (child.isLayer_) {
    inner.drawLayer(static_cast<Layer&>(child));
    return;
  }
  inner.transform = transform * child.local_;
  if (child.styled_) {
    inner.drawStyled(child);
  } else {
    child.drawTree(inner);
  }
}

void Canvas::drawLayer(Layer& layer) {
  const gfx::DrawSettings before = renderer_->settings();
  gfx::DrawSettings state = before;
  state.viewProjection = layer.viewProjection();
  state.depthTest = layer.hasDepth();
  if (state.depthTest) renderer_->clearDepth();
  renderer_->setSettings(state);
  layer_ = &layer;
  transform = layer.local_;
  drawStyled(layer);
  renderer_->setSettings(before);
}

void Canvas::drawStyled(Node& node) {
  if (!node.styled_) {
    node.drawTree(*this);
  } else if (node.extra_->effects && node.extra_->effects->isActive()) {
    drawWithEffects(node);
  } else {
    drawGrouped(node, node.extra_->clip.has_value());
  }
}

// The clip cuts the finished picture, so that a blur neither spills over its edge nor fades toward it.
void Canvas::drawWithEffects(Node& node) {
  const Node::Extra& extra = *node.extra_;
  const bool clips = extra.clip.has_value();
  if (clips && !renderer_->beginClip(transform, *extra.clip)) return;
  const float opacity = std::exchange(tint.a, 1.0F);
  extra.effects->begin(*renderer_, node.scene().screenSize());
  drawGrouped(node, false);
  extra.effects->end(*renderer_, node.scene().screenSize(), opacity);
  if (clips) renderer_->endClip();
}

void Canvas::drawGrouped(Node& node, bool clips) {
  const Node::Extra& extra = *node.extra_;
  const gfx::GroupStyle style{
      .opacity = tint.a,
      .outlineColor = extra.silhouette.color,
      .outlineWidth =
          extra.silhouette.width * static_cast<float>(renderer_->target().size().y) / node.scene().screenSize().y};
  const bool grouped = (extra.groupOpacity && tint.a < 1) || style.outlineWidth > 0;
  if (grouped) {
    tint.a = 1;
    renderer_->beginGroup();
  }
  if (!clips) {
    drawShaded(node);
  } else if (renderer_->beginClip(transform, *extra.clip)) {
    drawShaded(node);
    renderer_->endClip();
  }
  if (grouped) renderer_->endGroup(style);
}

void Canvas::drawShaded(Node& node) {
  Node::Extra& extra = *node.extra_;
  if (!extra.shader) {
    node.drawTree(*this);
    return;
  }
  // Assets compiles the shader of a file; this is for one made in code.
  if (!std::exchange(extra.shaderChecked, true)) {
    if (const Result<> compiled = renderer_->compile(*extra.shader); !compiled) node.scene().warn(compiled.error());
  }
  if (const auto all = extra.uniforms.entries(); all.size() > extra.checkedUniforms) {
    node.scene().warnOnce(extra.shader->check(all.subspan(std::exchange(extra.checkedUniforms, all.size()))));
  }
  const gfx::DrawSettings before = renderer_->settings();
  gfx::DrawSettings state = before;
  state.shader = *extra.shader;
  state.uniforms = extra.uniforms.entries().empty() ? nullptr : &extra.uniforms;
  renderer_->setSettings(state);
  node.drawTree(*this);
  renderer_->setSettings(before);
}

Rect Canvas::visibleArea() const {
  // The node's plane goes to clip space by a homography, whose inverse brings the screen's corners back.
  const Mat4& toClip = renderer_->settings().viewProjection;
  const auto column = [&](Vec3 v, float w) {
    const Vec4 clip = toClip * Vec4(v, w);
    return glm::dvec3(clip.x, clip.y, clip.w);
  };
  const glm::dvec3 x = column(transform.x, 0);
  const glm::dvec3 y = column(transform.y, 0);
  const glm::dvec3 origin = column(transform.origin, 1);
  const glm::dvec3 toX = glm::cross(y, origin);
  const glm::dvec3 toY = glm::cross(origin, x);
  const glm::dvec3 toW = glm::cross(x, y);
  const double determinant = glm::dot(origin, toW);
  if (!std::isnormal(determinant)) return {};

  constexpr float kFarAway = 1e9F;
  Box area;
  for (const glm::dvec3& corner : {glm::dvec3{-1, -1, 1}, {1, -1, 1}, {-1, 1, 1}, {1, 1, 1}}) {
    const double w = glm::dot(toW, corner);
    if (!(w * determinant > 0)) return Rect::between(Vec2(-kFarAway), Vec2(kFarAway));  // The horizon is in view.
    area.add(Vec3(glm::dot(toX, corner) / w, glm::dot(toY, corner) / w, 0));
  }
  return Rect::between(area.low, area.high);
}

float Canvas::pixelsPerUnit() const {
  const Mat4& toClip = renderer_->settings().viewProjection;
  const Vec2 half = Vec2(renderer_->target().size()) / 2.0F;
  const float w = std::abs((toClip * Vec4(transform.origin, 1)).w);
  const auto length = [&](Vec3 axis) { return glm::length(Vec2(toClip * Vec4(axis, 0)) * half); };
  const float pixels = std::max(length(transform.x), length(transform.y)) / w;
  return std::isnormal(pixels) ? pixels : 1;
}

}  // namespace butai
