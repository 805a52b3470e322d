#pragma once

#include <cstdint>
#include <functional>
#include <initializer_list>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "butai/assets/assets.hpp"
#include "butai/core/affine3.hpp"
#include "butai/core/time.hpp"
#include "butai/scene/action.hpp"
#include "butai/scene/ref.hpp"

namespace butai {

class Canvas;
class Layer;
class PostEffectArg;
class PostEffects;
class Scene;

/// Where a ray met a node. `Node::hitTest` answers in the node's own space, and `pick` in that of its layer.
struct Hit {
  Ref<Node> node = {};
  Vec3 point{0, 0, 0};
  Vec3 normal{0, 0, 1};
  float distance = 0;  ///< The ray's t.
};

/// What the mouse's left button or a finger did to a node.
struct PointerEvent {
  /// What happened.
  enum class Type : std::uint8_t {
    Enter,
    Leave,
    Down,
    Drag,   ///< Moved after a Down on this node, wherever it is now.
    Up,     ///< Released after a Down on this node, wherever it is now.
    Click,  ///< Follows an Up that was still on this node.
  };
  Type type = Type::Click;
  int pointer = 0;      ///< 0 is the mouse; others are touch ids.
  Vec2 position{0, 0};  ///< On the screen, in logical pixels.
  Hit hit = {};         ///< The node or descendant under the pointer; empty when the pointer is elsewhere.
};

/// A turn of the mouse's wheel over a node.
struct WheelEvent {
  Vec2 amount{0, 0};    ///< In notches; y is away from the user.
  Vec2 position{0, 0};  ///< On the screen, in logical pixels.
};

/// A line around everything that a node and its descendants draw.
struct Silhouette {
  Color color{0, 0, 0, 1};
  float width = 0;  ///< In logical pixels on the screen. 0 is none.
};

/// A thing on a stage, or a group of them. Its transform, colour and visibility carry over to its children.
/// Nodes are made by `add`, and may be added and removed inside any callback.
///
/// A subclass's constructor takes the Scene first, which `add` supplies. It overrides `draw`; `localBounds` to be
/// picked; and `update`, after calling `setUpdating(true)`.
class Node {
 public:
  /// A group, which draws nothing itself.
  explicit Node(Scene& scene);
  virtual ~Node();
  Node(const Node&) = delete;
  Node& operator=(const Node&) = delete;

  // The tree.

  /// Makes a child from the arguments of its constructor that follow the Scene.
  template <class T = Node, class... Args>
  Ref<T> add(Args&&... args) {
    return create<T>(std::forward<Args>(args)...);
  }
  /// The same, for options written in braces.
  template <class T, class Options = typename T::Options>
  Ref<T> add(Options&& options) {
    return create<T>(std::forward<Options>(options));
  }
  template <class T, class First, class Options = typename T::Options>
  Ref<T> add(First&& first, Options&& options) {
    return create<T>(std::forward<First>(first), std::forward<Options>(options));
  }

  /// Takes this node and its descendants off the stage for good. The root of a stage stays.
  void remove();
  void removeChildren();
  /// Moves it under another node of the same stage, keeping its local transform. False if that cannot be.
  bool setParent(Node& parent);
  /// False once it is removed.
  [[nodiscard]] bool alive() const { return !removed_; }

  /// The scene that it was made in, also after it is removed.
  [[nodiscard]] Scene& scene() const { return *scene_; }
  /// Null for the root and for a removed node.
  [[nodiscard]] Node* parent() const { return parent_; }
  /// The nearest layer, from this node up; null for a removed node.
  [[nodiscard]] Layer* layer() const;
  /// A copy of the list of children, in draw order.
  [[nodiscard]] std::vector<Ref<Node>> children() const;
  /// Calls `visit(Node&)` with each child in draw order, without that copy. It may add and remove nodes.
  void forEachChild(auto visit) const {
    if (!extra_) return;
    const std::vector<Node*>& all = sortedChildren();
    for (std::size_t done = 0; done < all.size();) {
      if (Node* child = all[done++]) visit(*child);
    }
  }
  [[nodiscard]] bool hasChildren() const;

