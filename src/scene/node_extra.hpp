#pragma once

#include "butai/scene/handlers.hpp"
#include "butai/scene/node.hpp"

namespace butai {

struct Node::Extra {
  static constexpr std::size_t kNotListed = ~std::size_t{0};

  std::vector<Node*> children;  ///< Each holds a reference. Null where one has left, until they are next sorted.
  std::size_t gaps = 0;
  std::uint32_t added = 0;
  bool unsorted = false;
  bool sortsByY = false;

  std::string name;
  Vec2 skew{0, 0};

  bool groupOpacity = false;
  Silhouette silhouette;
  Asset<Shader> shader;
  bool shaderChecked = false;
  Uniforms uniforms;
  std::size_t checkedUniforms = 0;  ///< Each is held against the shader that it is first drawn with.

  bool updates = false;
  std::size_t placeInUpdates = kNotListed;
  detail::Handlers<Seconds> callbacks;
  detail::Handlers<const PointerEvent&> handlers;
};

}  // namespace butai
