#include "butai/effects/internal/effect_chain.hpp"

#include <algorithm>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

#include <fmt/format.h>

#include "butai/core/limits.hpp"
#include "effects/passes.hpp"

namespace butai {
namespace effects {
namespace {

/// In the order of PostEffectArg::Kind.
using AnyEffect = std::variant<Blur, Bloom, Flash, ColorGrade, Vignette, ShaderEffect>;

/// An effect of the same kind is assigned in place, which reuses the memory of its uniforms.
void copyEffect(AnyEffect& to, const PostEffectArg& from) {
  using Kind = PostEffectArg::Kind;
  if (from.kind == Kind::Blur) to = *static_cast<const Blur*>(from.effect);
  if (from.kind == Kind::Bloom) to = *static_cast<const Bloom*>(from.effect);
  if (from.kind == Kind::Flash) to = *static_cast<const Flash*>(from.effect);
  if (from.kind == Kind::ColorGrade) to = *static_cast<const ColorGrade*>(from.effect);
  if (from.kind == Kind::Vignette) to = *static_cast<const Vignette*>(from.effect);
  if (from.kind == Kind::Shader) to = *static_cast<const ShaderEffect*>(from.effect);
}

class Chain final : public EffectChain {
 public:
  Chain(Assets& assets, Subject subject) : assets_(&assets), subject_(subject) {}

  void add(const PostEffectArg& effect) override {
    AnyEffect added;
    copyEffect(added, effect);
    effects_.push_back(std::move(added));
  }

  bool isActive() override {
    return std::ranges::any_of(effects_, [this](AnyEffect& effect) { return reachOf(effect).has_value(); });
  }

  void begin(gfx::Renderer& renderer, Vec2 screenSize) override {
    float reach = 0;
    for (AnyEffect& effect : effects_) reach += reachOf(effect).value_or(0);
    const gfx::Compositor compositor(renderer, screenSize);
    compositor.beginCapture(reach * compositor.density());
  }

  void end(gfx::Renderer& renderer, Vec2 screenSize, float opacity) override {
    const PassContext context{{renderer, screenSize}, uniforms_, subject_ == Subject::Screen};
    const gfx::Compositor& compositor = context.compositor;
    gfx::PicturePass pending{compositor.endCapture()};
    pending.area = pending.source.area;
    const auto finishPending = [&] {
      if (!pending.shader && pending.source.shrink == 1) return;
      const gfx::Picture result = compositor.render(pending);
      pending = {result, result.area};
    };
    checks_.resize(effects_.size());
    for (std::size_t i = 0; i < checks_.size(); ++i) {
      if (!reachOf(effects_[i])) continue;
      finishPending();
      pending = std::visit([&](auto& effect) { return run(effect, checks_[i], pending.source, context, renderer); },
                           effects_[i]);
    }
    // A shader need not heed its tint.
    if (opacity < 1 && pending.shader) finishPending();
    compositor.show(pending, opacity);
  }

 private:
  /// What has been looked over at one place of the chain, so that a mistake is reported once.
  struct Checked {
    Shader shader;
    std::size_t uniforms = 0;
    Texture table;
  };

  // The arguments may be this chain's own effects, so they are copied into a second list.
  void assign(const PostEffectArg* effects, std::size_t count) override {
    spare_.resize(count);
    for (std::size_t i = 0; i < count; ++i) copyEffect(spare_[i], effects[i]);
    effects_.swap(spare_);
    if (count == 0) spare_.clear();
    for (AnyEffect& effect : effects_) (void)reachOf(effect);  // Files load now, and not while drawing.
  }

  void* findKind(PostEffectArg::Kind kind, std::size_t nth) override {
    for (AnyEffect& effect : effects_) {
      if (effect.index() == static_cast<std::size_t>(kind) && nth-- == 0)
        return std::visit([](auto& found) -> void* { return &found; }, effect);
    }
    return nullptr;
  }

  void removeKind(PostEffectArg::Kind kind) override {
    std::erase_if(effects_,
                  [kind](const AnyEffect& effect) { return effect.index() == static_cast<std::size_t>(kind); });
  }