  /// What `find` knows it by. Names need not differ.
  [[nodiscard]] std::string_view name() const;
  void setName(std::string name);
  /// The first descendant with this name that is a T, or an empty handle.
  template <class T = Node>
  [[nodiscard]] Ref<T> find(std::string_view name) const {
    Node* found = findIf(name, [](const Node* node) { return dynamic_cast<const T*>(node) != nullptr; });
    return found != nullptr ? Ref<T>(static_cast<T&>(*found)) : Ref<T>(nullptr, sharedName(name));
  }

  // The transform: scale, skew, rotation (about z, then x, then y) and position, in that order. The 2D setters leave
  // the third part alone. In a 2D layer y is down, z is toward the viewer, and positive angles turn clockwise.

  /// In its parent's space.
  [[nodiscard]] Vec2 position() const { return {local_.origin.x, local_.origin.y}; }
  [[nodiscard]] Vec3 position3() const { return local_.origin; }
  void setPosition(Vec2 position) { local_.origin = {position, local_.origin.z}; }
  void setPosition(Vec3 position) { local_.origin = position; }

  /// In degrees. The 2D form is the turn about z.
  [[nodiscard]] float rotation() const { return rotation_.z; }
  [[nodiscard]] Vec3 rotation3() const { return rotation_; }
  void setRotation(float degrees) { setRotation(Vec3(rotation_.x, rotation_.y, degrees)); }
  void setRotation(Vec3 degrees);
  [[nodiscard]] Quat orientation() const;
  void setOrientation(const Quat& orientation);

  /// A negative scale flips.
  [[nodiscard]] Vec2 scale() const { return {scale_.x, scale_.y}; }
  [[nodiscard]] Vec3 scale3() const { return scale_; }
  void setScale(float scale) { setScale(Vec3(scale)); }
  void setScale(Vec2 scale) { setScale(Vec3(scale, scale_.z)); }
  void setScale(Vec3 scale);

  /// In degrees: x leans the y axis toward the x axis, and y leans the x axis toward the y axis.
  [[nodiscard]] Vec2 skew() const;
  void setSkew(Vec2 degrees);

  /// From this node's space to its parent's.
  [[nodiscard]] const Affine3& localTransform() const { return local_; }
  /// Sets it outright, for a node that follows a bone. Setting rotation, scale or skew builds it anew.
  void setLocalTransform(const Affine3& transform) { local_ = transform; }
  /// From this node's space to its layer's.
  [[nodiscard]] Affine3 worldTransform() const;
  [[nodiscard]] Vec2 worldPosition() const { return worldTransform().flat().position(); }
  /// Between this node's space and the screen's logical pixels. A screen point is taken onto the node's plane z = 0.
  [[nodiscard]] Vec2 localToScreen(Vec3 point) const;
  [[nodiscard]] Vec2 localToScreen(Vec2 point) const { return localToScreen(Vec3(point, 0)); }
  [[nodiscard]] Vec2 screenToLocal(Vec2 point) const;

  // The look.

  /// Multiplies the colour of what is drawn. Its alpha is separate from the opacity, and multiplies it.
  [[nodiscard]] Color color() const { return color_; }
  void setColor(Color color) { color_ = color; }
  [[nodiscard]] float opacity() const { return opacity_; }
  void setOpacity(float opacity) {
    opacity_ = opacity;
    opacityWasSet_ = true;
  }
  /// The opacity and the colour's alpha with those of all its ancestors; 0 if it or one of them is hidden.
  [[nodiscard]] float shownOpacity() const;
  /// A hidden node is neither drawn nor picked, and is still updated.
  [[nodiscard]] bool visible() const { return visible_; }
  void setVisible(bool visible) { visible_ = visible; }

