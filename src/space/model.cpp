// A Model's life, animation and geometry. How it looks is in model_look.cpp.

#include "butai/scene/model.hpp"

#include <algorithm>

#include "butai/scene/layer3d.hpp"
#include "space/model_extras.hpp"
#include "space/model_system.hpp"

namespace butai {

Model::Model(Scene& scene, const AssetArg<TexturedModel>& model, const Options& options)
    : Node(scene),
      system_(&scene.system<ModelSystem>()),
      asset_(model.get(scene.assets())),
      model_(asset_ ? *asset_ : TexturedModel()),
      instance_(model_.prototype()),
      version_(asset_.version()),
      height_(options.height),
      centered_(options.centered),
      castsShadow_(options.castsShadow),
      shading_(options.shading) {
  // A missing file has had its warning, and has no names to get wrong.
  instance_.setMisuseHandler([this](const Error& error) {
    if (asset_ && alive()) this->scene().warn(error);
  });
  if (options.outline) addEffect(*options.outline);
  system_->add(*this);
}

Model::Model(Scene& scene, const model::Mesh& mesh, const Options& options)
    : Model(scene, scene.system<ModelSystem>().modelOf(mesh), options) {}

Model::~Model() = default;

Model::Extras& Model::extras() {
  if (!extras_) extras_ = std::make_unique<Extras>();
  return *extras_;
}

void Model::removed() {
  clearEffects();
  if (!extras_) return;
  extras_->holders.clear();
  const auto handlers = std::exchange(extras_->handlers, {});
}

void Model::setModel(const AssetArg<TexturedModel>& model) {
  asset_ = model.get(scene().assets());
  takeModel();
}

void Model::followAsset() {
  if (version_ != asset_.version() || (extras_ && clipFilesChanged())) takeModel();
}

void Model::takeModel() {
  version_ = asset_.version();
  model_ = asset_ ? *asset_ : TexturedModel();
  instance_.setPrototype(prototypeWithClips());
  if (!extras_) return;
  extras_->missed.replay();
  extras_->materials.clear();
  for (Extras::Holder& holder : extras_->holders) {
    const bool wasFound = holder.index != model::kNone;
    holder.index = model_.prototype().findNode(holder.joint).value_or(model::kNone);
    if (wasFound != (holder.index != model::kNone)) holder.node->setVisible(!wasFound);
  }
  placeHolders();
}

void Model::advance(Seconds elapsed) {
  followAsset();
  instance_.update(elapsed);
  if (extras_) placeHolders();
}

ClipEntry Model::play(int track, NameOrIndex clip, const TrackOptions& options) {
  if (asset_) return instance_.play(track, clip, options);
  extras().missed.forget(track);
  extras_->missed.add(track, [=, this, kept = KeptName(clip)] { play(track, kept, options); });
  return {};
}

ClipEntry Model::queue(int track, NameOrIndex clip, const TrackOptions& options) {
  if (asset_) return instance_.queue(track, clip, options);
  extras().missed.add(track, [=, this, kept = KeptName(clip)] { queue(track, kept, options); });
  return {};
}

ClipEntry Model::fadeOut(int track, Seconds duration) {
  if (extras_) extras_->missed.forget(track);
  return instance_.fadeOut(track, duration);
}

void Model::onEvent(std::function<void(const ClipEvent&)> handler) {
  if (!alive() || !handler) return;
  extras().handlers.push_back(std::move(handler));
  if (extras_->handlers.size() > 1) return;
  instance_.setEventHandler([this](const ClipEvent& event) {
    placeHolders();
    auto next = extras_->handlers.begin();
    for (std::size_t left = extras_->handlers.size(); left > 0 && alive(); --left) (*next++)(event);
  });
}

Result<Seconds> Model::startAnimation(const AnimationCue& cue) {
  followAsset();
  if (!asset_) return Seconds(0);
  return instance_.prototype().findClip(cue.name).map([&](model::Index clip) {
    // The cue is in the scene's time, and tracks are in the model's.
    const TrackOptions options{.mix = cue.mix, .delay = cue.delay * timeScale(), .timeScale = cue.speed};
    const ClipEntry entry = play(cue.track, clip, options);
    cued_.set(cue, entry);
    return detail::timeToPlay(entry.duration(), timeScale());
  });
}

void Model::setAnimationSpeed(int track, double speed) { cued_.onTrack(track).setTimeScale(speed); }

std::optional<Seconds> Model::animationTimeLeft(const AnimationCue& cue) const {
  const ClipEntry entry = cued_.of(cue);
  if (!entry) return std::nullopt;
  return cue.delay + detail::timeToPlay(entry.duration() - entry.trackTime(), entry.timeScale() * timeScale());
}

Ref<Node> Model::atJoint(std::string_view joint) {
  std::vector<Extras::Holder>& holders = extras().holders;
  std::erase_if(holders, [this](const Extras::Holder& holder) { return holder.node->parent() != this; });
  const auto known = std::ranges::find(holders, joint, &Extras::Holder::joint);
  if (known != holders.end()) return known->node;

  const Result<model::Index> index = model_.prototype().findNode(joint);
  Ref<Node> node = add();
  if (!node) return node;
  node->setVisible(index.has_value());
  holders.push_back({std::string(joint), node, index.value_or(model::kNone)});
  placeHolders();
  if (!index && asset_) scene().warn(index.error());
  return node;
}

void Model::placeHolders() {
  if (extras_->holders.empty()) return;
  // Where y is down, what is held has y down too.
  const bool yDown = hasYDown();
  const Affine3 toNode = modelTransform(yDown);
  const Affine3 flip{.y = {0, yDown ? -1 : 1, 0}};
  for (const Extras::Holder& holder : extras_->holders) {
    if (holder.index == model::kNone || holder.node->parent() != this) continue;
    holder.node->setLocalTransform(toNode * instance_.nodeTransform(holder.index) * flip);
  }
}

bool Model::hasYDown() const {
  const Layer* above = layer();
  if (above == nullptr || !above->hasDepth()) return true;
  for (const Node* node = parent(); node != above; node = node->parent()) {
    if (dynamic_cast<const Billboard*>(node) != nullptr) return true;
  }
  return false;
}

Affine3 Model::modelTransform() const { return modelTransform(hasYDown()); }

Affine3 Model::modelTransform(bool yDown) const {
  const Vec3 size = model_.restBounds().size();
  // A model that lies flat is measured by its longest side.
  const float longest = std::max(size.x, size.z);
  const float tall = size.y > longest * 1e-4F ? size.y : longest;
  const float scale = height_ && tall > 0 ? *height_ / tall : 1;
  Affine3 transform{{scale, 0, 0}, {0, yDown ? -scale : scale, 0}, {0, 0, scale}};
  if (centered_) transform.origin = -transform.direction(model_.restBounds().center());
  return transform;
}

Box Model::worldBox() const { return instance_.bounds((worldTransform() * modelTransform()).matrix()); }

Rect Model::screenBounds() const {
  const Layer* above = layer();
  if (above == nullptr) return {};
  const Vec2 half = scene().screenSize() / 2.0F;
  const Mat4 toScreen = Affine3{{half.x, 0, 0}, {0, -half.y, 0}, {0, 0, 1}, {half, 0}}.matrix();
  const Box box = instance_.bounds(toScreen * above->viewProjection() * (worldTransform() * modelTransform()).matrix());
  return box.empty() ? Rect{} : Rect::between(box.low, box.high);
}

Rect Model::localBounds() const {
  const Box box = instance_.bounds(modelTransform().matrix());
  return box.empty() ? Rect{} : Rect::between(box.low, box.high);
}

bool Model::contains(Vec2 point) const { return hitTest({{point, 0}, {0, 0, 1}}) || hitTest({{point, 0}, {0, 0, -1}}); }

std::optional<Hit> Model::hitTest(const Ray& ray) const {
  const Affine3 toNode = modelTransform();
  const std::optional<model::RayHit> hit = instance_.raycast(toNode.inverse() * ray);
  if (!hit) return std::nullopt;
  return Hit{
      .point = toNode * hit->point, .normal = glm::normalize(toNode.direction(hit->normal)), .distance = hit->distance};
}

}  // namespace butai
