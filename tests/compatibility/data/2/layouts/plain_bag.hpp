// Made from a Tiled layout by a generator, which rewrites the lines between each start marker and its end marker.
// Write your own code anywhere else: there it is kept. An edit between the markers stops the generator.
// Keep the byte order mark: it tells Visual C++ that the file is UTF-8.
//@Snippets plain
//@Class Bag
#pragma once

#include <cstdint>
#include <vector>

struct Bag {
  // What every widget has. Colours are 0xAARRGGBB.
  struct Widget {
    int id = 0;
    const char* name = "";
    const char* kind = "";  // Such as Area, Image, Text, Frame or Button.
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
  // Generated; do not edit. 0d8e9708
  float canvasWidth = 340.0F, canvasHeight = 320.0F;
  struct Types {
    struct Elements {
      bool Fire;
      bool Ice;
    };
    enum class Rarity { Common, Rare };
    struct Stats {
      int power;
    };
  };
  std::vector<Widget> tiles;
  struct : Widget {
    struct {
      bool builtIn = true;
      int row = 2;
    } properties;
  } items;
  struct : Widget {
    struct {
      bool builtIn = true;
      float value = 0.25F;
    } properties;
  } volume;
  struct : Widget {
    struct {
      bool builtIn = true;
      bool on = true;
    } properties;
  } hints;
  struct : Widget {
    struct {
      bool builtIn = true;
      const char* options = "Slow|Normal|Fast";
      int selected = 2;
    } properties;
  } speed;
  struct : Widget {
    struct {
      bool builtIn = true;
      const char* text = "こん🦊";
    } properties;
  } 名前;
  struct : Widget {
    struct {
      bool builtIn = true;
    } properties;
  } page;
  struct : Widget {
    struct {
      bool builtIn = true;
    } properties;
  } runes;
  struct : Widget {
    struct {
      Types::Elements elements = Types::Elements{ false, true };
      std::uint32_t glow = 0xFF00FF00;
      const char* icon = "cards.png";
      int price = 30;
      Types::Rarity rarity = static_cast<Types::Rarity>(1);
      Types::Stats stats = Types::Stats{ 7 };
      const char* text = "Use \"it\"";
      bool usable = true;
      float weight = 1.5F;
    } properties;
  } use;
  struct : Widget {
    struct {
      bool builtIn = true;
    } properties;
  } box;
  Widget item;
  struct : Widget {
    struct {
      const char* text = "名前";
    } properties;
  } label;
  //@End
  // Your members go here.