  /// Siblings are drawn from the lowest order up, and then as they were added. Below 0 is behind the parent.
  [[nodiscard]] int order() const { return order_; }
  void setOrder(int order);
  /// Draws children of one order by their y, so that those lower on the screen are in front. A map's layer sorts its
  /// tiles and objects with them.
  [[nodiscard]] bool sortsByY() const;
  void setSortsByY(bool sorts);

  /// The part of its own space outside which it and its descendants are neither drawn nor picked. It turns and scales
  /// with the node. None is no limit.
  [[nodiscard]] std::optional<Rect> clipRect() const;
  void setClipRect(std::optional<Rect> area);

  /// Fades the node and its descendants as one picture, so that no part shows through another.
  /// Like a silhouette, it costs a pass through an offscreen render target while it has an effect.
  void setFadesAsGroup(bool asGroup);
  [[nodiscard]] Silhouette silhouette() const;
  void setSilhouette(const Silhouette& silhouette);
  /// Custom GLSL for this node and its descendants. `{}` removes it.
  void setShader(const AssetArg<Shader>& shader);
  [[nodiscard]] Uniforms& uniforms();
  /// Post-processing of the node and its descendants as one picture: `Blur{4}`, or a chain such as
  /// `{Bloom{}, Vignette{}}`. It replaces what was set before, and `{}` removes it. `postEffects` changes one value.
  void setEffect(const PostEffectArg& effect);
  void setEffect(std::initializer_list<PostEffectArg> chain);
  [[nodiscard]] PostEffects& postEffects();

  // Time and input.

  /// Starts an action beside any others. It ends with the node.
  ActionHandle run(const Action& action);
  /// Starts a Script, or a lambda that is one, and gives its ScriptHandle. It runs up to its first wait at once, and
  /// ends with the node.
  template <class Coroutine>
    requires(!std::convertible_to<Coroutine, Action>)
  auto run(Coroutine&& script) {
    return startScript(*this, std::forward<Coroutine>(script));
  }
  [[nodiscard]] bool hasActions() const;
  void cancelActions();
  /// Adds a function that is called each frame.
  void onUpdate(std::function<void(Seconds)> callback);
  /// The speed of time for this node and its descendants, on top of its ancestors': their updates, actions, scripts,
  /// animations and physics. From 0, which stops them, to 1000.
  [[nodiscard]] double subtreeTimeScale() const;
  void setSubtreeTimeScale(double scale);
  /// Frees it and its descendants from the time scales of the stage and of its ancestors, and from hit stop.
  [[nodiscard]] bool usesUnscaledTime() const;
  void setUsesUnscaledTime(bool unscaled);
  /// How much of its own time passes in this update.
  [[nodiscard]] Seconds ownElapsed() const;
  /// Add handlers. The front node that has any, itself or in an ancestor, takes the pointer.
  void onClick(std::function<void()> handler);
  void onPointer(std::function<void(const PointerEvent&)> handler);
  /// Adds a handler for the wheel over it or a descendant. True consumes the turn, and false leaves it to the
  /// ancestors.
  void onWheel(std::function<bool(const WheelEvent&)> handler);
  /// Keeps the pointer from the nodes behind it, with no handler of its own. Its ancestors' handlers still hear it.
  void setBlocksPointer(bool blocks);

  /// The box around what this node itself draws, in its own space.
  [[nodiscard]] virtual Rect localBounds() const { return {}; }
  /// The same with depth. The default is `localBounds` in the plane z = 0.
  [[nodiscard]] virtual Box localBox() const { return {{localBounds().low(), 0}, {localBounds().high(), 0}}; }
  /// `localBounds` in the layer's space.
  [[nodiscard]] Rect worldBounds() const { return worldTransform().flat() * localBounds(); }
  /// Whether a point in its own space is on it. The default asks `localBounds`.
  [[nodiscard]] virtual bool contains(Vec2 point) const { return localBounds().contains(point); }
  /// Where a ray in its own space meets it. The default asks `contains` about the plane z = 0.
  [[nodiscard]] virtual std::optional<Hit> hitTest(const Ray& ray) const;

