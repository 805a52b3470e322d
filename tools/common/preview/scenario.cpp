#include "common/scenario.hpp"
#include "butai/assets/textured_rig.hpp"
#include "butai/scene/canvas.hpp"
#include "common/preview/preview.hpp"

namespace butai::tool {

/// A scenario as its last step left it, with its pictures.
struct ScenarioPicture {
  PlayedScenario played;
  std::vector<Texture> pages;
};

}  // namespace butai::tool

template <>
struct butai::AssetLoader<butai::tool::ScenarioPicture> {
  using Options = tool::PreviewOptions;

  static Result<tool::ScenarioPicture> load(Loading& loading, const Options& options = {}) {
    // The scenario player reads the disk itself, so its files are read here again to have them watched.
    (void)loading.files().read(loading.path());
    Result<tool::PlayedScenario> played = tool::playScenario(loading.path(), {}, options.atlas);
    if (!played) return failure(played.error());
    const Rig& rig = played->puppet.rig();
    (void)loading.files().read(rig.path());
    (void)loading.files().read(rig.atlasPath());
    Result<TexturedRig> textured = AssetLoader<TexturedRig>::withPages(
        loading, rig, {.premultiplied = options.premultiplied, .allowMissingRegions = options.placeholders});
    if (!textured) return failure(textured.error());
    return tool::ScenarioPicture{std::move(*played), std::move(textured->pages)};
  }
};

namespace butai::tool {
namespace {

/// A scenario's y is up.
constexpr Affine kUpToDown{.d = -1};

class ScenarioNode final : public Node {
 public:
  ScenarioNode(Scene& scene, Asset<ScenarioPicture> picture) : Node(scene), picture_(std::move(picture)) {
    setLocalTransform(Affine3::from(kUpToDown));
  }

 private:
  void draw(Canvas& canvas) override {
    canvas.renderer().drawPuppet(picture_->played.puppet.drawList(), picture_->pages, canvas.transform);
  }

  Asset<ScenarioPicture> picture_;
};

class ScenarioPreview final : public Preview {
 public:
  ScenarioPreview(Scene& scene, Asset<ScenarioPicture> picture) : Preview(scene), picture_(std::move(picture)) {
    scene.root().add<ScenarioNode>(picture_);
    watchReloads(picture_);
  }

  [[nodiscard]] Rect bounds() const override {
    if (!camera()) return kUpToDown * picture_->played.puppet.bounds();
    const Vec2 half = Vec2(camera()->size) * camera()->unitsPerPixel / 2.0F;
    return kUpToDown * Rect::between(camera()->center - half, camera()->center + half);
  }
  [[nodiscard]] IVec2 naturalSize() const override { return camera() ? camera()->size : Preview::naturalSize(); }
  [[nodiscard]] std::optional<Color> background() const override {
    return camera() ? std::optional(camera()->background) : std::nullopt;
  }

 private:
  [[nodiscard]] const std::optional<ScenarioCamera>& camera() const { return picture_->played.camera; }

  Asset<ScenarioPicture> picture_;
};

OpenedPreview openScenario(Scene& scene, const PreviewOptions& options) {
  scene.assets().define<ScenarioPicture>(options.file, options.file, options);
  const Result<Asset<ScenarioPicture>> picture = scene.assets().load<ScenarioPicture>(options.file);
  if (!picture) return failure(picture.error());
  return std::make_unique<ScenarioPreview>(scene, *picture);
}

}  // namespace

PreviewKind scenarioKind() { return {"a scenario", byContent<isScenario>, openScenario}; }

}  // namespace butai::tool
