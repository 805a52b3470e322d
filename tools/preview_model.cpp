#include <algorithm>

#include <fmt/format.h>

#include "butai/scene/layer3d.hpp"
#include "butai/scene/model.hpp"
#include "butai/scene/text.hpp"
#include "preview.hpp"

namespace butai::tool {
namespace {

constexpr int kModelPictureSide = 512;
/// How many poses of a clip are measured to find room for all of it.
constexpr int kPosesMeasured = 24;
constexpr std::size_t kClipsListed = 24;

class ModelPreview final : public Preview {
 public:
  ModelPreview(Stage& stage, const Asset<TexturedModel>& asset, std::string clip, bool interactive)
      : Preview(stage), layer_(stage.add<Layer3D>()), model_(layer_->add<Model>(asset)), loops_(interactive) {
    layer_->setShadows(false);
    layer_->camera().setPerspective(30);
    if (interactive) {
      list_ = stage.add<Text>("", {.size = 15, .outline = {.width = 2}, .anchor = {0, 0}});
      list_->setPosition({12, 10});
    }
    play(std::move(clip));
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
    followEye();
  }

  void drag(Vec2 motion) override {
    layer_->camera().orbitBy(motion.x * -0.4F, motion.y * 0.4F);
    followEye();
  }

  void zoom(float factor, Vec2 /*screenPoint*/) override { layer_->camera().zoomBy(factor); }

  void next() override { step(1); }

  void handleKeys(const Input& input) override {
    if (input.pressed(Key::Down)) step(1);
    if (input.pressed(Key::Up)) step(clips().size());
    if (input.pressed(Key::S)) model_->setShading(static_cast<Shading>((static_cast<int>(model_->shading()) + 1) % 3));
    if (input.pressed(Key::O)) {
      if (outline_) {
        outline_.remove();
      } else {
        outline_ = model_->addEffect(Outline{.width = 3});
      }
    }
    list_->setText(listing());
  }

 private:
  [[nodiscard]] const std::vector<model::Clip>& clips() const {
    return model_->instance().prototype().description().clips;
  }

  /// The rest pose comes after the last clip.
  [[nodiscard]] std::size_t place() const {
    return static_cast<std::size_t>(std::ranges::find(clips(), clip_, &model::Clip::name) - clips().begin());
  }

  void step(std::size_t places) {
    const std::size_t next = (place() + places) % (clips().size() + 1);
    play(next < clips().size() ? clips()[next].name : "");
  }

  void play(std::string clip) {
    clip_ = std::move(clip);
    if (clip_.empty()) {
      model_->fadeOut(0, 0);
    } else {
      model_->play(0, clip_, {.loop = loops_});
    }
    if (list_) list_->setText(listing());
  }

  /// The light stays over the viewer's shoulder, so that no side of the model is dark.
  void followEye() {
    Lighting lighting;
    lighting.direction = layer_->camera().transform().direction({0.4F, -0.45F, -0.8F});
    layer_->setLighting(lighting);
  }

  [[nodiscard]] std::string listing() const {
    constexpr std::array kShadings = {"unlit", "lit", "toon"};
    std::string text = fmt::format("O  outline: {}\nS  shading: {}\n", outline_ ? "on" : "off",
                                   kShadings[static_cast<std::size_t>(model_->shading())]);
    if (clips().empty()) return text;
    text += "Up, Down  clip:\n";
    const std::size_t first = place() / kClipsListed * kClipsListed;
    for (std::size_t i = first; i < std::min(first + kClipsListed, clips().size() + 1); ++i) {
      text += i == place() ? "  > " : "     ";
      text += i < clips().size() ? fmt::format("{}  {:.2f} s\n", clips()[i].name, clips()[i].duration) : "(rest pose)";
    }
    return text;
  }

  Ref<Layer3D> layer_;
  Ref<Model> model_;
  Ref<Text> list_;
  ModelEffect outline_;
  std::string clip_;  ///< Empty for the rest pose.
  bool loops_;
};

OpenedPreview openModel(Stage& stage, const PreviewOptions& options) {
  const Result<Asset<TexturedModel>> asset = stage.assets().load<TexturedModel>(options.file);
  if (!asset) return failure(asset.error());
  const model::Prototype& prototype = (*asset)->prototype();
  std::string clip = options.animation;
  if (!clip.empty()) {
    if (const Result<model::Index> found = prototype.findClip(clip); !found) return failure(found.error());
  } else if (options.interactive && !prototype.description().clips.empty()) {
    clip = prototype.description().clips[0].name;
  }
  return std::make_unique<ModelPreview>(stage, *asset, std::move(clip), options.interactive);
}

}  // namespace

PreviewKind modelKind() { return {"a 3D model", model::isModel, openModel}; }

}  // namespace butai::tool