 protected:
  /// Whether `update` and `lateUpdate` are called. A node that needs neither costs nothing until it is drawn.
  void setUpdating(bool updating);
  /// Called each frame, before the functions of `onUpdate`.
  virtual void update(Seconds /*elapsed*/) {}
  /// Called after every node and system has been updated, for what follows other things.
  virtual void lateUpdate(Seconds /*elapsed*/) {}
  /// Called at the end of the frame in which it was removed. Drop callbacks here, which may hold its own handle.
  virtual void removed() {}

  /// While this is false, the pointer passes through the node and its descendants.
  [[nodiscard]] virtual bool takesPointer() const { return true; }
  /// For a node that blocks the pointer: whether it does so at a point that it contains.
  [[nodiscard]] virtual bool covers(Vec2 /*point*/) const { return shownOpacity() > 0; }
  /// Asked of a pressed node and then of its ancestors, on each move from the press at `from`, until one names a node.
  /// That node hears the rest of the drag, as a list does when a finger slides over its rows, and no Click follows.
  [[nodiscard]] virtual Node* claimDrag(Vec2 /*from*/, const PointerEvent& /*drag*/) { return nullptr; }

  /// Draws the node itself. It must not add or remove nodes.
  virtual void draw(Canvas& /*canvas*/) {}
  /// Draws the children of order below 0, the node, and the other children. Override it to arrange them otherwise.
  virtual void drawTree(Canvas& canvas);
  /// Leaves a child out of `drawTree`, so that `draw` can place it with `Canvas::drawChild`.
  static void drawByHand(Node& child) { child.drawnByHand_ = true; }

 private:
  friend class Canvas;
  friend class Layer;
  friend class Picker;
  friend class PointerRouter;
  friend class Scene;
  friend class Layer3DRenderer;
  friend struct actions::OpacityWatch;
  friend void detail::retain(Node& node);
  friend void detail::release(Node& node);
  struct Extra;

  template <class T, class... Args>
  Ref<T> create(Args&&... args) {
    T* child = new T(*scene_, std::forward<Args>(args)...);
    Ref<T> handle(*child);
    adopt(*child);
    return handle;
  }
  void adopt(Node& child);
  void leaveParent();
  void markRemoved();
  void releaseContents();
  Node* findIf(std::string_view name, bool (*accept)(const Node*)) const;
  [[nodiscard]] std::shared_ptr<const std::string> sharedName(std::string_view name) const;
  Extra& extra();
  [[nodiscard]] const std::vector<Node*>& sortedChildren() const;
  void rebuildTransform();
  void refreshStyled();
  void markPathToHandlers();
  void refreshOwnTime();
  void joinUpdates();
  void runUpdate();

  // What drawing reads comes first, and what few nodes use is in Extra.
  Affine3 local_;
  Color color_;
  float opacity_ = 1;
  int order_ = 0;
  std::unique_ptr<Extra> extra_;
  bool visible_ : 1 = true;
  bool removed_ : 1 = false;
  bool isLayer_ : 1 = false;
  bool styled_ : 1 = false;  ///< It has a clip, group opacity, a silhouette, a shader or effects.
  bool drawnByHand_ : 1 = false;
  bool leadsToHandlers_ : 1 = false;  ///< Or to a node that blocks the pointer.
  bool blocksPointer_ : 1 = false;
  bool opacityWasSet_ : 1 = false;
  bool hasOwnTime_ : 1 = false;   ///< It has a time scale, or uses unscaled time.
  std::uint32_t references_ = 1;  ///< One for the parent, and one for each Ref.
  Vec3 rotation_{0, 0, 0};
  Vec3 scale_{1, 1, 1};
  std::uint32_t place_ = 0;    ///< Its index among the parent's children.
  std::uint32_t addedAs_ = 0;  ///< Orders siblings as they were added.
  Node* parent_ = nullptr;
  Scene* scene_;
};

}  // namespace butai
