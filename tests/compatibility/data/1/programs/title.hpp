// Made from a Tiled layout by `butai gen`, which rewrites only the lines inside the marked regions.
// The rest of this file is yours. To keep a region as it is, remove the word that starts it.
//@Snippets butai
//@Class Title
#pragma once

#include <string>
#include <utility>
#include <vector>

#include <butai/ui/screen.hpp>
#include <butai/ui/widgets.hpp>

class Title : public butai::ui::Screen {
 public:
  // `member->` reaches a widget, and `member.` its custom properties.
  //@Define @Start
  struct {
    bool fillBackground{};
    int firstFocus{};
  } properties;
  struct : butai::Ref<butai::ui::Frame> {
    std::string anchor{};
    butai::Color color{};
  } ground;
  struct : butai::Ref<butai::ui::Particles> {
    std::string file{};
  } campfire;
  struct : butai::Ref<butai::ui::Character> {
    std::string animation{};
    std::string file{};
  } fox;
  butai::Ref<butai::ui::Frame> panel;
  butai::Ref<butai::ui::Text> heading;
  struct : butai::Ref<butai::ui::Button> {
    int cost{};
    std::string text{};
  } jump;
  struct : butai::Ref<butai::ui::Button> {
    std::string text{};
  } rest;
  struct : butai::Ref<butai::ui::Button> {
    std::string text{};
  } quit;
  butai::Ref<butai::ui::Image> icon;
  struct : butai::Ref<butai::ui::Gauge> {
    float maximum{};
    float value{};
  } energy;
  //@End

