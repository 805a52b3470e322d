// A Model's life, animation and geometry. How it looks is in model_look.cpp.

#include "butai/scene/model.hpp"

#include <algorithm>

#include "butai/scene/internal/skeletal_node_members.hpp"
#include "butai/scene/layer3d.hpp"
#include "space/model_extras.hpp"
#include "space/model_system.hpp"

namespace butai {

template class SkeletalNode<model::Instance, ClipEntry, ClipEvent>;

Model::Model(Scene& scene, const AssetArg<TexturedModel>& model, const Options& options)
    : SkeletalNode(scene, &instance_),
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
  SkeletalNode::removed();
}

void Model::setModel(const AssetArg<TexturedModel>& model) {
  if (!alive()) return;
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
  if (extras_) extras_->materials.clear();
  applyToNewFile();
}

void Model::advanceAnimations(Seconds elapsed) {
  followAsset();
  instance_.update(elapsed);
  placeHolders();
}

Result<std::size_t> Model::findAnimation(std::string_view name) const { return instance_.prototype().findClip(name); }
Result<std::size_t> Model::findSlot(std::string_view name) const { return model_.prototype().findNode(name); }

bool Model::placeHolder(Node& holder, std::size_t slot) {
  // Where y is down, what is held has y down too.
  const bool yDown = hasYDown();
  const Affine3 flip{.y = {0, yDown ? -1 : 1, 0}};
  holder.setLocalTransform(modelTransform(yDown) * instance_.nodeTransform(static_cast<model::Index>(slot)) * flip);
  return true;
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
  const Box box = localBox();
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
