// Made from a Tiled layout by a generator, which rewrites only the lines inside the marked regions.
// The rest of this file is yours. To keep a region as it is, remove the word that starts it.
// Keep the byte order mark: it tells Visual C++ that the file is UTF-8.
//@Snippets plain
//@Class PlainShop
#pragma once

#include <cstdint>
#include <vector>

struct PlainShop {
  // What every widget has. Colours are 0xAARRGGBB.
  struct Widget {
    int id = 0;
    const char* name = "";
    const char* kind = "";  // Area, Image, Text, Frame, Button, Gauge, Character or Particles.
    const char* className = "";
    const char* variant = "";  // "A" for the class Font[A].
    float x = 0, y = 0, width = 0, height = 0;
    float rotation = 0;  // In degrees, clockwise around (x, y).
    bool anchorLeft = false, anchorTop = false, anchorRight = false, anchorBottom = false;
    std::uint32_t color = 0xFFFFFFFF;
    bool visible = true;
    std::vector<float> points;  // Of a polygon or a line: x, y, x, y and so on, from (x, y).

    const char* image = "";
    float imageX = 0, imageY = 0, imageWidth = 0, imageHeight = 0;
    bool flipX = false, flipY = false;
    int handle = -1;  // Set by load.

    const char* text = "";
    float fontSize = 16;
    std::uint32_t textColor = 0xFFFFFFFF;

    bool hovered = false;  // Set by update, for buttons. It ignores rotation.
    bool contains(float pointX, float pointY) const {
      return visible && pointX >= x && pointY >= y && pointX < x + width && pointY < y + height;
    }
  };

  //@Define @Start
  float canvasWidth = 320.0F, canvasHeight = 240.0F;
  Widget panel;
  Widget 見出し;
  struct : Widget {
    struct {
      float maximum = 100.0F;
      float value = 100.0F;
    } properties;
  } purse;
  struct : Widget {
    struct {
      int price = 30;
      const char* text = "Buy";
    } properties;
  } buy;
  //@End

  PlainShop() {
    //@Init @Start
    panel.id = 1;
    panel.name = "panel";
    panel.kind = "Frame";
    panel.className = "Frame";
    panel.x = 10.0F;
    panel.y = 10.0F;
    panel.width = 300.0F;
    panel.height = 220.0F;
    見出し.id = 2;
    見出し.name = "見出し";
    見出し.kind = "Text";
    見出し.x = 20.0F;
    見出し.y = 20.0F;
    見出し.width = 280.0F;
    見出し.height = 40.0F;
    見出し.text = "どうぐや";
    見出し.fontSize = 24.0F;
    見出し.textColor = 0xFFFFFFFF;
    purse.id = 4;
    purse.name = "purse";
    purse.kind = "Gauge";
    purse.className = "Gauge";
    purse.x = 20.0F;
    purse.y = 100.0F;
    purse.width = 280.0F;
    purse.height = 20.0F;
    buy.id = 3;
    buy.name = "buy";
    buy.kind = "Button";
    buy.className = "Button";
    buy.x = 100.0F;
    buy.y = 160.0F;
    buy.width = 120.0F;
    buy.height = 40.0F;
    buy.text = "Buy";
    //@End
  }

  // `loadImage(widget)` gives a handle for `widget.image`.
  template <class LoadImageT>
  void load(LoadImageT&& loadImage) {
    static_cast<void>(loadImage);
    //@Load @Start
    //@End
  }

  int twoCost() const { return 2 * buy.properties.price; }

  void update(float pointX, float pointY) {
    static_cast<void>(pointX + pointY);
    //@Update @Start
    buy.hovered = buy.contains(pointX, pointY);
    //@End
  }

  // Calls `drawWidget(widget)` for each visible widget, from the bottom up.
  template <class DrawWidgetT>
  void draw(DrawWidgetT&& drawWidget) const {
    static_cast<void>(drawWidget);
    //@Draw @Start
    if (panel.visible) drawWidget(panel);
    if (見出し.visible) drawWidget(見出し);
    if (purse.visible) drawWidget(purse);
    if (buy.visible) drawWidget(buy);
    //@End
  }

  // Calls `freeImage(handle)` for each handle that load gave.
  template <class FreeImageT>
  void unload(FreeImageT&& freeImage) {
    static_cast<void>(freeImage);
    //@Final @Start
    //@End
  }
};
