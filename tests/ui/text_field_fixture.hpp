#pragma once

#include "support/screen_fixture.hpp"
#include "support/small_app.hpp"

namespace butai::test {

/// A screen of 200 x 100 with the field "TextField1" at the top, which has the focus, and "Button2" under it.
struct FieldGame : SmallApp {
  explicit FieldGame(Output output = Output::None) : SmallApp(output) {}

  void saveLayout(const std::string& properties, const std::string& more = "") {
    save("name.tmx",
         layoutWith(object(1, "TextField", {0, 0, 100, 20}, properties) + object(2, "Button", {0, 80, 40, 20}) + more,
                    "<properties>" + property("firstFocus", "1", "object") + "</properties>"));
  }
  void open(const std::string& properties = "", const std::string& more = "") {
    saveLayout(properties, more);
    screen = stage().add<ui::Screen>("name.tmx", {.size = Vec2(100, 100)});
    field = screen->find<ui::TextField>("TextField1");
    field->onSubmit([this](const std::string& text) { log.push_back(text); });
    app.step();
  }

  void type(std::string_view text) {
    input.type(text);
    app.step();
  }
  /// Taps the last, while the others are held.
  void chord(std::initializer_list<Control> controls) {
    for (const Control control : controls) input.press(control);
    for (const Control control : controls) input.release(control);
    app.step();
  }
  void taps(std::initializer_list<Control> controls) {
    for (const Control control : controls) chord({control});
  }
  void touch(Vec2 point) {
    input.touch(1, point);
    app.step();
    input.lift(1);
    app.step();
  }

  Input& input = app.input();
  Ref<ui::Screen> screen;
  Ref<ui::TextField> field;
};

}  // namespace butai::test
