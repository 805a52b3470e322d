// Made from a Tiled layout by `butai gen`, which rewrites only the lines inside the marked regions.
// The rest of this file is yours. To keep a region as it is, remove the word that starts it.
//@Snippets butai
//@Class Shop
#pragma once

#include <string>
#include <utility>
#include <vector>

#include <butai/ui/screen.hpp>
#include <butai/ui/widgets.hpp>

class Shop : public butai::ui::Screen {
 public:
  // `member->` reaches a widget, and `member.` its custom properties.
  //@Define @Start
  butai::Ref<butai::ui::Frame> panel;
  butai::Ref<butai::ui::Text> 見出し;
  struct : butai::Ref<butai::ui::Gauge> {
    float maximum{};
    float value{};
  } purse;
  struct : butai::Ref<butai::ui::Button> {
    int price{};
    std::string text{};
  } buy;
  //@End

  explicit Shop(butai::Scene& ownerScene, butai::ui::ScreenOptions screenOptions = {})
      : butai::ui::Screen(ownerScene, std::move(screenOptions)) {
    //@Init @Start
    butai::tiled::Layout layoutData;
    layoutData.size = { 320.0F, 240.0F };
    {
      butai::tiled::WidgetData& widgetData = layoutData.widgets.emplace_back();
      widgetData.id = 1;
      widgetData.name = "panel";
      widgetData.className = "Frame";
      widgetData.kind = butai::tiled::WidgetKind::Frame;
      widgetData.box = { 10.0F, 10.0F, 300.0F, 220.0F };
    }
    {
      butai::tiled::WidgetData& widgetData = layoutData.widgets.emplace_back();
      widgetData.id = 2;
      widgetData.name = "見出し";
      widgetData.kind = butai::tiled::WidgetKind::Text;
      widgetData.box = { 20.0F, 20.0F, 280.0F, 40.0F };
      widgetData.text.emplace().text = "どうぐや";
      widgetData.text->size = 24.0F;
      widgetData.text->color = butai::Color{ 1.0F, 1.0F, 1.0F, 1.0F };
      widgetData.text->alignX = butai::tiled::Align::Center;
      widgetData.text->alignY = butai::tiled::Align::Start;
    }
    {
      butai::tiled::WidgetData& widgetData = layoutData.widgets.emplace_back();
      widgetData.id = 4;
      widgetData.name = "purse";
      widgetData.className = "Gauge";
      widgetData.kind = butai::tiled::WidgetKind::Gauge;
      widgetData.box = { 20.0F, 100.0F, 280.0F, 20.0F };
      widgetData.properties.set("maximum", butai::tiled::Value(100.0));
      widgetData.properties.set("value", butai::tiled::Value(100.0));
    }
    {
      butai::tiled::WidgetData& widgetData = layoutData.widgets.emplace_back();
      widgetData.id = 3;
      widgetData.name = "buy";
      widgetData.className = "Button";
      widgetData.kind = butai::tiled::WidgetKind::Button;
      widgetData.box = { 100.0F, 160.0F, 120.0F, 40.0F };
      widgetData.properties.set("price", butai::tiled::Value(30));
      widgetData.properties.set("text", butai::tiled::Value("Buy"));
    }
#if BUTAI_LIVE_LAYOUTS
    butai::ui::Screen::watch(__FILE__, "shop.tmx", "shop.tmx");
#endif
    butai::ui::Screen::build(std::move(layoutData));
    butai::ui::Screen::bind(panel, 1);
    butai::ui::Screen::bind(見出し, 2);
    butai::ui::Screen::bind(purse, 4);
    butai::ui::Screen::bind(buy, 3);
    //@End
    Shop::loaded();
    buy->onClick([this] {
      purse->setValue(purse->value() - static_cast<float>(buy.price));
      ++sold;
    });
  }

  int sold = 0;  // 売れた数
  int frames = 0;

 protected:
  // Runs once the widgets are made, and after each live reload.
  void loaded() override {
    //@Load @Start
    if (purse) {
      purse.maximum = purse->properties()["maximum"].number();
      purse.value = purse->properties()["value"].number();
    }
    if (buy) {
      buy.price = buy->properties()["price"].integer();
      buy.text = buy->properties()["text"].text();
    }
    //@End
  }

  void update([[maybe_unused]] butai::Seconds frameTime) override {
    ++frames;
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