  Bag() {
    //@Init @Start
    // Generated; do not edit. 06b7dc5d
    {
    std::vector<Widget> looks_(1);
    looks_[0].id = 0;
    looks_[0].kind = "Image";
    looks_[0].x = 0.0F;
    looks_[0].y = 0.0F;
    looks_[0].width = 4.0F;
    looks_[0].height = 4.0F;
    looks_[0].image = "cards.png";
    looks_[0].imageX = 0.0F;
    looks_[0].imageY = 0.0F;
    looks_[0].imageWidth = 4.0F;
    looks_[0].imageHeight = 4.0F;
      static const struct { unsigned look; float x, y, imageX, imageY; } rows_[] = {
        {0, 0.0F, 16.0F, 0.0F, 0.0F}, {0, 20.0F, 16.0F, 0.0F, 0.0F}, {0, 40.0F, 16.0F, 0.0F, 0.0F},
        {0, 60.0F, 16.0F, 0.0F, 0.0F}, {0, 80.0F, 16.0F, 0.0F, 0.0F}, {0, 100.0F, 16.0F, 0.0F, 0.0F},
        {0, 120.0F, 16.0F, 0.0F, 0.0F}, {0, 140.0F, 16.0F, 0.0F, 0.0F}, {0, 160.0F, 16.0F, 0.0F, 0.0F},
        {0, 180.0F, 16.0F, 0.0F, 0.0F}, {0, 200.0F, 16.0F, 0.0F, 0.0F}, {0, 220.0F, 16.0F, 0.0F, 0.0F},
        {0, 240.0F, 16.0F, 0.0F, 0.0F}, {0, 260.0F, 16.0F, 0.0F, 0.0F}, {0, 280.0F, 16.0F, 0.0F, 0.0F},
        {0, 300.0F, 16.0F, 0.0F, 0.0F}, {0, 320.0F, 16.0F, 0.0F, 0.0F}, {0, 0.0F, 36.0F, 0.0F, 0.0F},
        {0, 20.0F, 36.0F, 0.0F, 0.0F}, {0, 40.0F, 36.0F, 0.0F, 0.0F}, {0, 60.0F, 36.0F, 0.0F, 0.0F},
        {0, 80.0F, 36.0F, 0.0F, 0.0F}, {0, 100.0F, 36.0F, 0.0F, 0.0F}, {0, 120.0F, 36.0F, 0.0F, 0.0F},
        {0, 140.0F, 36.0F, 0.0F, 0.0F}, {0, 160.0F, 36.0F, 0.0F, 0.0F}, {0, 180.0F, 36.0F, 0.0F, 0.0F},
        {0, 200.0F, 36.0F, 0.0F, 0.0F}, {0, 220.0F, 36.0F, 0.0F, 0.0F}, {0, 240.0F, 36.0F, 0.0F, 0.0F},
        {0, 260.0F, 36.0F, 0.0F, 0.0F}, {0, 280.0F, 36.0F, 0.0F, 0.0F}, {0, 300.0F, 36.0F, 0.0F, 0.0F},
        {0, 320.0F, 36.0F, 0.0F, 0.0F}, {0, 0.0F, 56.0F, 0.0F, 0.0F}, {0, 20.0F, 56.0F, 0.0F, 0.0F},
        {0, 40.0F, 56.0F, 0.0F, 0.0F}, {0, 60.0F, 56.0F, 0.0F, 0.0F}, {0, 80.0F, 56.0F, 0.0F, 0.0F},
        {0, 100.0F, 56.0F, 0.0F, 0.0F}, {0, 120.0F, 56.0F, 0.0F, 0.0F}, {0, 140.0F, 56.0F, 0.0F, 0.0F},
        {0, 160.0F, 56.0F, 0.0F, 0.0F}, {0, 180.0F, 56.0F, 0.0F, 0.0F}, {0, 200.0F, 56.0F, 0.0F, 0.0F},
        {0, 220.0F, 56.0F, 0.0F, 0.0F}, {0, 240.0F, 56.0F, 0.0F, 0.0F}, {0, 260.0F, 56.0F, 0.0F, 0.0F},
        {0, 280.0F, 56.0F, 0.0F, 0.0F}, {0, 300.0F, 56.0F, 0.0F, 0.0F}, {0, 320.0F, 56.0F, 0.0F, 0.0F},
        {0, 0.0F, 76.0F, 0.0F, 0.0F}, {0, 20.0F, 76.0F, 0.0F, 0.0F}, {0, 40.0F, 76.0F, 0.0F, 0.0F},
        {0, 60.0F, 76.0F, 0.0F, 0.0F}, {0, 80.0F, 76.0F, 0.0F, 0.0F}, {0, 100.0F, 76.0F, 0.0F, 0.0F},
        {0, 120.0F, 76.0F, 0.0F, 0.0F}, {0, 140.0F, 76.0F, 0.0F, 0.0F}, {0, 160.0F, 76.0F, 0.0F, 0.0F},
        {0, 180.0F, 76.0F, 0.0F, 0.0F}, {0, 200.0F, 76.0F, 0.0F, 0.0F}, {0, 220.0F, 76.0F, 0.0F, 0.0F},
        {0, 240.0F, 76.0F, 0.0F, 0.0F}, {0, 260.0F, 76.0F, 0.0F, 0.0F}, {0, 280.0F, 76.0F, 0.0F, 0.0F},
        {0, 300.0F, 76.0F, 0.0F, 0.0F}, {0, 320.0F, 76.0F, 0.0F, 0.0F}, {0, 0.0F, 96.0F, 0.0F, 0.0F},
        {0, 20.0F, 96.0F, 0.0F, 0.0F}, {0, 40.0F, 96.0F, 0.0F, 0.0F}, {0, 60.0F, 96.0F, 0.0F, 0.0F},
        {0, 80.0F, 96.0F, 0.0F, 0.0F}, {0, 100.0F, 96.0F, 0.0F, 0.0F}, {0, 120.0F, 96.0F, 0.0F, 0.0F},
        {0, 140.0F, 96.0F, 0.0F, 0.0F}, {0, 160.0F, 96.0F, 0.0F, 0.0F}, {0, 180.0F, 96.0F, 0.0F, 0.0F},
        {0, 200.0F, 96.0F, 0.0F, 0.0F}, {0, 220.0F, 96.0F, 0.0F, 0.0F}, {0, 240.0F, 96.0F, 0.0F, 0.0F},
        {0, 260.0F, 96.0F, 0.0F, 0.0F}, {0, 280.0F, 96.0F, 0.0F, 0.0F}, {0, 300.0F, 96.0F, 0.0F, 0.0F},
        {0, 320.0F, 96.0F, 0.0F, 0.0F}, {0, 0.0F, 116.0F, 0.0F, 0.0F}, {0, 20.0F, 116.0F, 0.0F, 0.0F},
        {0, 40.0F, 116.0F, 0.0F, 0.0F}, {0, 60.0F, 116.0F, 0.0F, 0.0F}, {0, 80.0F, 116.0F, 0.0F, 0.0F},
        {0, 100.0F, 116.0F, 0.0F, 0.0F}, {0, 120.0F, 116.0F, 0.0F, 0.0F}, {0, 140.0F, 116.0F, 0.0F, 0.0F},
        {0, 160.0F, 116.0F, 0.0F, 0.0F}, {0, 180.0F, 116.0F, 0.0F, 0.0F}, {0, 200.0F, 116.0F, 0.0F, 0.0F},
        {0, 220.0F, 116.0F, 0.0F, 0.0F}, {0, 240.0F, 116.0F, 0.0F, 0.0F}, {0, 260.0F, 116.0F, 0.0F, 0.0F},
        {0, 280.0F, 116.0F, 0.0F, 0.0F}, {0, 300.0F, 116.0F, 0.0F, 0.0F}, {0, 320.0F, 116.0F, 0.0F, 0.0F},
        {0, 0.0F, 136.0F, 0.0F, 0.0F}, {0, 20.0F, 136.0F, 0.0F, 0.0F}, {0, 40.0F, 136.0F, 0.0F, 0.0F},
        {0, 60.0F, 136.0F, 0.0F, 0.0F}, {0, 80.0F, 136.0F, 0.0F, 0.0F}, {0, 100.0F, 136.0F, 0.0F, 0.0F},
        {0, 120.0F, 136.0F, 0.0F, 0.0F}, {0, 140.0F, 136.0F, 0.0F, 0.0F}, {0, 160.0F, 136.0F, 0.0F, 0.0F},
        {0, 180.0F, 136.0F, 0.0F, 0.0F}, {0, 200.0F, 136.0F, 0.0F, 0.0F}, {0, 220.0F, 136.0F, 0.0F, 0.0F},
        {0, 240.0F, 136.0F, 0.0F, 0.0F}, {0, 260.0F, 136.0F, 0.0F, 0.0F}, {0, 280.0F, 136.0F, 0.0F, 0.0F},
        {0, 300.0F, 136.0F, 0.0F, 0.0F}, {0, 320.0F, 136.0F, 0.0F, 0.0F}, {0, 0.0F, 156.0F, 0.0F, 0.0F},
        {0, 20.0F, 156.0F, 0.0F, 0.0F}, {0, 40.0F, 156.0F, 0.0F, 0.0F}, {0, 60.0F, 156.0F, 0.0F, 0.0F},
        {0, 80.0F, 156.0F, 0.0F, 0.0F}, {0, 100.0F, 156.0F, 0.0F, 0.0F}, {0, 120.0F, 156.0F, 0.0F, 0.0F},
        {0, 140.0F, 156.0F, 0.0F, 0.0F}, {0, 160.0F, 156.0F, 0.0F, 0.0F}, {0, 180.0F, 156.0F, 0.0F, 0.0F},
        {0, 200.0F, 156.0F, 0.0F, 0.0F}, {0, 220.0F, 156.0F, 0.0F, 0.0F}, {0, 240.0F, 156.0F, 0.0F, 0.0F},
        {0, 260.0F, 156.0F, 0.0F, 0.0F}, {0, 280.0F, 156.0F, 0.0F, 0.0F}, {0, 300.0F, 156.0F, 0.0F, 0.0F},
        {0, 320.0F, 156.0F, 0.0F, 0.0F}, {0, 0.0F, 176.0F, 0.0F, 0.0F}, {0, 20.0F, 176.0F, 0.0F, 0.0F},
        {0, 40.0F, 176.0F, 0.0F, 0.0F}, {0, 60.0F, 176.0F, 0.0F, 0.0F}, {0, 80.0F, 176.0F, 0.0F, 0.0F},
        {0, 100.0F, 176.0F, 0.0F, 0.0F}, {0, 120.0F, 176.0F, 0.0F, 0.0F}, {0, 140.0F, 176.0F, 0.0F, 0.0F},
        {0, 160.0F, 176.0F, 0.0F, 0.0F}, {0, 180.0F, 176.0F, 0.0F, 0.0F}, {0, 200.0F, 176.0F, 0.0F, 0.0F},
        {0, 220.0F, 176.0F, 0.0F, 0.0F}, {0, 240.0F, 176.0F, 0.0F, 0.0F}, {0, 260.0F, 176.0F, 0.0F, 0.0F},
        {0, 280.0F, 176.0F, 0.0F, 0.0F}, {0, 300.0F, 176.0F, 0.0F, 0.0F}, {0, 320.0F, 176.0F, 0.0F, 0.0F},
        {0, 0.0F, 196.0F, 0.0F, 0.0F}, {0, 20.0F, 196.0F, 0.0F, 0.0F}, {0, 40.0F, 196.0F, 0.0F, 0.0F},
        {0, 60.0F, 196.0F, 0.0F, 0.0F}, {0, 80.0F, 196.0F, 0.0F, 0.0F}, {0, 100.0F, 196.0F, 0.0F, 0.0F},
        {0, 120.0F, 196.0F, 0.0F, 0.0F}, {0, 140.0F, 196.0F, 0.0F, 0.0F}, {0, 160.0F, 196.0F, 0.0F, 0.0F},
        {0, 180.0F, 196.0F, 0.0F, 0.0F}, {0, 200.0F, 196.0F, 0.0F, 0.0F}, {0, 220.0F, 196.0F, 0.0F, 0.0F},
        {0, 240.0F, 196.0F, 0.0F, 0.0F}, {0, 260.0F, 196.0F, 0.0F, 0.0F}, {0, 280.0F, 196.0F, 0.0F, 0.0F},
        {0, 300.0F, 196.0F, 0.0F, 0.0F}, {0, 320.0F, 196.0F, 0.0F, 0.0F}, {0, 0.0F, 216.0F, 0.0F, 0.0F},
        {0, 20.0F, 216.0F, 0.0F, 0.0F}, {0, 40.0F, 216.0F, 0.0F, 0.0F}, {0, 60.0F, 216.0F, 0.0F, 0.0F},
        {0, 80.0F, 216.0F, 0.0F, 0.0F}, {0, 100.0F, 216.0F, 0.0F, 0.0F}, {0, 120.0F, 216.0F, 0.0F, 0.0F},
        {0, 140.0F, 216.0F, 0.0F, 0.0F}, {0, 160.0F, 216.0F, 0.0F, 0.0F}, {0, 180.0F, 216.0F, 0.0F, 0.0F},
        {0, 200.0F, 216.0F, 0.0F, 0.0F}, {0, 220.0F, 216.0F, 0.0F, 0.0F}, {0, 240.0F, 216.0F, 0.0F, 0.0F},
        {0, 260.0F, 216.0F, 0.0F, 0.0F}, {0, 280.0F, 216.0F, 0.0F, 0.0F}, {0, 300.0F, 216.0F, 0.0F, 0.0F},
        {0, 320.0F, 216.0F, 0.0F, 0.0F}, {0, 0.0F, 236.0F, 0.0F, 0.0F}, {0, 20.0F, 236.0F, 0.0F, 0.0F},
        {0, 40.0F, 236.0F, 0.0F, 0.0F}, {0, 60.0F, 236.0F, 0.0F, 0.0F}, {0, 80.0F, 236.0F, 0.0F, 0.0F},
        {0, 100.0F, 236.0F, 0.0F, 0.0F}, {0, 120.0F, 236.0F, 0.0F, 0.0F}, {0, 140.0F, 236.0F, 0.0F, 0.0F},
        {0, 160.0F, 236.0F, 0.0F, 0.0F}, {0, 180.0F, 236.0F, 0.0F, 0.0F}, {0, 200.0F, 236.0F, 0.0F, 0.0F},
        {0, 220.0F, 236.0F, 0.0F, 0.0F}, {0, 240.0F, 236.0F, 0.0F, 0.0F}, {0, 260.0F, 236.0F, 0.0F, 0.0F},
        {0, 280.0F, 236.0F, 0.0F, 0.0F}, {0, 300.0F, 236.0F, 0.0F, 0.0F}, {0, 320.0F, 236.0F, 0.0F, 0.0F},
        {0, 0.0F, 256.0F, 0.0F, 0.0F}, {0, 20.0F, 256.0F, 0.0F, 0.0F}, {0, 40.0F, 256.0F, 0.0F, 0.0F},
        {0, 60.0F, 256.0F, 0.0F, 0.0F}, {0, 80.0F, 256.0F, 0.0F, 0.0F}, {0, 100.0F, 256.0F, 0.0F, 0.0F},
        {0, 120.0F, 256.0F, 0.0F, 0.0F}, {0, 140.0F, 256.0F, 0.0F, 0.0F}, {0, 160.0F, 256.0F, 0.0F, 0.0F},
        {0, 180.0F, 256.0F, 0.0F, 0.0F}, {0, 200.0F, 256.0F, 0.0F, 0.0F}, {0, 220.0F, 256.0F, 0.0F, 0.0F},
        {0, 240.0F, 256.0F, 0.0F, 0.0F}, {0, 260.0F, 256.0F, 0.0F, 0.0F}, {0, 280.0F, 256.0F, 0.0F, 0.0F},
        {0, 300.0F, 256.0F, 0.0F, 0.0F}, {0, 320.0F, 256.0F, 0.0F, 0.0F}, {0, 0.0F, 276.0F, 0.0F, 0.0F},
        {0, 20.0F, 276.0F, 0.0F, 0.0F}, {0, 40.0F, 276.0F, 0.0F, 0.0F}, {0, 60.0F, 276.0F, 0.0F, 0.0F},
        {0, 80.0F, 276.0F, 0.0F, 0.0F}, {0, 100.0F, 276.0F, 0.0F, 0.0F}, {0, 120.0F, 276.0F, 0.0F, 0.0F},
        {0, 140.0F, 276.0F, 0.0F, 0.0F}, {0, 160.0F, 276.0F, 0.0F, 0.0F}, {0, 180.0F, 276.0F, 0.0F, 0.0F},
        {0, 200.0F, 276.0F, 0.0F, 0.0F}, {0, 220.0F, 276.0F, 0.0F, 0.0F}, {0, 240.0F, 276.0F, 0.0F, 0.0F},
        {0, 260.0F, 276.0F, 0.0F, 0.0F}, {0, 280.0F, 276.0F, 0.0F, 0.0F}, {0, 300.0F, 276.0F, 0.0F, 0.0F},
        {0, 320.0F, 276.0F, 0.0F, 0.0F}, {0, 0.0F, 296.0F, 0.0F, 0.0F}, {0, 20.0F, 296.0F, 0.0F, 0.0F},
        {0, 40.0F, 296.0F, 0.0F, 0.0F}, {0, 60.0F, 296.0F, 0.0F, 0.0F}, {0, 80.0F, 296.0F, 0.0F, 0.0F},
        {0, 100.0F, 296.0F, 0.0F, 0.0F}, {0, 120.0F, 296.0F, 0.0F, 0.0F}, {0, 140.0F, 296.0F, 0.0F, 0.0F},
        {0, 160.0F, 296.0F, 0.0F, 0.0F}, {0, 180.0F, 296.0F, 0.0F, 0.0F}, {0, 200.0F, 296.0F, 0.0F, 0.0F},
        {0, 220.0F, 296.0F, 0.0F, 0.0F}, {0, 240.0F, 296.0F, 0.0F, 0.0F}, {0, 260.0F, 296.0F, 0.0F, 0.0F},
        {0, 280.0F, 296.0F, 0.0F, 0.0F}, {0, 300.0F, 296.0F, 0.0F, 0.0F}, {0, 320.0F, 296.0F, 0.0F, 0.0F},
        {0, 0.0F, 316.0F, 0.0F, 0.0F}, {0, 20.0F, 316.0F, 0.0F, 0.0F}, {0, 40.0F, 316.0F, 0.0F, 0.0F},
        {0, 60.0F, 316.0F, 0.0F, 0.0F}, {0, 80.0F, 316.0F, 0.0F, 0.0F}, {0, 100.0F, 316.0F, 0.0F, 0.0F},
        {0, 120.0F, 316.0F, 0.0F, 0.0F}, {0, 140.0F, 316.0F, 0.0F, 0.0F}, {0, 160.0F, 316.0F, 0.0F, 0.0F},
        {0, 180.0F, 316.0F, 0.0F, 0.0F}, {0, 200.0F, 316.0F, 0.0F, 0.0F}, {0, 220.0F, 316.0F, 0.0F, 0.0F},
        {0, 240.0F, 316.0F, 0.0F, 0.0F}, {0, 260.0F, 316.0F, 0.0F, 0.0F}, {0, 280.0F, 316.0F, 0.0F, 0.0F},
        {0, 300.0F, 316.0F, 0.0F, 0.0F}, {0, 320.0F, 316.0F, 4.0F, 0.0F},
      };
      int id_ = -1500000000;
      for (const auto& row_ : rows_) {
        Widget tile_ = looks_[row_.look];
        tile_.id = id_--;
        tile_.x = row_.x;
        tile_.y = row_.y;
        tile_.imageX = row_.imageX;
        tile_.imageY = row_.imageY;
        tiles.push_back(tile_);
      }
    }
    items.id = 1;
    items.name = "items";
    items.kind = "List";
    items.className = "List";
    items.x = 10.0F;
    items.y = 10.0F;
    items.width = 150.0F;
    items.height = 100.0F;
    volume.id = 4;
    volume.name = "volume";
    volume.kind = "Slider";
    volume.className = "Slider";
    volume.x = 170.0F;
    volume.y = 10.0F;
    volume.width = 150.0F;
    volume.height = 20.0F;
    hints.id = 5;
    hints.name = "hints";
    hints.kind = "Toggle";
    hints.className = "Toggle";
    hints.x = 170.0F;
    hints.y = 40.0F;
    hints.width = 150.0F;
    hints.height = 20.0F;
    speed.id = 6;
    speed.name = "speed";
    speed.kind = "Choice";
    speed.className = "Choice";
    speed.x = 170.0F;
    speed.y = 70.0F;
    speed.width = 150.0F;
    speed.height = 20.0F;
    名前.id = 7;
    名前.name = "名前";
    名前.kind = "TextField";
    名前.className = "TextField";
    名前.x = 170.0F;
    名前.y = 100.0F;
    名前.width = 150.0F;
    名前.height = 20.0F;
    名前.text = "こん🦊";
    page.id = 9;
    page.name = "page";
    page.kind = "ScrollArea";
    page.className = "ScrollArea";
    page.x = 10.0F;
    page.y = 120.0F;
    page.width = 150.0F;
    page.height = 40.0F;
    runes.id = 10;
    runes.name = "runes";
    runes.kind = "Grid";
    runes.className = "Grid";
    runes.x = 170.0F;
    runes.y = 130.0F;
    runes.width = 150.0F;
    runes.height = 40.0F;
    use.id = 11;
    use.name = "use";
    use.kind = "Button";
    use.className = "Button";
    use.x = 10.0F;
    use.y = 170.0F;
    use.width = 150.0F;
    use.height = 40.0F;
    use.text = "Use \"it\"";
    box.id = 8;
    box.name = "box";
    box.kind = "Message";
    box.className = "MessageBox";
    box.x = 10.0F;
    box.y = 220.0F;
    box.width = 320.0F;
    box.height = 90.0F;
    item.id = 2;
    item.name = "item";
    item.kind = "Button";
    item.className = "Button";
    item.x = 10.0F;
    item.y = 400.0F;
    item.width = 140.0F;
    item.height = 20.0F;
    label.id = 3;
    label.name = "label";
    label.kind = "Text";
    label.className = "Text";
    label.x = 12.0F;
    label.y = 400.0F;
    label.width = 100.0F;
    label.height = 20.0F;
    label.text = "名前";
    //@End
    // Your setup goes here.
  }

