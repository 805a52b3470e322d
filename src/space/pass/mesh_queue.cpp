#include "space/pass/mesh_queue.hpp"

#include <algorithm>
#include <tuple>

#include "butai/core/internal/scramble.hpp"
#include "space/pass/sun_view.hpp"

namespace butai::gfx {
namespace {

/// The order of a model's passes. Each effect takes two stages after these.
enum Stage : std::uint8_t { FadingDepth, FadingColor, FarFaces, NearFaces, FirstEffect };

/// Copies that differ in something are looked through only this far, which keeps many of them from costing squarely.
constexpr int kCallsSearched = 64;

bool mirrors(const Affine3& transform) { return glm::dot(glm::cross(transform.x, transform.y), transform.z) < 0; }

bool sameButForColor(const Material& a, const Material& b) {
  return a.texture == b.texture && a.normalMap == b.normalMap && a.emissionMap == b.emissionMap && a.mask == b.mask &&
         a.emission == b.emission && a.glow == b.glow && a.alpha == b.alpha && a.cutoff == b.cutoff;
}

bool sameEffect(const EffectPass* a, const EffectPass* b) {
  if (a == b || a == nullptr || b == nullptr) return a == b;
  return a->isOutline == b->isOutline && a->shader == b->shader && a->options == b->options &&
         std::ranges::equal(a->uniforms.entries(), b->uniforms.entries(),
                            [](const auto& p, const auto& q) { return p.name == q.name && p.value == q.value; });
}

bool isTranslucentOutline(const EffectPass& effect) {
  return effect.isOutline && std::ranges::any_of(effect.uniforms.entries(), [](const Uniforms::Entry& entry) {
           const auto* color = std::get_if<Color>(&entry.value);
           return color != nullptr && color->a < 1;
         });
}

Vec4 numbersIn(Color color) { return {color.r, color.g, color.b, color.a}; }

}  // namespace

bool isOutOfView(const Box& box, const Mat4& toClip, float slack) {
  unsigned beyond = 31;
  for (unsigned corner = 0; corner < 8 && beyond != 0; ++corner) {
    const Vec4 clip = toClip * Vec4(box.corner(corner), 1);
    const float edge = clip.w * slack;
    beyond &= (clip.x < -edge ? 1U : 0U) | (clip.x > edge ? 2U : 0U) | (clip.y < -edge ? 4U : 0U) |
              (clip.y > edge ? 8U : 0U) | (clip.w < 0 ? 16U : 0U);
  }
  return beyond != 0;
}

void MeshQueue::begin(const MeshView& view) {
  clear();
  view_ = view;
  // An ordinary projection turns right-handed space into left-handed clip space.
  view_.mirrors = glm::determinant(glm::dmat4(view.viewProjection)) > 0;
}

void MeshQueue::clear() {
  calls_.clear();
  lastCalls_.fill(0);
  earlierCalls_.clear();
  instances_.clear();
  texels_.clear();
  for (List* list : {&casters_, &solids_, &translucent_}) list->items.clear();
  casterBoxes_.clear();
  models_ = 0;
}

float MeshQueue::depthOf(Vec3 point, const std::optional<Vec2>& depthSlice) const {
  const Vec4 clip = view_.viewProjection * Vec4(point, 1);
  const float depth = depthSlice ? (clip.z / clip.w * depthSlice->x) + depthSlice->y : clip.z;
  return std::isfinite(depth) ? depth : 0;
}

float MeshQueue::addJoints(std::span<const model::MatrixRows> joints) {
  if (lastJoints_ != joints.data()) {
    lastJoints_ = joints.data();
    lastJointsTexel_ = static_cast<float>(texels_.size());
    for (const model::MatrixRows& joint : joints) texels_.insert(texels_.end(), joint.rows.begin(), joint.rows.end());
  }
  return lastJointsTexel_;
}

MeshQueue::Placed MeshQueue::place(const ModelDraw& model, model::Index part) {
  const model::Part& source = model.pose->prototype().description().parts[part];
  const Material& material = model.materials[source.material];
  const std::span<const model::MatrixRows> matrices = model.pose->matrices(part);
  // As in glTF, a part's node tells which side is its front. Joints do not: some files bind a mesh inside out.
  const Affine3 rigid = model.transform * model.pose->nodeTransform(source.node);
  MeshMode mode{.shading = material.unlit ? Shading::Unlit : model.shading,
                .cull = material.doubleSided ? RenderState::Cull::None : RenderState::Cull::Back,
                .mirrored = mirrors(rigid),
                .skinned = source.skin != model::kNone};
  Vec4 extra(model.depthSlice.value_or(Vec2(1, 0)), mode.skinned ? addJoints(matrices) : 0, 0);

  const std::span<const float> weights = model.pose->morphWeights(part);
  const auto active = weights.size() - static_cast<std::size_t>(std::ranges::count(weights, 0.0F));
  mode.morphed = !weights.empty();
  if (mode.morphed) {
    extra.w = static_cast<float>(texels_.size());
    texels_.emplace_back(static_cast<float>(active));
    for (std::size_t i = 0; i < weights.size(); ++i) {
      if (weights[i] != 0) texels_.emplace_back(static_cast<float>(i), weights[i], 0, 0);
    }
  }
  const auto [x, y, z] = model::MatrixRows::from(mode.skinned ? model.transform : rigid).rows;
  instances_.push_back({x, y, z, numbersIn(material.color), numbersIn(model.tint.premultiplied()), extra});
  return {&source, static_cast<std::uint32_t>(instances_.size() - 1), mode, 0};
}

void MeshQueue::add(const ModelDraw& model) {
  const model::Description& description = model.pose->prototype().description();
  const Mat4 toWorld = model.transform.matrix();
  placed_.clear();
  lastJoints_ = nullptr;
  ++models_;
  for (model::Index part = 0; part < description.parts.size(); ++part) {
    const model::Part& source = description.parts[part];
    if (!model.pose->partVisible(part) || description.meshes[source.mesh].indices.empty()) continue;
    const Box box = model.pose->looseBounds(part).transformed(toWorld);
    // Effects reach past the mesh by an amount that only they know.
    const bool shows = model.shows && !isOutOfView(box, view_.viewProjection, model.effects.empty() ? 1 : 2);
    const Material& material = model.materials[source.material];
    const float alpha = model.tint.a * (material.alpha == model::Alpha::Blend ? material.color.a : 1);
    const bool casts = model.castsShadow && alpha >= 0.5F;
    if (!shows && !casts) continue;

    Placed placed = place(model, part);
    placed.depth = depthOf(box.center(), model.depthSlice);
    if (shows) placed_.push_back(placed);
    if (!casts) continue;
    placed.mode = {.cull = RenderState::Cull::None,
                   .skinned = placed.mode.skinned,
                   .morphed = placed.mode.morphed,
                   .writesColor = false};
    addItem(casters_, model, placed, nullptr, 0);
    casterBoxes_.push_back(box);
  }
  if (placed_.empty()) return;
  const float nearest = std::ranges::min(placed_, {}, &Placed::depth).depth;
  for (const Placed& part : placed_) {
    addSurface(model, part, nearest);
    addEffects(model, part, nearest);
  }
}

void MeshQueue::addSurface(const ModelDraw& model, const Placed& part, float nearest) {
  const Material& material = model.materials[part.part->material];
  const bool blended = material.alpha == model::Alpha::Blend;
  const bool fading = model.tint.a < 1;
  if (!blended && !fading) return addItem(solids_, model, part, nullptr, 0);
  Placed pass = part;
  if (fading) pass.depth = nearest;
  if (!blended) {
    // Depth goes first, so that no limb shows through another.
    pass.mode.writesColor = false;
    addItem(translucent_, model, pass, nullptr, FadingDepth);
    pass.mode.writesColor = pass.mode.blends = true;
    return addItem(translucent_, model, pass, nullptr, FadingColor);
  }
  if (material.color.a >= 1 && (material.texture || material.mask)) {
    // A texture is mostly solid, and those pixels must hide one another: one texture often has both skin and hair.
    Placed depth = pass;
    depth.mode.writesColor = false;
    depth.mode.solidPixelsOnly = true;
    addItem(fading ? translucent_ : solids_, model, depth, nullptr, FadingDepth);
  }
  pass.mode.blends = true;
  // Without depth, the far side of an outline would show through.
  pass.mode.writesDepth = !model.effects.empty();
  if (pass.mode.cull == RenderState::Cull::None) {
    pass.mode.cull = RenderState::Cull::Front;
    addItem(translucent_, model, pass, nullptr, FarFaces);
    pass.mode.cull = RenderState::Cull::Back;
  }
  addItem(translucent_, model, pass, nullptr, NearFaces);
}

void MeshQueue::addEffects(const ModelDraw& model, const Placed& part, float nearest) {
  bool sorted = model.tint.a < 1 || model.materials[part.part->material].alpha == model::Alpha::Blend;
  std::uint32_t stage = FirstEffect;
  for (const std::shared_ptr<EffectPass>& effect : model.effects) {
    if (!effect->isOutline && !effect->shader) continue;
    const ModelEffectOptions& options = effect->options;
    const bool seeThrough = model.tint.a < 1 || isTranslucentOutline(*effect);
    // Once a pass is sorted, all later ones are, which keeps their order.
    sorted = sorted || seeThrough || !options.solid;
    Placed pass = part;
    pass.depth = nearest;
    pass.mode.blends = true;
    pass.mode.writesDepth = options.solid;
    if (options.surface == ModelEffectSurface::ShellFront) pass.mode.cull = RenderState::Cull::Back;
    if (options.surface == ModelEffectSurface::ShellBack) pass.mode.cull = RenderState::Cull::Front;
    if (options.solid && seeThrough) {
      pass.mode.writesColor = false;
      addItem(translucent_, model, pass, effect, stage);
      pass.mode.writesColor = true;
    }
    addItem(sorted ? translucent_ : solids_, model, pass, effect, stage + 1);
    stage += 2;
  }
}

void MeshQueue::addItem(List& list, const ModelDraw& model, const Placed& part,
                        const std::shared_ptr<EffectPass>& effect, std::uint32_t stage) {
  const std::shared_ptr<ModelResources>& resources = ModelResources::of(*model.data);
  MeshResources* mesh = &resources->meshes[part.part->mesh];
  const Material& material = model.materials[part.part->material];
  const auto hash = (reinterpret_cast<std::uintptr_t>(mesh) * kGoldenRatio) >> 56;
  std::uint32_t& last = lastCalls_[hash];
  std::uint32_t found = last;
  for (int left = kCallsSearched; found != 0; found = --left > 0 ? earlierCalls_[found - 1] : 0) {
    const MeshCall& call = calls_[found - 1];
    if (call.mesh.get() == mesh && call.mode == part.mode && sameButForColor(call.material, material) &&
        call.lighting == model.lighting && sameEffect(call.effect.get(), effect.get())) {
      break;
    }
  }
  if (found == 0) {
    calls_.push_back({{resources, mesh}, material, model.lighting, effect, part.mode});
    found = static_cast<std::uint32_t>(calls_.size());
    earlierCalls_.push_back(std::exchange(last, found));
  }
  list.items.push_back({found - 1, part.instance, models_, stage, part.depth});
}

void MeshQueue::finish(MeshPipeline& pipeline) {
  const auto byCall = [](const Item& item) { return std::tuple(item.stage, item.call, item.instance); };
  std::ranges::sort(casters_.items, {}, byCall);
  std::ranges::sort(solids_.items, {}, byCall);
  std::ranges::sort(translucent_.items, {},
                    [](const Item& item) { return std::tuple(-item.depth, item.model, item.stage, item.instance); });
  for (List* list : {&casters_, &solids_, &translucent_}) {
    list->firstTexel = texels_.size();
    list->drawn = 0;
    for (const Item& item : list->items) {
      texels_.insert(texels_.end(), instances_[item.instance].begin(), instances_[item.instance].end());
    }
  }
  pipeline.store(texels_, texture_);
}

void MeshQueue::drawUpTo(MeshPipeline& pipeline, List& list, std::size_t end, const MeshView& view) {
  while (list.drawn < end) {
    const std::size_t first = list.drawn;
    const std::uint32_t call = list.items[first].call;
    while (list.drawn < end && list.items[list.drawn].call == call) ++list.drawn;
    pipeline.draw(calls_[call], view, texture_, list.firstTexel + (first * std::tuple_size_v<Instance>),
                  list.drawn - first);
  }
}

bool MeshQueue::drawShadow(MeshPipeline& pipeline, Vec3 sunDirection, Vec3 center, float radius) {
  const std::optional<SunView> sun = sunViewOf(casterBoxes_, sunDirection, center, radius, MeshPipeline::kShadowSide);
  view_.hasShadow = sun.has_value();
  if (!sun) return false;
  drawUpTo(pipeline, casters_, casters_.items.size(), pipeline.beginShadow(sun->projection, sun->texelSize));
  pipeline.endShadow();
  return true;
}

void MeshQueue::drawSolids(MeshPipeline& pipeline) { drawUpTo(pipeline, solids_, solids_.items.size(), view_); }

bool MeshQueue::hasTranslucent(float depth) const {
  return translucent_.drawn < translucent_.items.size() && translucent_.items[translucent_.drawn].depth >= depth;
}

void MeshQueue::drawTranslucent(MeshPipeline& pipeline, float depth) {
  const std::vector<Item>& items = translucent_.items;
  const auto end = std::ranges::partition_point(items, [depth](const Item& item) { return item.depth >= depth; });
  drawUpTo(pipeline, translucent_, static_cast<std::size_t>(end - items.begin()), view_);
}

}  // namespace butai::gfx