  /// Puts the asset in the place of its name, so that the name is looked up once.
  template <class T>
  Asset<T> loaded(AssetArg<T>& argument) const {
    Asset<T> asset = argument.get(*assets_);
    argument = asset;
    return asset;
  }

  /// How far from a pixel an effect reads or writes, in logical pixels. None if it changes nothing.
  std::optional<float> reachOf(AnyEffect& effect) const {
    const auto reachIf = [](bool changes, float reach = 0) { return changes ? std::optional(reach) : std::nullopt; };
    if (const auto* blur = std::get_if<Blur>(&effect)) return reachIf(blur->radius > 0, blurReach(blur->radius));
    if (const auto* bloom = std::get_if<Bloom>(&effect)) return reachIf(bloom->strength > 0, blurReach(bloom->radius));
    if (const auto* flash = std::get_if<Flash>(&effect)) return reachIf(flash->amount > 0);
    if (const auto* vignette = std::get_if<Vignette>(&effect)) return reachIf(vignette->strength > 0);
    if (auto* own = std::get_if<ShaderEffect>(&effect)) {
      constexpr auto kEverywhere = static_cast<float>(limits::kImageSide);
      const float reach = own->reach.value_or(kEverywhere);
      return reachIf(static_cast<bool>(loaded(own->shader)), reach > 0 ? std::min(reach, kEverywhere) : 0);
    }
    auto& grade = std::get<ColorGrade>(effect);
    const bool changes = loaded(grade.table) || grade.brightness != 1 || grade.contrast != 1 || grade.saturation != 1 ||
                         grade.hue != 0 || grade.tint != Color{};
    return reachIf(changes && grade.amount > 0);
  }

  template <class Effect>
  gfx::PicturePass run(Effect& effect, Checked& checked, const gfx::Picture& picture, const PassContext& context,
                       gfx::Renderer& renderer) const {
    if constexpr (std::is_same_v<Effect, ShaderEffect>) {
      const Shader shader = checkedShader(effect, checked, renderer);
      const gfx::Compositor& compositor = context.compositor;
      const Rect area = effect.reach ? gfx::grown(picture.area, std::max(0.0F, *effect.reach) * compositor.density())
                                     : compositor.wholeArea();
      return {picture, area, shader, &effect.uniforms};
    } else if constexpr (std::is_same_v<Effect, ColorGrade>) {
      return passOf(effect, checkedTable(effect, checked), picture, context);
    } else {
      return passOf(effect, picture, context);
    }
  }

  Shader checkedShader(ShaderEffect& effect, Checked& checked, gfx::Renderer& renderer) const {
    Shader shader = *loaded(effect.shader);
    if (std::exchange(checked.shader, shader) != shader) {
      checked.uniforms = 0;
      if (const Result<> compiled = renderer.compile(shader); !compiled) assets_->warn(compiled.error());
    }
    if (const auto all = effect.uniforms.entries(); all.size() > checked.uniforms) {
      for (const Error& error : shader.check(all.subspan(std::exchange(checked.uniforms, all.size()))))
        assets_->warn(error);
    }
    return shader;
  }

  Texture checkedTable(ColorGrade& grade, Checked& checked) const {
    const Asset<Texture> table = loaded(grade.table);
    if (!table) return {};
    const IVec2 size = table->size();
    if (size.y >= 2 && size.x == size.y * size.y) return *table;
    if (std::exchange(checked.table, *table) != *table) {
      assets_->warn({.code = ErrorCode::InvalidArgument,
                     .file = std::string(table.path()),
                     .cause = fmt::format("a picture of {} x {} is no colour lookup table", size.x, size.y),
                     .remedy = "give a row of N squares of N x N pixels, such as 256 x 16"});
    }
    return {};
  }

  Assets* assets_;
  Subject subject_;
  std::vector<AnyEffect> effects_, spare_;
  std::vector<Checked> checks_;
  Uniforms uniforms_;
};

}  // namespace
}  // namespace effects

std::unique_ptr<EffectChain> EffectChain::create(Assets& assets, Subject subject) {
  return std::make_unique<effects::Chain>(assets, subject);
}

}  // namespace butai