  // `loadImage(widget)` gives a handle for `widget.image`.
  template <class LoadImageT>
  void load(LoadImageT&& loadImage) {
    static_cast<void>(loadImage);
    //@Load @Start
    // Generated; do not edit. dc1b9c21
    for (Widget& tile_ : tiles) {
      if (*tile_.image != '\0') tile_.handle = loadImage(tile_);
    }
    //@End
    // Your code for each load goes here.
  }

  void update(float pointX, float pointY) {
    static_cast<void>(pointX + pointY);
    //@Update @Start
    // Generated; do not edit. d5824391
    use.hovered = use.contains(pointX, pointY);
    //@End
    if (use.hovered) ++use.properties.price;  // 値上げ
  }

  // Calls `drawWidget(widget)` for each visible widget, from the bottom up.
  template <class DrawWidgetT>
  void draw(DrawWidgetT&& drawWidget) const {
    static_cast<void>(drawWidget);
    //@Draw @Start
    // Generated; do not edit. 67dc1656
    for (const Widget& tile_ : tiles) {
      if (tile_.visible) drawWidget(tile_);
    }
    if (items.visible) drawWidget(items);
    if (volume.visible) drawWidget(volume);
    if (hints.visible) drawWidget(hints);
    if (speed.visible) drawWidget(speed);
    if (名前.visible) drawWidget(名前);
    if (page.visible) drawWidget(page);
    if (runes.visible) drawWidget(runes);
    if (use.visible) drawWidget(use);
    if (box.visible) drawWidget(box);
    //@End
    // Your drawing goes here.
  }

  // Calls `freeImage(handle)` for each handle that load gave.
  template <class FreeImageT>
  void unload(FreeImageT&& freeImage) {
    static_cast<void>(freeImage);
    //@Final @Start
    // Generated; do not edit. c192ade5
    for (Widget& tile_ : tiles) {
      if (tile_.handle != -1) freeImage(tile_.handle);
      tile_.handle = -1;
    }
    //@End
    // Your clean-up goes here.
  }
};
