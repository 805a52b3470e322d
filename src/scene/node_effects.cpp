// A node's post-processing.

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

}  // namespace butai
