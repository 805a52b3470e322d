#include <algorithm>

#include "butai/scene/layer3d.hpp"
#include "butai/scene/model.hpp"
#include "common/preview/preview.hpp"
#include "common/translation.hpp"

namespace butai::tool {
namespace {

constexpr int kModelPictureSide = 512;
/// How many poses of a clip are measured to find room for all of it.
constexpr int kPosesMeasured = 24;

class ModelPreview final : public Preview {
 public:
  ModelPreview(Scene& scene, const Asset<TexturedModel>& asset, std::span<const Asset<model::Prototype>> clipFiles,
               const std::string& clip, bool loops)
      : Preview(scene), layer_(scene.root().add<Layer3D>()), model_(layer_->add<Model>(asset)), loops_(loops) {
    layer_->setShadows(false);
    layer_->camera().setPerspective(30);
    watchReloads(asset);
    for (const Asset<model::Prototype>& file : clipFiles) watchReloads(file);
    model_->setClips({clipFiles.begin(), clipFiles.end()});
    play(clip, false);
  }

  [[nodiscard]] Rect bounds() const override { return {0, 0, kModelPictureSide, kModelPictureSide}; }
  [[nodiscard]] Seconds duration() const override { return model_->current(0).duration(); }
  [[nodiscard]] std::string caption() const override { return clip_; }

  void fit() override {
    model::Instance probe(model_->instance().prototype());
    if (model_->current(0)) probe.play(0, clip_);
    Box room;
    for (int pose = 0; pose <= (duration() > 0 ? kPosesMeasured : 0); ++pose) {
      probe.update(pose == 0 ? 0 : duration() / kPosesMeasured);
      room.add(probe.bounds());
    }
    layer_->camera().orbit({0, 0, 0}, 30, 20, 1);
    layer_->camera().frame(room);
    layer_->camera().zoomBy(0.97F);
    aimLight();
  }

  void drag(Vec2 motion) override {
    layer_->camera().orbitBy(motion.x * -0.4F, motion.y * 0.4F);
    aimLight();
  }

  void zoom(float factor, Vec2 /*screenPoint*/) override { layer_->camera().zoomBy(factor); }

  [[nodiscard]] std::vector<std::string> animations() const override {
    std::vector<std::string> names;
    for (const model::Clip& clip : model_->instance().prototype().description().clips) names.push_back(clip.name);
    return names;
  }
  [[nodiscard]] std::string animation() const override { return clip_; }

  void play(const std::string& animation, bool /*fades*/) override {
    clip_ = animation;
    if (clip_.empty()) {
      model_->fadeOut(0, 0);
    } else {
      model_->play(0, clip_, {.loop = loops_});
    }
  }

  [[nodiscard]] Seconds time() const override { return model_->current(0).animationTime(); }
  /// The very end of a loop would be the start of the next.
  void seek(Seconds time) override { model_->current(0).setTrackTime(std::min<double>(time, duration() * (1 - 1e-6))); }

  [[nodiscard]] std::string keyHints() const override {
    const std::array shadings = {tr("unlit"), tr("lit"), tr("toon")};
    return tr("O  outline: {}\nS  shading: {}", outline_ ? tr("on") : tr("off"),
              shadings[static_cast<std::size_t>(model_->shading())]);
  }

  void handleKeys(const Input& input) override {
    if (input.pressed(Key::S)) model_->setShading(static_cast<Shading>((static_cast<int>(model_->shading()) + 1) % 3));
    if (input.pressed(Key::O)) {
      if (outline_) {
        outline_.remove();
      } else {
        outline_ = model_->addEffect(Outline{.width = 3});
      }
    }
  }

 private:
  /// The light stays over the viewer's shoulder, so that no side of the model is dark.
  void aimLight() {
    Lighting lighting;
    lighting.direction = layer_->camera().transform().direction({0.4F, -0.45F, -0.8F});
    layer_->setLighting(lighting);
  }

  Ref<Layer3D> layer_;
  Ref<Model> model_;
  ModelEffect outline_;
  std::string clip_;  ///< Empty for the rest pose.
  bool loops_;
};

OpenedPreview openModel(Scene& scene, const PreviewOptions& options) {
  const Result<Asset<TexturedModel>> asset = scene.assets().load<TexturedModel>(options.file);
  if (!asset) return failure(asset.error());
  // The node only warns of a file that does not fit, and a command must fail.
  model::Description joined = (*asset)->prototype().description();
  std::vector<Asset<model::Prototype>> clipFiles;
  for (const std::string& file : options.clips) {
    const Result<> added = scene.assets().load<model::Prototype>(file).and_then(
        [&](const auto& source) { return joined.addClips(clipFiles.emplace_back(source)->description()); });
    if (!added) return failure(added.error());
  }
  const std::size_t ownClips = (*asset)->prototype().description().clips.size();
  const Result<model::Prototype> prototype = model::Prototype::create(std::move(joined));
  if (!prototype) return failure(prototype.error());
  const std::vector<model::Clip>& clips = prototype->description().clips;
  const bool moves = options.interactive || options.wholeClip;
  std::string clip = options.animation;
  if (!clip.empty()) {
    if (const Result<model::Index> found = prototype->findClip(clip); !found) return failure(found.error());
  } else if (moves && !clips.empty()) {
    clip = clips[clips.size() > ownClips ? ownClips : 0].name;
  }
  return std::make_unique<ModelPreview>(scene, *asset, clipFiles, clip, moves);
}

}  // namespace

PreviewKind modelKind() { return {"a 3D model", model::Description::recognizes, openModel}; }

}  // namespace butai::tool
