#pragma once

#include "butai/scene/node.hpp"

namespace butai::ui {

/// The nearest T above a node, or null.
template <class T>
[[nodiscard]] T* ancestorOf(const Node& node) {
  for (Node* above = node.parent(); above != nullptr; above = above->parent()) {
    if (auto* found = dynamic_cast<T*>(above)) return found;
  }
  return nullptr;
}

/// Whether a node is another or one of its descendants.
[[nodiscard]] inline bool isWithin(const Node& node, const Node& outer) {
  const Node* above = &node;
  while (above != nullptr && above != &outer) above = above->parent();
  return above != nullptr;
}

}  // namespace butai::ui
