// Time scales of subtrees.

#include <algorithm>

#include "butai/scene/scene.hpp"
#include "scene/node_extra.hpp"

namespace butai {

double Node::subtreeTimeScale() const { return extra_ ? extra_->timeScale : 1; }
bool Node::usesUnscaledTime() const { return extra_ && extra_->usesUnscaledTime; }

void Node::setSubtreeTimeScale(double scale) {
  extra().timeScale = scale > 0 ? std::min(scale, 1000.0) : 0;
  refreshOwnTime();
}

void Node::setUsesUnscaledTime(bool unscaled) {
  extra().usesUnscaledTime = unscaled;
  refreshOwnTime();
}

void Node::refreshOwnTime() {
  if (hasOwnTime_) --scene_->nodesWithOwnTime_;
  hasOwnTime_ = extra_->timeScale != 1 || extra_->usesUnscaledTime;
  if (hasOwnTime_) ++scene_->nodesWithOwnTime_;
}

Seconds Node::ownElapsed() const {
  if (scene_->hasUniformTime()) return scene_->elapsed_;
  double scale = 1;
  for (const Node* node = this; node != nullptr; node = node->parent_) {
    if (!node->hasOwnTime_) continue;
    scale *= node->extra_->timeScale;
    if (node->extra_->usesUnscaledTime) return scale * scene_->unscaledElapsed_;
  }
  return scale * scene_->elapsed_;
}

}  // namespace butai
