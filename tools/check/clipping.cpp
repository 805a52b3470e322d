// The problems of a Spine skeleton's clipping attachments.

#include <algorithm>

#include <fmt/format.h>

#include "check/checker.hpp"
#include "common/rig_setup.hpp"

namespace butai::tool {
namespace {

/// The work of clipping grows with the outline's vertices times those that it cuts.
constexpr std::size_t kCostlyClipWork = 2000;
constexpr std::size_t kCostlyClipOutline = 20;
constexpr int kClipSamples = 24;

/// What a clipping attachment was seen to do, over all sampled poses.
struct ClipEffect {
  std::size_t vertices = 0;  ///< The most that it cut and let through at once, and the animation in which it did.
  std::string animation;
  std::set<std::size_t> hiddenSlots;
};

using ClipEffects = std::map<std::size_t, ClipEffect>;

/// Adds the present pose to the effect of each clipping attachment that shows in it.
void watchClipping(const Puppet& puppet, std::string_view animation, ClipEffects& effects) {
  const std::span<const AttachmentInfo> attachments = puppet.rig().attachments();
  std::map<std::size_t, std::size_t> clipsByOrder;
  std::vector<std::size_t> pictures;
  for (std::size_t i = 0; i < puppet.rig().slots().size(); ++i) {
    const Slot slot = puppet.slot(i);
    const std::optional<std::size_t> shown = slot.attachment();
    if (!shown || !slot.bone().active()) continue;
    const AttachmentKind kind = attachments[*shown].kind;
    if (kind == AttachmentKind::Clipping) clipsByOrder[slot.order()] = *shown;
    if ((kind == AttachmentKind::Region || kind == AttachmentKind::Mesh) && slot.color().a > 0) pictures.push_back(i);
  }
  std::map<std::size_t, bool> isClipped;
  for (const DrawPart& part : puppet.drawList().parts) isClipped[part.slot] = part.clipped;

  std::map<std::size_t, std::size_t> cut;
  for (const std::size_t index : pictures) {
    const Slot slot = puppet.slot(index);
    const auto later = clipsByOrder.lower_bound(slot.order());
    if (later == clipsByOrder.begin()) continue;
    const std::size_t clip = std::prev(later)->second;
    const auto drawn = isClipped.find(index);
    if (drawn == isClipped.end()) {
      effects[clip].hiddenSlots.insert(index);
    } else if (drawn->second) {
      cut[clip] += std::max<std::size_t>(attachments[slot.attachment().value_or(0)].vertexCount, 4);
    }
  }
  for (const auto& [clip, vertices] : cut) {
    ClipEffect& effect = effects[clip];
    if (vertices <= effect.vertices) continue;
    effect.vertices = vertices;
    effect.animation = animation;
  }
}

ClipEffects sampleClipping(const Rig& rig) {
  ClipEffects effects;
  std::set<std::size_t> skins;
  for (std::size_t i = 0; i < rig.attachments().size(); ++i) {
    if (rig.attachments()[i].kind != AttachmentKind::Clipping) continue;
    effects[i] = {};
    skins.insert(rig.attachments()[i].skin);
  }
  for (const std::size_t skin : skins) {
    Puppet puppet(rig);
    puppet.setSkins({skin, rig.skins()[skin].name == "default" ? fullestSkin(rig).value_or(skin) : skin});
    puppet.resetSlots();
    puppet.pose();
    watchClipping(puppet, {}, effects);
    for (std::size_t i = 0; i < rig.animations().size(); ++i) {
      puppet.clearAll();
      puppet.resetPose();
      puppet.setPhysicsMode(PhysicsMode::Off);
      puppet.play(0, i);
      for (int sample = 0; sample <= kClipSamples; ++sample) {
        puppet.update(sample == 0 ? 0 : rig.animations()[i].duration / kClipSamples);
        watchClipping(puppet, rig.animations()[i].name, effects);
      }
    }
  }
  return effects;
}

}  // namespace

void checkClipping(Checker& checker, const Rig& rig) {
  for (const auto& [index, effect] : sampleClipping(rig)) {
    const AttachmentInfo& clip = rig.attachments()[index];
    const auto warn = [&](std::string_view kind, std::string cause, std::string remedy) {
      checker.warning({.file = rig.path(),
                       .place = fmt::format("slot \"{}\"", rig.slots()[clip.slot].name),
                       .cause = std::move(cause),
                       .remedy = std::move(remedy)},
                      kind);
    };
    if (const std::size_t hidden = effect.hiddenSlots.size(); hidden > 0 && effect.vertices == 0) {
      warn("clipping-hides-all",
           fmt::format("the clipping attachment \"{}\" hides all that it clips, in every animation: slot \"{}\"{}",
                       clip.name, rig.slots()[*effect.hiddenSlots.begin()].name,
                       hidden > 1 ? fmt::format(" and {} more", hidden - 1) : ""),
           "move its outline, or choose its end slot: one that ends at its own slot clips every slot after it");
    }
    if (clip.vertexCount < kCostlyClipOutline && clip.vertexCount * effect.vertices < kCostlyClipWork) continue;
    std::string cause = fmt::format("costly clipping: \"{}\" has {} vertices", clip.name, clip.vertexCount);
    if (effect.vertices > 0) cause += fmt::format(", and cuts {} vertices in each frame", effect.vertices);
    if (!effect.animation.empty()) cause += fmt::format(" of \"{}\"", effect.animation);
    warn("costly-clipping", std::move(cause),
         "give it a convex outline of few vertices, and end it at an earlier slot");
  }
}

}  // namespace butai::tool
