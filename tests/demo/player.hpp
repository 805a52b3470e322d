#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include <butai/ui/widgets.hpp>

#include "demo/fox.hpp"
#include "demo/game.hpp"

namespace demo::test {

/// Throws, so that a program with no test framework can use it too.
void expect(bool isSo, const std::string& what);

/// Plays the demo as a person does, with one device alone: it works the controls, and looks only at what is on the
/// stage.
class Player {
 public:
  Player(InputDevice device, AppOptions options);

  void step(int frames = 1);
  /// Steps until something is so, and throws if that takes a minute of the game's time.
  void waitFor(const std::string& what, const std::function<bool()>& isSo);
  /// Waits out loading and fades.
  template <class T>
  void arriveAt() {
    waitFor(typeid(T).name(), [this] { return isAt<T>() && !app.transitioning(); });
    step(2);
  }
  template <class T>
  [[nodiscard]] bool isAt() const {
    return dynamic_cast<T*>(&app.stage()) != nullptr;
  }
  template <class T = Node>
  [[nodiscard]] Ref<T> find(std::string_view name) const {
    return app.stage().find<T>(name);
  }
  [[nodiscard]] Ref<ui::Text> label(std::string_view name) const { return find<ui::Text>(name); }
  [[nodiscard]] Ref<Fox> fox() const { return find<Fox>("fox"); }
  [[nodiscard]] InputDevice device() const { return device_; }
  [[nodiscard]] bool points() const { return device_ == InputDevice::Mouse || device_ == InputDevice::Touch; }

  // Menus and dialogue.

  void tap(Control control);
  /// A click or a tap.
  void pointAt(Vec2 point);
  void pointAt(const Node& node) { pointAt(node.localToScreen(node.localBounds().center())); }
  /// The first control of a binding on this device.
  void tapBinding(std::string_view binding);
  /// Takes the focus to a widget, if this device moves one.
  void reach(std::string_view widget);
  void press(std::string_view widget);
  /// Scrolls to an item of a list, and chooses it.
  void pressRow(std::string_view list, std::size_t index);
  void slideToLowest(std::string_view slider);
  /// Opens the menu, or skips a cut-scene: by the key, or else by the button of this name.
  void pause(std::string_view button = "pause");
  /// Reads on until there is a choice, or nothing more is said. Gives the lines, without their tags.
  std::string read();
  void choose(int index);

  // The village.

  /// Until it is there, or has left the map.
  void walkTo(std::string_view object);
  void talkTo(std::string_view name);

  // The level.

  /// Runs to the right as far as `goal`, jumping at these places and attacking what is near.
  void run(float goal, const std::vector<float>& jumps, bool fights = true);
  /// The route that touches each cub.
  void win();
  /// Wakes the first pack, and stands still.
  void lose();

  std::vector<std::string> warnings;
  std::function<void()> afterFrame;
  /// Is told of each sight worth a picture.
  std::function<void(std::string_view name)> onSight = [](std::string_view) {};
  App app;

 private:
  [[nodiscard]] Control controlOf(std::string_view binding) const;
  void hold(std::string_view binding, bool down);
  void walk(const std::function<Vec2()>& goal, float within);

  InputDevice device_;
};

}  // namespace demo::test
