#include "app/transitions.hpp"

#include <algorithm>
#include <utility>

namespace butai {
namespace {

/// The edge travels its own width further than the greys do, so that it begins and ends off the picture.
constexpr const char* kWipeShader = R"(
uniform sampler2D rule;
uniform float opacity, softness, blackFirst;
vec4 effect(vec2 uv) {
  float grey = dot(textureLod(rule, uv, 0.0).rgb, vec3(0.299, 0.587, 0.114));
  float turn = mix(1.0 - grey, grey, blackFirst);
  return tinted(texel(uv)) * clamp((opacity * (1.0 + softness) - turn) / softness, 0.0, 1.0);
}
)";

/// With the default settings, the whole target from its top left.
constexpr Rect kWholeTarget{-1, 1, 2, -2};

float limitedSoftness(float softness) {
  constexpr float kHardest = 1.0F / 1024, kSoftest = 1024;
  return softness > kHardest ? std::min(softness, kSoftest) : kHardest;
}

}  // namespace

PreparedTransition Transitions::prepared(Transition transition) const {
  const RuleImage rule = std::exchange(transition.rule, {});
  if (rule.texture != nullptr) return {transition, *rule.texture};
  return {transition, AssetArg<Texture>(rule.name).get(*assets_)};
}

void Transitions::fadeOut(const PreparedTransition& transition, double time) {
  const double half = transition.fade / 2;
  fadeColor_ = transition.color;
  fade_ = {std::clamp(time / half, fade_.opacity, 1.0), half, transition.ruleImage, transition.softness};
}

void Transitions::beginCrossfade(const PreparedTransition& transition) {
  const Asset<Texture>& rule = transition.ruleImage;
  if (!(transition.crossfade > 0)) {
    if (!rule || transition.fade > 0) return;
    return assets_->warn({.code = ErrorCode::InvalidArgument,
                          .file = std::string(rule.path()),
                          .cause = "a transition with a rule has no time to wipe in",
                          .remedy = "give it a crossfade or a fade"});
  }
  // The picture holds what is left of an earlier crossfade, so this one goes on from there.
  gfx::Renderer& renderer = drawScreen();
  const Target screen = renderer.target();
  if (before_.size() != screen.size()) before_ = Target(screen.size());
  renderer.setTarget(before_);
  renderer.setSettings({});
  renderer.clear({0, 0, 0, 0});
  renderer.drawRect({.texture = &screen.texture()}, {}, kWholeTarget);
  renderer.setTarget(screen);
  crossfade_ = {1, transition.crossfade, rule, transition.softness};
}

void Transitions::advance(Seconds elapsed) {
  for (Cover* cover : {&fade_, &crossfade_}) {
    if (cover->opacity > 0) cover->opacity -= elapsed / cover->clearingTime;
    if (!(cover->opacity > 0)) *cover = {};
  }
}

void Transitions::draw(gfx::Renderer& renderer) {
  drawCover(renderer, fade_, {.tint = fadeColor_}, true);
  drawCover(renderer, crossfade_, {.texture = &before_.texture()}, false);
}

void Transitions::drawCover(gfx::Renderer& renderer, const Cover& cover, gfx::Paint paint, bool blackFirst) {
  if (cover.opacity <= 0) return;
  if (!cover.rule) {
    renderer.setSettings({});
    paint.tint.a *= static_cast<float>(cover.opacity);
    return renderer.drawRect(paint, {}, kWholeTarget);
  }
  if (!wipe_) wipe_ = Shader(kWipeShader);
  uniforms_.set("rule", *cover.rule);
  uniforms_.set("opacity", cover.opacity);
  uniforms_.set("softness", limitedSoftness(cover.softness));
  uniforms_.set("blackFirst", blackFirst ? 1.0 : 0.0);
  renderer.setSettings({.shader = wipe_, .uniforms = &uniforms_});
  renderer.drawRect(paint, {}, kWholeTarget);
  renderer.setSettings({});
}

}  // namespace butai
