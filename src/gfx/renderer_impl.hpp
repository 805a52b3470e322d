#pragma once

#include <cmath>
#include <deque>
#include <memory>
#include <utility>
#include <vector>

#include <glm/common.hpp>

#include "butai/gfx/internal/compositor.hpp"
#include "butai/gfx/renderer.hpp"
#include "gfx/batch.hpp"
#include "gfx/crowd_batch.hpp"
#include "gfx/gl/context_loss.hpp"
#include "gfx/skinned_batch.hpp"

namespace butai::gfx {

/// The whole pixels of a target that an area touches.
inline Rect pixelsIn(const Rect& area, IVec2 size) {
  if (area.empty() || !std::isfinite(area.x + area.y + area.width + area.height)) return {};
  return Rect::between(glm::clamp(glm::floor(area.low()), Vec2(0), Vec2(size)),
                       glm::clamp(glm::ceil(area.high()), Vec2(0), Vec2(size)));
}

inline Mat4 pixelProjection(Vec2 size) {
  return Affine3{{2 / size.x, 0, 0}, {0, -2 / size.y, 0}, {0, 0, 0}, {-1, 1, 0}}.matrix();
}

/// Drawing goes to one of four batches: `batch` for anything, `skinned` for the puppets that the device skins and what
/// lies among them, `crowd` for long rows of other puppets, and the extra pass for models. At most one of them holds
/// anything at a time, which keeps the order of drawing.
class Renderer::Impl {
 public:
  /// The crowd batch needs a draw call of its own, so puppets go there only after this many in a row.
  static constexpr std::size_t kPuppetsInACrowd = 8;

  explicit Impl(Backend backend) : context(backend == Backend::OpenGl ? makeGlDevice() : makeNullDevice()) {
    context.keepsPixels = backend == Backend::OpenGl && glContextCanBeLost();
  }

  void flush2D() {
    batch.flush();
    skinned.flush();
    crowd.flush();
    puppetsInARow = 0;
  }
  void flushExtraPass() const {
    if (context.extraPass) context.extraPass->flush();
  }
  void flush() {
    flush2D();
    flushExtraPass();
  }

  /// The state takes effect only when something is drawn, so that setting it and setting it back splits no batch.
  void applyState() {
    if (!std::exchange(stateChanged, false)) return;
    DrawSettings& active = context.settings;
    if (wanted.viewProjection == active.viewProjection && wanted.clip == active.clip &&
        wanted.depthTest == active.depthTest && wanted.shader == active.shader && wanted.uniforms == active.uniforms &&
        wanted.replaceAtOpacity == active.replaceAtOpacity) {
      return;
    }
    flush();
    active = wanted;
  }

  Batch& streamed() {
    applyState();
    flushExtraPass();
    skinned.flush();
    if (std::exchange(puppetsInARow, 0) > kPuppetsInACrowd) crowd.flush();
    return batch;
  }

  /// Calls `add` with the batch that is to take so many quads or triangles.
  template <class Add>
  void addPlain(std::size_t pieces, const Add& add) {
    applyState();
    skinned.takes(pieces) ? add(skinned) : add(streamed());
  }

  void setCoverage(Rect* area) { batch.coverage.area = skinned.coverage.area = area; }
  /// For drawing that no batch measures. The rest of the group then needs no measuring either.
  void coverAll() {
    if (batch.coverage.area != nullptr) *batch.coverage.area = Rect::between({0, 0}, base.size());
    setCoverage(nullptr);
  }

  void bindGroup() {
    Group* group = openGroups > 0 ? &groups[openGroups - 1] : nullptr;
    context.setTarget(group != nullptr ? group->target : base, base);
    setCoverage(group != nullptr ? &group->coverage : nullptr);
  }

  /// An upright clip is only a scissor box. Any other is also a mask in the stencil.
  struct Clip {
    std::optional<Rect> scissorBefore;
    bool masks = false;
    Mat4 viewProjection;
    Affine3 transform;
    Rect area;
  };

  /// Draws a clip's area into the stencil, to add it to the masks or take it off.
  void changeMask(const Clip& clip, int change) {
    flush();
    const DrawSettings before = std::exchange(wanted, {.viewProjection = clip.viewProjection});
    stateChanged = true;
    const int level = context.stencilLevel();
    context.setStencil({level, change});
    streamed().addRect({}, clip.transform, clip.area, {0, 0, 1, 1});
    flush();
    context.setStencil({level + change});
    wanted = before;
    stateChanged = true;
  }

  struct Group {
    Target target;
    Rect coverage;  ///< Outside it, the target is clear.
    // What a capture has loosened.
    std::optional<Rect> scissorBefore = {};
    int ignoredMasksBefore = 0;
  };

  /// Goes back to the target below the innermost group, and returns that group.
  const Group& closeGroup() {
    flush();
    --openGroups;
    bindGroup();
    return groups[openGroups];
  }

  /// The shader of a string literal, made on first use.
  const Shader& builtInShader(const char* source);

  DrawContext context;
  Pipeline pipeline{context};
  Batch batch{context, pipeline};
  SkinnedBatch skinned{context, pipeline};
  CrowdBatch crowd{context, pipeline};
  Skinning skinning = Skinning::Device;
  std::optional<bool> canSkin;  ///< Found out when a character first asks, since that compiles a shader.
  DrawSettings wanted;
  bool stateChanged = false;
  std::size_t puppetsInARow = 0;
  Target base;
  std::vector<Clip> clips;
  std::deque<Group> groups;
  std::size_t openGroups = 0;
  std::vector<std::shared_ptr<ScratchTarget>> scratch;
  std::deque<std::pair<const char*, Shader>> builtInShaders;
  Uniforms outlineUniforms;
};

}  // namespace butai::gfx
