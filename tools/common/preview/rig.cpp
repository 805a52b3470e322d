#include "common/preview/rig.hpp"

#include <algorithm>

#include <glm/common.hpp>

#include "common/translation.hpp"

namespace butai::tool {
namespace {

constexpr float kRigMargin = 0.04F;
constexpr float kLargestNaturalSide = 2048;

class SetUpCharacter final : public Character {
 public:
  SetUpCharacter(Scene& scene, const Asset<TexturedRig>& loaded, std::shared_ptr<const RigSetup> setup)
      : Character(scene, loaded), setup_(std::move(setup)) {
    setUpdating(true);
  }

 private:
  void update(Seconds /*elapsed*/) override { setup_->beforeUpdate(puppet()); }
  void lateUpdate(Seconds /*elapsed*/) override { setup_->afterUpdate(puppet()); }

  std::shared_ptr<const RigSetup> setup_;
};

void defineRig(Assets& assets, const PreviewOptions& options) {
  assets.define<TexturedRig>(
      options.file, options.file,
      {.atlas = options.atlas, .premultiplied = options.premultiplied, .allowMissingRegions = options.placeholders});
}

Result<RigSetup> firstSetup(const Rig& rig, const PreviewOptions& options) {
  for (const std::string& skin : options.skins) {
    if (const Result<std::size_t> found = rig.findSkin(skin); !found) return failure(found.error());
  }
  RigSetup setup = options.rigSetup.value_or(RigSetup{.skins = options.skins});
  TrackSetup& first = setup.tracks.front();
  if (!options.animation.empty()) {
    if (const Result<std::size_t> found = rig.findAnimation(options.animation); !found) return failure(found.error());
    first.animation = options.animation;
  }
  if (options.rigSetup) return setup;

  if (const auto fullest = setup.skins.empty() ? fullestSkin(rig) : std::nullopt) {
    setup.skins.push_back(rig.skins()[*fullest].name);
  }
  const bool moves = options.interactive || options.wholeClip;
  if (const auto best = defaultAnimation(rig); best && first.animation.empty() && (moves || options.time)) {
    first.animation = rig.animations()[*best].name;
  }
  // A picture of an animation's last moment must not show its first.
  first.loop = moves || options.time.value_or(0) > setup.duration(rig) + 1e-4;
  return setup;
}

OpenedPreview openRig(Scene& scene, const PreviewOptions& options) {
  defineRig(scene.assets(), options);
  const Result<Asset<TexturedRig>> loaded = scene.assets().load<TexturedRig>(options.file);
  if (!loaded) return failure(loaded.error());
  Result<RigSetup> setup = firstSetup((*loaded)->rig, options);
  if (!setup) return failure(setup.error());
  return std::make_unique<RigPreview>(scene, options, *loaded, std::move(*setup));
}

}  // namespace

RigPreview::RigPreview(Scene& scene, PreviewOptions options, const Asset<TexturedRig>& loaded, RigSetup setup)
    : Preview(scene),
      options_(std::move(options)),
      setup_(std::make_shared<RigSetup>(std::move(setup))),
      character_(scene.root().add<SetUpCharacter>(loaded, setup_)) {
  watchReloads(loaded);
  applySkins();
  for (std::size_t each = 0; each < setup_->tracks.size(); ++each) startTrack(each, false);
}

void RigPreview::startTrack(std::size_t number, bool fades) const {
  setup_->startTrack(character_->puppet(), number, fades ? setup_->tracks[number].mix : 0);
}

void RigPreview::setPremultiplied(bool premultiplied) {
  options_.premultiplied = premultiplied;
  defineRig(scene().assets(), options_);
}

Rect RigPreview::bounds() const {
  // Physics may swing further in a later loop than in the first.
  const double start = options_.wholeClip ? options_.time.value_or(0) : 0;
  Rect area = setup_->bounds(character_->rig(), duration());
  if (start > 0) area = area.united(setup_->bounds(character_->rig(), start + duration()));
  const float margin = kRigMargin * std::max(area.width, area.height);
  return Rect::between(area.low() - margin, area.high() + margin);
}

IVec2 RigPreview::naturalSize() const {
  const Vec2 size = glm::clamp(bounds().size(), 1.0F, 1e9F);
  const float shrink = options_.scale ? 1 : std::min(kLargestNaturalSide / std::max(size.x, size.y), 1.0F);
  return glm::max(IVec2(glm::round(size * shrink)), 1);
}

int RigPreview::oversampling() const {
  // Pages seldom have mipmaps, so fine lines break up in a small picture. Pixel art is meant to stay hard.
  const auto isHard = [](const AtlasPage& page) { return page.sampling.minify == Filter::Nearest; };
  if (std::ranges::any_of(character_->rig().pages(), isHard)) return 1;
  return static_cast<int>(std::clamp(std::ceil((1 / scene().root().camera().zoom()) - 0.5F), 1.0F, 4.0F));
}

std::vector<std::string> RigPreview::animations() const {
  std::vector<std::string> names;
  for (const AnimationInfo& each : character_->rig().animations()) names.push_back(each.name);
  return names;
}

void RigPreview::play(const std::string& animation, bool fades) {
  setup_->tracks[track].animation = animation;
  startTrack(track, fades);
}

Seconds RigPreview::time() const {
  TrackEntry longest;
  for (const TrackEntry& entry : character_->puppet().tracks()) {
    if (entry.loopEnd() > longest.loopEnd()) longest = entry;
  }
  return longest.animationTime();
}

void RigPreview::seek(Seconds time) {
  for (TrackEntry& entry : character_->puppet().tracks()) {
    const double length = entry.loopEnd();
    entry.setAnimationTime(entry.loop() && time > length && length > 0 ? Seconds(std::fmod(time, length)) : time);
    entry.setMixTime(entry.mixDuration());
  }
}

void RigPreview::reloaded() {
  applySkins();
  // An animation that was gone may be back.
  for (std::size_t each = 0; each < setup_->tracks.size(); ++each) {
    if (character_->current(static_cast<int>(each)).animation() != setup_->tracks[each].animation)
      startTrack(each, false);
  }
}

void RigPreview::handleKeys(const Input& input) {
  if (input.pressed(Key::A)) setPremultiplied(!character_->asset()->premultiplied);
  if (const std::span<const SkinInfo> skins = character_->rig().skins(); !skins.empty() && input.pressed(Key::S)) {
    const std::span<const std::size_t> worn = character_->puppet().skins();
    setup_->skins = {skins[((worn.empty() ? 0 : worn.back()) + 1) % skins.size()].name};
    applySkins();
  }
}

std::string RigPreview::caption() const {
  std::string text;
  for (const TrackSetup& each : setup_->tracks) {
    if (!each.animation.empty()) text.append(text.empty() ? "" : " + ").append(each.animation);
  }
  if (text.empty()) text = tr("setup pose");
  for (const std::string& skin : setup_->skins) text.append(", ").append(skin);
  return text + ", " + (character_->asset()->premultiplied ? tr("premultiplied alpha") : tr("straight alpha"));
}

void RigPreview::describe(PreviewOptions& options) const {
  options.animation = setup_->tracks.front().animation;
  options.premultiplied = options_.premultiplied;
  options.skins.clear();
  options.rigSetup = *setup_;
}

PreviewKind rigKind() { return {"a Spine skeleton", byContent<Rig::recognizes>, openRig}; }

}  // namespace butai::tool
