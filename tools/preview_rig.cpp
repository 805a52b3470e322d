#include <algorithm>

#include <fmt/format.h>
#include <glm/common.hpp>

#include "butai/scene/character.hpp"
#include "preview.hpp"

namespace butai::tool {
namespace {

constexpr float kRigMargin = 0.04F;
constexpr float kLargestNaturalSide = 2048;
constexpr double kClickCrossfade = 0.15;

/// The animation that best shows a rig off: a gait if it has one, or else the first that moves.
std::optional<std::size_t> showiestAnimation(const Rig& rig) {
  const std::span<const AnimationInfo> all = rig.animations();
  for (const char* name : {"run", "walk", "idle"}) {
    if (const Result<std::size_t> found = rig.findAnimation(name)) return *found;
  }
  const auto moving = std::ranges::find_if(all, [](const AnimationInfo& each) { return each.duration > 0; });
  if (all.empty()) return std::nullopt;
  return moving != all.end() ? static_cast<std::size_t>(moving - all.begin()) : 0;
}

/// The first skin that shows the most parts, or none if no skin adds any. Many rigs are blank without one.
std::optional<std::size_t> fullestSkin(const Rig& rig) {
  Puppet model(rig);
  std::size_t most = model.drawList().parts.size();
  std::optional<std::size_t> fullest;
  for (std::size_t skin = 0; skin < rig.skins().size(); ++skin) {
    model.setSkin(skin);
    model.resetSlots();
    model.pose();
    if (const std::size_t parts = model.drawList().parts.size(); parts > most) {
      most = parts;
      fullest = skin;
    }
  }
  return fullest;
}

class RigPreview final : public Preview {
 public:
  RigPreview(Stage& stage, std::string file, RigOptions rigOptions, const Asset<TexturedRig>& loaded)
      : Preview(stage),
        file_(std::move(file)),
        rigOptions_(std::move(rigOptions)),
        character_(stage.add<Character>(loaded)) {}

  Result<> begin(const PreviewOptions& options) {
    const Rig& rig = character_->rig();
    std::vector<NameOrIndex> skins;
    for (const std::string& name : options.skins) {
      const Result<std::size_t> skin = rig.findSkin(name);
      if (!skin) return failure(skin.error());
      skins.emplace_back(*skin);
    }
    if (const auto fullest = skins.empty() ? fullestSkin(rig) : std::nullopt) skins.emplace_back(*fullest);
    character_->setSkins(skins);

    std::optional<std::size_t> animation = options.interactive || options.time ? showiestAnimation(rig) : std::nullopt;
    if (!options.animation.empty()) {
      const Result<std::size_t> named = rig.findAnimation(options.animation);
      if (!named) return failure(named.error());
      animation = *named;
    }
    if (!animation) return {};
    // A picture of an animation's last moment must not show its first.
    const bool loops = options.interactive || options.time.value_or(0) > rig.animations()[*animation].duration + 1e-4;
    character_->play(0, *animation, {.loop = loops});
    return {};
  }

  [[nodiscard]] Rect bounds() const override {
    const std::optional<std::size_t> animation = playing();
    const Rect area = animation ? character_->puppet().animationBounds(*animation) : character_->puppet().setupBounds();
    const float margin = kRigMargin * std::max(area.width, area.height);
    return Rect::between(area.low() - margin, area.high() + margin);
  }

  [[nodiscard]] IVec2 naturalSize() const override {
    const Vec2 size = glm::max(bounds().size(), 1.0F);
    return glm::max(IVec2(glm::round(size * std::min(kLargestNaturalSide / std::max(size.x, size.y), 1.0F))), 1);
  }

  [[nodiscard]] Seconds duration() const override {
    const std::optional<std::size_t> animation = playing();
    return animation ? character_->rig().animations()[*animation].duration : Seconds();
  }

  void next() override {
    const std::size_t count = character_->rig().animations().size();
    if (count == 0) return;
    character_->play(0, (playing().value_or(count - 1) + 1) % count, {.loop = true, .mix = kClickCrossfade});
  }

  void handleKeys(const Input& input) override {
    if (input.pressed(Key::A)) {
      rigOptions_.premultiplied = !character_->asset()->premultiplied;
      stage().assets().define<TexturedRig>(file_, file_, rigOptions_);
    }
    if (const std::size_t count = character_->rig().skins().size(); count > 0 && input.pressed(Key::S)) {
      const std::span<const std::size_t> worn = character_->puppet().skins();
      character_->setSkin(((worn.empty() ? 0 : worn.back()) + 1) % count);
    }
  }

  [[nodiscard]] std::string caption() const override {
    std::string text(playing() ? character_->current(0).animation() : "setup pose");
    for (const std::size_t skin : character_->puppet().skins()) text += ", " + character_->rig().skins()[skin].name;
    return fmt::format("{}, {} alpha", text, character_->asset()->premultiplied ? "premultiplied" : "straight");
  }

 private:
  [[nodiscard]] std::optional<std::size_t> playing() const {
    const TrackEntry entry = character_->current(0);
    if (!entry) return std::nullopt;
    const Result<std::size_t> found = character_->rig().findAnimation(entry.animation());
    return found ? std::optional(*found) : std::nullopt;
  }

  std::string file_;
  RigOptions rigOptions_;
  Ref<Character> character_;
};

OpenedPreview openRig(Stage& stage, const PreviewOptions& options) {
  const RigOptions rigOptions{
      .atlas = options.atlas, .premultiplied = options.premultiplied, .allowMissingRegions = options.placeholders};
  stage.assets().define<TexturedRig>(options.file, options.file, rigOptions);
  const Result<Asset<TexturedRig>> loaded = stage.assets().load<TexturedRig>(options.file);
  if (!loaded) return failure(loaded.error());
  auto preview = std::make_unique<RigPreview>(stage, options.file, rigOptions, *loaded);
  if (const Result<> begun = preview->begin(options); !begun) return failure(begun.error());
  return preview;
}

}  // namespace

PreviewKind rigKind() {
  return {"a Spine skeleton", [](ByteView content, std::string_view /*path*/) { return Rig::recognizes(content); },
          openRig};
}

}  // namespace butai::tool
