#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "butai/model/instance.hpp"
#include "butai/model/shapes.hpp"
#include "butai/scene/skeletal_node.hpp"
#include "butai/space/model_loaders.hpp"

namespace butai {
namespace gfx {
struct EffectPass;
struct ModelDraw;
}  // namespace gfx

class ModelSystem;
extern template class SkeletalNode<model::Instance, ClipEntry, ClipEvent>;

/// Names one of a model's effects. Dropping it removes nothing, and once the effect is removed every call is harmless.
class ModelEffect {
 public:
  /// Names no effect.
  ModelEffect();

  /// False once it is removed.
  explicit operator bool() const;
  void remove() const;
  /// The values of its shader's uniforms.
  [[nodiscard]] Uniforms& uniforms() const;

 private:
  friend class Model;

  std::shared_ptr<gfx::EffectPass> pass_;
};

/// How a model is sized and drawn.
struct ModelOptions {
  /// Scales the model so that its rest pose is this tall, in the node's units. With none, it keeps the file's units.
  std::optional<float> height = {};
  /// Puts the middle of the rest pose at the node's position, rather than the file's origin.
  bool centered = false;
  Shading shading = Shading::Lit;
  std::optional<Outline> outline = {};  ///< Its first effect.
  bool castsShadow = true;              ///< In a 3D layer.
};

/// A further file that a model takes clips from. It needs only a skeleton and its animation.
struct ClipFile {
  /// Each converts implicitly. With no `clipName`, a lone clip is called after the file: "walk.fbx" gives "walk".
  ClipFile(const char* path, std::string clipName = {});
  ClipFile(const std::string& path, std::string clipName = {});
  ClipFile(std::string_view path, std::string clipName = {});
  ClipFile(Asset<model::Prototype> loaded, std::string clipName = {});

  AssetArg<model::Prototype> file;
  std::string name;
};

/// A 3D model, upright in either kind of layer. In a 2D layer it is drawn in its turn, like a sprite, and shares depth
/// only with the models among its descendants. It is posed after the nodes' `update` and before their `lateUpdate`.
/// While its file is missing it draws nothing; the clips that it was given begin when the file loads.
class Model : public SkeletalNode<model::Instance, ClipEntry, ClipEvent> {
 public:
  using Options = ModelOptions;

  /// In the rest pose.
  Model(Scene& scene, const AssetArg<TexturedModel>& model, const Options& options = {});
  /// A mesh made in code, such as `model::box()`. Equal meshes share their data and their draw call.
  Model(Scene& scene, const model::Mesh& mesh, const Options& options = {});
  ~Model() override;

  /// Changes to another model. Tracks, joints and materials carry over wherever their names still exist.
  void setModel(const AssetArg<TexturedModel>& model);
  [[nodiscard]] const Asset<TexturedModel>& asset() const { return asset_; }
  /// Gives it the clips of further files, matched by joint name, in place of those of an earlier call:
  /// `hero->setClips({"walk.fbx", {"Sword And Shield Slash.fbx", "slash"}})`. They outlast `setModel` and reloads.
  void setClips(const std::vector<ClipFile>& files);

  /// For all that SkeletalNode does not repeat. Leave its updating, prototype and handlers to this node.
  [[nodiscard]] model::Instance& instance() { return instance_; }
  [[nodiscard]] const model::Instance& instance() const { return instance_; }
  /// From the space of `instance`, which is the file's, to this node's.
  [[nodiscard]] Affine3 modelTransform() const;

  /// The child that follows a joint, or any other node of the file, in the file's units. Put things on it:
  /// `knight->atJoint("hand")->add<Model>("sword.glb")`. For an unknown name it stays hidden.
  Ref<Node> atJoint(std::string_view joint) { return holderOf(joint); }

  // The look. Changes hold for this node alone.

  /// How light shows on it, and whether it casts a shadow.
  [[nodiscard]] Shading shading() const { return shading_; }
  void setShading(Shading shading) { shading_ = shading; }
  [[nodiscard]] bool castsShadow() const { return castsShadow_; }
  void setCastsShadow(bool casts) { castsShadow_ = casts; }
  /// Lights it in a way of its own. With none it has its 3D layer's light, or in a 2D layer the default Lighting.
  void setLighting(const std::optional<Lighting>& lighting);

  /// One of its materials, with the changes made so far.
  [[nodiscard]] Material material(NameOrIndex material) const;
  void setMaterial(NameOrIndex material, const Material& replacement);
  /// Swaps the texture of one material, or of all. `{}` gives back the material's own.
  void setTexture(NameOrIndex material, const AssetArg<Texture>& texture);
  void setTexture(const AssetArg<Texture>& texture);

  /// Adds a pass, which is drawn after the model and its earlier effects. These work on its triangles, and
  /// `setEffect`, which `clearEffects` leaves alone, on the finished picture.
  ModelEffect addEffect(const Outline& outline);
  ModelEffect addEffect(const AssetArg<ModelShader>& shader, const ModelEffectOptions& options = {});
  void clearEffects();

  // Exact boxes around the posed triangles. Each call visits every vertex.

  /// In the layer's space.
  [[nodiscard]] Box worldBox() const;
  /// In logical pixels.
  [[nodiscard]] Rect screenBounds() const;
  [[nodiscard]] Rect localBounds() const override;
  [[nodiscard]] Box localBox() const override { return instance_.bounds(modelTransform().matrix()); }
  /// Both ask the posed triangles.
  [[nodiscard]] bool contains(Vec2 point) const override;
  [[nodiscard]] std::optional<Hit> hitTest(const Ray& ray) const override;

 protected:
  void draw(Canvas& canvas) override;
  void drawTree(Canvas& canvas) override;
  void removed() override;

 private:
  friend class ModelSystem;
  friend class Layer3DRenderer;
  struct Extras;

  [[nodiscard]] bool fileIsLoaded() const final { return static_cast<bool>(asset_); }
  [[nodiscard]] Result<std::size_t> findAnimation(std::string_view name) const final;
  [[nodiscard]] Seconds lengthOf(const ClipEntry& entry) const final { return entry.duration(); }
  [[nodiscard]] Result<std::size_t> findSlot(std::string_view name) const final;
  bool placeHolder(Node& holder, std::size_t slot) final;
  void followAsset() final;
  void advanceAnimations(Seconds elapsed) final;

  Extras& extras();
  [[nodiscard]] bool hasYDown() const;
  [[nodiscard]] Affine3 modelTransform(bool yDown) const;
  void takeModel();
  [[nodiscard]] model::Prototype prototypeWithClips();
  [[nodiscard]] bool clipFilesChanged() const;
  [[nodiscard]] std::optional<model::Index> materialIndex(NameOrIndex material) const;
  std::span<const Material> materials() const;
  ModelEffect addPass(gfx::EffectPass pass, Asset<ModelShader> shader);
  void refreshEffects(gfx::Renderer& renderer);
  [[nodiscard]] gfx::ModelDraw describe(const Canvas& canvas, bool yDown, const Lighting& lighting);

  ModelSystem* system_;
  Asset<TexturedModel> asset_;
  TexturedModel model_;
  model::Instance instance_;
  std::unique_ptr<Extras> extras_;
  std::uint32_t version_ = 0;
  std::optional<float> height_;
  bool centered_;
  bool castsShadow_;
  Shading shading_;
};

}  // namespace butai