  explicit Title(butai::Scene& ownerScene, butai::ui::ScreenOptions screenOptions = {})
      : butai::ui::Screen(ownerScene, std::move(screenOptions)) {
    //@Init @Start
    butai::tiled::Layout layoutData;
    layoutData.size = { 1280.0F, 720.0F };
    layoutData.background = butai::Color{ 0.14901961F, 0.1882353F, 0.2901961F, 1.0F };
    layoutData.properties.set("fillBackground", butai::tiled::Value(true));
    layoutData.properties.set("firstFocus", butai::tiled::Value::object(6));
    {
      butai::tiled::WidgetData& widgetData = layoutData.widgets.emplace_back();
      widgetData.id = 1;
      widgetData.name = "ground";
      widgetData.className = "Frame";
      widgetData.kind = butai::tiled::WidgetKind::Frame;
      widgetData.box = { -16.0F, 576.0F, 1312.0F, 160.0F };
      widgetData.anchor.bottom = true;
      widgetData.anchor.left = true;
      widgetData.anchor.right = true;
      widgetData.anchor.top = true;
      widgetData.properties.set("anchor", butai::tiled::Value("fill"));
      widgetData.properties.set("color", butai::tiled::Value(butai::Color{ 0.20784314F, 0.3137255F, 0.24705882F, 1.0F }));
    }
    {
      butai::tiled::WidgetData& widgetData = layoutData.widgets.emplace_back();
      widgetData.id = 2;
      widgetData.name = "campfire";
      widgetData.className = "Particles";
      widgetData.kind = butai::tiled::WidgetKind::Particles;
      widgetData.box = { 96.0F, 560.0F, 64.0F, 64.0F };
      widgetData.properties.set("file", butai::tiled::Value::file("effects/fire.json"));
    }
    {
      butai::tiled::WidgetData& widgetData = layoutData.widgets.emplace_back();
      widgetData.id = 3;
      widgetData.name = "fox";
      widgetData.className = "Character";
      widgetData.kind = butai::tiled::WidgetKind::Character;
      widgetData.box = { 240.0F, 256.0F, 352.0F, 352.0F };
      widgetData.properties.set("animation", butai::tiled::Value("idle"));
      widgetData.properties.set("file", butai::tiled::Value::file("fox/fox.json"));
    }
    {
      butai::tiled::WidgetData& widgetData = layoutData.widgets.emplace_back();
      widgetData.id = 4;
      widgetData.name = "panel";
      widgetData.className = "Frame";
      widgetData.kind = butai::tiled::WidgetKind::Frame;
      widgetData.box = { 736.0F, 112.0F, 384.0F, 416.0F };
    }
    {
      butai::tiled::WidgetData& widgetData = layoutData.widgets.emplace_back();
      widgetData.id = 5;
      widgetData.name = "heading";
      widgetData.kind = butai::tiled::WidgetKind::Text;
      widgetData.box = { 736.0F, 136.0F, 384.0F, 96.0F };
      widgetData.text.emplace().text = "舞台 Butai";
      widgetData.text->size = 56.0F;
      widgetData.text->color = butai::Color{ 1.0F, 1.0F, 1.0F, 1.0F };
      widgetData.text->alignX = butai::tiled::Align::Center;
      widgetData.text->alignY = butai::tiled::Align::Center;
    }
    {
      butai::tiled::WidgetData& widgetData = layoutData.widgets.emplace_back();
      widgetData.id = 6;
      widgetData.name = "jump";
      widgetData.className = "Button";
      widgetData.kind = butai::tiled::WidgetKind::Button;
      widgetData.box = { 784.0F, 256.0F, 288.0F, 64.0F };
      widgetData.properties.set("cost", butai::tiled::Value(25));
      widgetData.properties.set("text", butai::tiled::Value("Jump"));
    }
    {
      butai::tiled::WidgetData& widgetData = layoutData.widgets.emplace_back();
      widgetData.id = 7;
      widgetData.name = "rest";
      widgetData.className = "Button";
      widgetData.kind = butai::tiled::WidgetKind::Button;
      widgetData.box = { 784.0F, 336.0F, 288.0F, 64.0F };
      widgetData.properties.set("text", butai::tiled::Value("Rest"));
    }
    {
      butai::tiled::WidgetData& widgetData = layoutData.widgets.emplace_back();
      widgetData.id = 8;
      widgetData.name = "quit";
      widgetData.className = "Button";
      widgetData.kind = butai::tiled::WidgetKind::Button;
      widgetData.box = { 784.0F, 416.0F, 288.0F, 64.0F };
      widgetData.properties.set("text", butai::tiled::Value("Quit"));
    }
    {
      butai::tiled::WidgetData& widgetData = layoutData.widgets.emplace_back();
      widgetData.id = 10;
      widgetData.name = "icon";
      widgetData.className = "Image";
      widgetData.kind = butai::tiled::WidgetKind::Image;
      widgetData.box = { 24.0F, 24.0F, 64.0F, 64.0F };
      widgetData.anchor.left = true;
      widgetData.anchor.top = true;
      widgetData.picture.path = "meadow/tiles.png";
      widgetData.picture.source = { 448.0F, 0.0F, 64.0F, 64.0F };
    }
    {
      butai::tiled::WidgetData& widgetData = layoutData.widgets.emplace_back();
      widgetData.id = 11;
      widgetData.name = "energy";
      widgetData.className = "Gauge";
      widgetData.kind = butai::tiled::WidgetKind::Gauge;
      widgetData.box = { 96.0F, 44.0F, 256.0F, 24.0F };
      widgetData.anchor.left = true;
      widgetData.anchor.top = true;
      widgetData.properties.set("maximum", butai::tiled::Value(100.0));
      widgetData.properties.set("value", butai::tiled::Value(75.0));
    }
#if BUTAI_LIVE_LAYOUTS
    butai::ui::Screen::watch(__FILE__, "../../../../../assets/title/title.tmx", "title/title.tmx");
#endif
    butai::ui::Screen::build(std::move(layoutData));
    butai::ui::Screen::bind(ground, 1);
    butai::ui::Screen::bind(campfire, 2);
    butai::ui::Screen::bind(fox, 3);
    butai::ui::Screen::bind(panel, 4);
    butai::ui::Screen::bind(heading, 5);
    butai::ui::Screen::bind(jump, 6);
    butai::ui::Screen::bind(rest, 7);
    butai::ui::Screen::bind(quit, 8);
    butai::ui::Screen::bind(icon, 10);
    butai::ui::Screen::bind(energy, 11);
    //@End
    Title::loaded();
  }

 protected:
  // Runs once the widgets are made, and after each live reload.
  void loaded() override {
    //@Load @Start
    properties.fillBackground = layout().properties["fillBackground"].flag();
    properties.firstFocus = layout().properties["firstFocus"].integer();
    if (ground) {
      ground.anchor = ground->properties()["anchor"].text();
      ground.color = ground->properties()["color"].color({0, 0, 0, 0});
    }
    if (campfire) {
      campfire.file = campfire->properties()["file"].text();
    }
    if (fox) {
      fox.animation = fox->properties()["animation"].text();
      fox.file = fox->properties()["file"].text();
    }
    if (jump) {
      jump.cost = jump->properties()["cost"].integer();
      jump.text = jump->properties()["text"].text();
    }
    if (rest) {
      rest.text = rest->properties()["text"].text();
    }
    if (quit) {
      quit.text = quit->properties()["text"].text();
    }
    if (energy) {
      energy.maximum = energy->properties()["maximum"].number();
      energy.value = energy->properties()["value"].number();
    }
    //@End
  }

  void update([[maybe_unused]] butai::Seconds frameTime) override {
    //@Update @Start
    //@End
  }

  // Draws over the widgets.
  void draw([[maybe_unused]] butai::Canvas& screenCanvas) override {
    //@Draw @Start
    //@End
  }

  void removed() override {
    //@Final @Start
    //@End
    butai::ui::Screen::removed();
  }
};
