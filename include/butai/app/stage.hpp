#pragma once

#include <cmath>
#include <vector>

#include "butai/scene/audio.hpp"
#include "butai/scene/scene.hpp"
#include "butai/strings/strings.hpp"

namespace butai {

class App;

/// What an overlay does to the stages under it. It cannot undo what an overlay above it does to them.
enum class StagesBelow : std::uint8_t {
  Hidden,       ///< They are neither drawn nor updated.
  Paused,       ///< They are drawn.
  Running,      ///< They are updated too, and see no input.
  Interactive,  ///< They also see the input that the overlay has not consumed.
};

/// One screen of a game: a title, a level, a pause menu. Derive from it and override the hooks, or use the App's first
/// stage as it is. Its nodes and App can be used from `create` on; in the constructor they throw std::logic_error.
/// In the destructor its nodes are gone, and the rest still works.
class Stage {
 public:
  Stage() = default;
  virtual ~Stage() = default;
  Stage(const Stage&) = delete;
  Stage& operator=(const Stage&) = delete;

  /// What the stage is part of and what it owns. `camera` is the root layer's.
  [[nodiscard]] App& app() const;
  [[nodiscard]] Scene& scene() const;
  [[nodiscard]] Layer& root() const { return scene().root(); }
  [[nodiscard]] Camera& camera() const { return root().camera(); }
  [[nodiscard]] Assets& assets() const { return scene().assets(); }
  [[nodiscard]] Input& input() const { return scene().input(); }
  [[nodiscard]] Strings& strings() const { return scene().strings(); }
  [[nodiscard]] Vec2 screenSize() const { return scene().screenSize(); }
  /// Plays sounds that stop when this stage ends.
  [[nodiscard]] Audio& audio() const;

  /// `Node::add`, `find`, `run` and `onUpdate` on the root.
  template <class T = Node, class... Args>
  Ref<T> add(Args&&... args) {
    return root().add<T>(std::forward<Args>(args)...);
  }
  template <class T, class Options = typename T::Options>
  Ref<T> add(Options&& options) {
    return root().add<T>(std::forward<Options>(options));
  }
  template <class T, class First, class Options = typename T::Options>
  Ref<T> add(First&& first, Options&& options) {
    return root().add<T>(std::forward<First>(first), std::forward<Options>(options));
  }
  template <class T = Node>
  [[nodiscard]] Ref<T> find(std::string_view name) const {
    return root().find<T>(name);
  }
  ActionHandle run(const Action& action) { return root().run(action); }
  template <class Coroutine>
    requires(!std::convertible_to<Coroutine, Action>)
  auto run(Coroutine&& script) {
    return root().run(std::forward<Coroutine>(script));
  }
  void onUpdate(std::function<void(Seconds)> callback) { root().onUpdate(std::move(callback)); }

  /// The speed of this stage's time. 0 stops it.
  [[nodiscard]] double timeScale() const { return timeScale_; }
  void setTimeScale(double scale) { timeScale_ = scale > 0 && std::isfinite(scale) ? scale : 0; }
  /// Hit stop: its time stands still for so much unscaled time, and then goes on by itself.
  void freeze(Seconds duration) { scene().freeze(duration); }

  /// For a stage that is pushed. At first they are paused.
  [[nodiscard]] StagesBelow stagesBelow() const { return stagesBelow_; }
  void setStagesBelow(StagesBelow state) { stagesBelow_ = state; }

 protected:
  /// What to load in the background, behind a waiting screen, before `create`. It stays loaded as long as the stage.
  [[nodiscard]] virtual std::vector<AssetRequest> needs() const { return {}; }
  virtual void create() {}
  /// Called each frame unless an overlay pauses it: after pointer handlers, and before the nodes are updated.
  virtual void update(Seconds /*elapsed*/) {}
  /// Called on the top stage, before its `update`, when the window loses the keyboard's focus or gets it back.
  virtual void windowFocusChanged(bool /*focused*/) {}
  /// Called when it stops being the top stage, and when it is on top again.
  virtual void overlayOpened() {}
  virtual void overlayClosed() {}
  /// Called when the stage is left or the App ends, while its nodes are still there.
  virtual void destroy() {}

 private:
  friend class StageStack;

  App* app_ = nullptr;
  Scene::Owner scene_;
  Load needed_;
  double timeScale_ = 1;
  StagesBelow stagesBelow_ = StagesBelow::Paused;
  bool isCovered_ = false;
};

}  // namespace butai
