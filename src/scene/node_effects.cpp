// A node's post-processing, and the actions that animate it.

#include "butai/scene/scene.hpp"
#include "scene/node_extra.hpp"

namespace butai {

void Node::setEffect(const PostEffectArg& effect) { postEffects().set(effect); }
void Node::setEffect(std::initializer_list<PostEffectArg> chain) { postEffects().set(chain); }

PostEffects& Node::postEffects() {
  if (!extra().effects) {
    const bool isRoot = parent_ == nullptr && isLayer_ && this == &scene_->root();
    extra_->effects =
        EffectChain::create(scene_->assets(), isRoot ? EffectChain::Subject::Screen : EffectChain::Subject::Subtree);
    refreshStyled();
  }
  return *extra_->effects;
}

// An action ends with its node, so these may refer to it.

Action flash(Seconds duration, Color color) {
  return lazy([=](Node& node) {
    return tween(1.0F, 0.0F, duration, [&node, color](float left) { node.postEffects().get<Flash>() = {left, color}; });
  });
}

Action blurTo(float radius, Seconds duration) {
  return lazy([=](Node& node) {
    const Blur* blur = node.postEffects().find<Blur>();
    return tween(blur != nullptr ? blur->radius : 0.0F, radius, duration,
                 [&node](float between) { node.postEffects().get<Blur>().radius = between; });
  });
}

}  // namespace butai
