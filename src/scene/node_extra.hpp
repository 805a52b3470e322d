#pragma once

#include "butai/effects/internal/effect_chain.hpp"
#include "butai/scene/handlers.hpp"
#include "butai/scene/node.hpp"

namespace butai {

struct Node::Extra {
  static constexpr std::size_t kNotListed = ~std::size_t{0};
  static constexpr std::size_t kHotBytes = 40;  ///< Drawing reads only the first, unless the node is styled.

  /// Fetches the first descendants of the children from `next` on, which will soon be drawn.
  void prefetchBelowChildrenFrom(std::size_t next) const;

  std::vector<Node*> children;  ///< Each holds a reference. Null where one has left, until they are next sorted.
  std::size_t gaps = 0;
  std::uint32_t added = 0;
  bool unsorted = false;
  bool sortsByY = false;

  std::string name;
  Vec2 skew{0, 0};

  std::optional<Rect> clip;
  bool groupOpacity = false;
  Silhouette silhouette;
  Asset<Shader> shader;
  bool shaderChecked = false;
  Uniforms uniforms;
  std::size_t checkedUniforms = 0;  ///< Each is held against the shader that it is first drawn with.
  std::unique_ptr<EffectChain> effects;

  double timeScale = 1;
  bool usesUnscaledTime = false;
  bool updates = false;
  std::size_t placeInUpdates = kNotListed;
  detail::Handlers<Seconds> callbacks;
  detail::Handlers<const PointerEvent&> handlers;
  detail::Handlers<const WheelEvent&, bool&> wheelHandlers;  ///< The flag says that one has taken the turn.
};

}  // namespace butai
