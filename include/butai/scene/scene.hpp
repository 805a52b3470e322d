#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "butai/input/input.hpp"
#include "butai/scene/layer.hpp"

namespace butai {

class Audio;
class PointerRouter;
class Scheduler;
class Strings;

/// What all of a game's scenes share. App owns one.
struct Services {
  Assets& assets;
  Input& input;
  Vec2 screenSize{1280, 720};      ///< In logical pixels.
  std::uint64_t seed = 0;          ///< Where every scene's random numbers begin.
  Scheduler* scheduler = nullptr;  ///< For work on many nodes at once. Null keeps it on the main thread.
  Audio* audio = nullptr;          ///< Null is silence.
  std::string font = {};           ///< As `AppOptions::font`.
  Strings* strings = nullptr;      ///< With null, each scene has its own.
};

/// Work done once a frame for many nodes, or state that ends with its scene. See `Scene::system`.
class System {
 public:
  virtual ~System() = default;
  /// Called before any of the game's code has seen the frame's input.
  virtual void beginFrame() {}
  /// Called before any node is updated.
  virtual void earlyUpdate(Seconds /*elapsed*/) {}
  /// Called after the nodes' `update` and before their `lateUpdate`.
  virtual void update(Seconds /*elapsed*/) {}
};

/// A tree of nodes with its clock. Each Stage has one, and it also works with no App.
class Scene {
  struct Close {
    void operator()(Scene* scene) const;
  };

 public:
  /// Dropping the owner removes every node and then ends the systems.
  using Owner = std::unique_ptr<Scene, Close>;
  /// The services must outlive the scene, and every use of its nodes.
  [[nodiscard]] static Owner create(Services& services);

  /// Its top node, and what it shares with other scenes.
  [[nodiscard]] Layer& root() const { return *root_; }
  [[nodiscard]] Services& services() const { return *services_; }
  [[nodiscard]] Assets& assets() const { return services_->assets; }
  [[nodiscard]] Input& input() const { return services_->input; }
  [[nodiscard]] Strings& strings() const;
  [[nodiscard]] Vec2 screenSize() const { return services_->screenSize; }
  /// The sum of the updates so far.
  [[nodiscard]] Seconds time() const { return time_; }
  /// The length of this frame before any time scale, for what must go on while the scene's time stands still.
  [[nodiscard]] Seconds unscaledElapsed() const { return unscaledElapsed_; }
  /// The sum of those. It counts frames' lengths and reads no clock, so a test repeats exactly.
  [[nodiscard]] Seconds unscaledTime() const { return unscaledTime_; }
  /// False while `Node::ownElapsed` may differ from node to node.
  [[nodiscard]] bool hasUniformTime() const { return nodesWithOwnTime_ == 0; }
  /// Hit stop: from the next frame, its time stands still for so much unscaled time. Of two, the later end holds.
  void freeze(Seconds duration);
  [[nodiscard]] bool frozen() const { return frozenFor_ > 0; }
  /// Asks for another update straight after this one, with no drawing and no sound. A script that is skipped does so.
  void requestFastForward() { wantsFastForward_ = true; }
  [[nodiscard]] bool wantsFastForward() const { return wantsFastForward_; }
  /// Whether it sat out the frame before this one, as under an overlay, and so may have missed a release.
  [[nodiscard]] bool missedFrames() const { return previousFrame_ + 1 < frame_; }
  /// Another seed on each call. The sequence depends only on `Services::seed`.
  [[nodiscard]] std::uint64_t nextSeed();
  /// Reports a problem that the game survives.
  void warn(const Error& warning) const { assets().warn(warning); }
  /// The same, for mistakes that many nodes may share: each is reported once in the scene's life.
  void warnOnce(std::span<const Error> warnings);

  /// The scene's one T, made from the scene when it is first asked for.
  template <class T>
  [[nodiscard]] T& system() {
    for (const std::unique_ptr<System>& each : systems_) {
      if (T* found = dynamic_cast<T*>(each.get())) return *found;
    }
    auto made = std::make_unique<T>(*this);
    return static_cast<T&>(*systems_.emplace_back(std::move(made)));
  }

  /// The front node at a point of the screen.
  [[nodiscard]] std::optional<Hit> pick(Vec2 screenPoint) const;

  /// Opens a frame, before pointers are routed. `update` does it if nothing else has.
  void beginFrame(Seconds unscaledElapsed);
  /// Gives this frame's pointer changes to the nodes' handlers.
  void routePointers();
  /// Runs actions, updates nodes, then systems, then calls `lateUpdate`, and frees removed nodes.
  void update(Seconds elapsed);
  /// Draws over the whole of the renderer's target.
  void draw(gfx::Renderer& renderer);

 private:
  friend class Node;
  friend class StageStack;
  friend void detail::release(Node& node);

  explicit Scene(Services& services);
  ~Scene();
  /// Removes every node and then ends the systems. What is left is harmless to use.
  void close();
  /// Takes over the parent's reference to a removed node.
  void freeAtFrameEnd(Node& node);
  void freeRemoved();
  void noteInputFrame();
  void release();

  Services* services_;
  Layer* root_ = nullptr;
  std::vector<Node*> updating_;  ///< Null where a node has left.
  std::vector<Node*> removed_;   ///< Kept to the end of the frame, since their callbacks may be running.
  std::vector<std::unique_ptr<System>> systems_;
  std::unique_ptr<PointerRouter> pointers_;
  std::unique_ptr<Strings> ownStrings_;
  std::vector<std::shared_ptr<const std::string>> missedNames_;  ///< Those that `find` lately missed.
  std::set<std::string> warned_;
  bool closed_ = false;
  bool frameBegun_ = false;
  bool inUpdate_ = false;
  bool wantsFastForward_ = false;
  std::uint64_t frame_ = 0, previousFrame_ = 0;  ///< The last two of `Input::frame` that it took part in.
  double time_ = 0;
  double elapsed_ = 0;
  double unscaledTime_ = 0;
  double unscaledElapsed_ = 0;
  double frozenFor_ = 0;
  double unfrozenShare_ = 1;  ///< Of this frame.
  std::size_t nodesWithOwnTime_ = 0;
  std::uint64_t seed_;
  std::size_t references_ =
      1;  ///< The owner, and each node: a removed node that a Ref keeps can still reach its scene.
};

}  // namespace butai
