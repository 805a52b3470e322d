// Made from a Tiled layout by `butai gen`, which rewrites the lines between each start marker and its end marker.
// Write your own code anywhere else: there it is kept. An edit between the markers stops the generator.
//@Snippets butai
//@Class Bag
#pragma once

#include <string>
#include <utility>
#include <vector>

#include <butai/ui/screen.hpp>
#include <butai/ui/widgets.hpp>

class Bag : public butai::ui::Screen {
 public:
  // `member->` reaches a widget, and `member.` its custom properties.
  //@Define @Start
  // Generated; do not edit. 934dcee4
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
  struct ItemRow;
  struct ItemRow {
    butai::Ref<butai::ui::Button> item;
    butai::Ref<butai::ui::Text> label;
    explicit ItemRow([[maybe_unused]] butai::ui::Row& row_) {
      row_.bind(item, 2);
      row_.bind(label, 3);
    }
  };
  template <class Widget_>
  struct Fields1_ : butai::Ref<Widget_> {
    BUTAI_NOT_INLINED Fields1_() {}
    BUTAI_NOT_INLINED ~Fields1_() {}
    Fields1_(const Fields1_&) = default;
    Fields1_& operator=(const Fields1_&) = default;
    bool builtIn{};
    int row{};
  };
  Fields1_<butai::ui::WithRows<ItemRow, butai::ui::List>> items;
  template <class Widget_>
  struct Fields2_ : butai::Ref<Widget_> {
    BUTAI_NOT_INLINED Fields2_() {}
    BUTAI_NOT_INLINED ~Fields2_() {}
    Fields2_(const Fields2_&) = default;
    Fields2_& operator=(const Fields2_&) = default;
    bool builtIn{};
    float value{};
  };
  Fields2_<butai::ui::Slider> volume;
  template <class Widget_>
  struct Fields3_ : butai::Ref<Widget_> {
    BUTAI_NOT_INLINED Fields3_() {}
    BUTAI_NOT_INLINED ~Fields3_() {}
    Fields3_(const Fields3_&) = default;
    Fields3_& operator=(const Fields3_&) = default;
    bool builtIn{};
    bool on{};
  };
  Fields3_<butai::ui::Toggle> hints;
  template <class Widget_>
  struct Fields4_ : butai::Ref<Widget_> {
    BUTAI_NOT_INLINED Fields4_() {}
    BUTAI_NOT_INLINED ~Fields4_() {}
    Fields4_(const Fields4_&) = default;
    Fields4_& operator=(const Fields4_&) = default;
    bool builtIn{};
    std::string options{};
    int selected{};
  };
  Fields4_<butai::ui::Choice> speed;
  template <class Widget_>
  struct Fields5_ : butai::Ref<Widget_> {
    BUTAI_NOT_INLINED Fields5_() {}
    BUTAI_NOT_INLINED ~Fields5_() {}
    Fields5_(const Fields5_&) = default;
    Fields5_& operator=(const Fields5_&) = default;
    bool builtIn{};
    std::string text{};
  };
  Fields5_<butai::ui::TextField> 名前;
  template <class Widget_>
  struct Fields6_ : butai::Ref<Widget_> {
    BUTAI_NOT_INLINED Fields6_() {}
    BUTAI_NOT_INLINED ~Fields6_() {}
    Fields6_(const Fields6_&) = default;
    Fields6_& operator=(const Fields6_&) = default;
    bool builtIn{};
  };
  Fields6_<butai::ui::ScrollArea> page;
  template <class Widget_>
  struct Fields7_ : butai::Ref<Widget_> {
    BUTAI_NOT_INLINED Fields7_() {}
    BUTAI_NOT_INLINED ~Fields7_() {}
    Fields7_(const Fields7_&) = default;
    Fields7_& operator=(const Fields7_&) = default;
    bool builtIn{};
  };
  Fields7_<butai::ui::Grid> runes;
  template <class Widget_>
  struct Fields8_ : butai::Ref<Widget_> {
    BUTAI_NOT_INLINED Fields8_() {}
    BUTAI_NOT_INLINED ~Fields8_() {}
    Fields8_(const Fields8_&) = default;
    Fields8_& operator=(const Fields8_&) = default;
    Types::Elements elements{};
    butai::Color glow{};
    std::string icon{};
    int price{};
    Types::Rarity rarity{};
    Types::Stats stats{};
    std::string text{};
    bool usable{};
    float weight{};
  };
  Fields8_<butai::ui::Button> use;
  template <class Widget_>
  struct Fields9_ : butai::Ref<Widget_> {
    BUTAI_NOT_INLINED Fields9_() {}
    BUTAI_NOT_INLINED ~Fields9_() {}
    Fields9_(const Fields9_&) = default;
    Fields9_& operator=(const Fields9_&) = default;
    bool builtIn{};
  };
  Fields9_<butai::ui::Message> box;
  //@End
  int spent = 0;  // 使ったお金

  explicit Bag(butai::Scene& ownerScene, butai::ui::ScreenOptions screenOptions = {})
      : butai::ui::Screen(ownerScene, std::move(screenOptions)) {
    //@Init @Start
    // Generated; do not edit. db312424
    butai::tiled::Layout layoutData;
    layoutData.size = { 340.0F, 320.0F };
    {
      static constexpr butai::tiled::ConstantWidget widget_ = {
        .id = 0,
        .kind = butai::tiled::WidgetKind::Image,
        .box = { 0.0F, 0.0F, 4.0F, 4.0F },
        .anchor = { false, false, false, false },
        .picture = {
          .path = "cards.png",
          .source = { 0.0F, 0.0F, 4.0F, 4.0F },
        },
      };
      widget_.addTo(layoutData);
    }
    {
      static constexpr struct { unsigned look; float x, y, imageX, imageY; } rows_[] = {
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
      const std::vector<butai::tiled::WidgetData> looks_(layoutData.widgets.end() - 1, layoutData.widgets.end());
      layoutData.widgets.resize(layoutData.widgets.size() - looks_.size());
      int id_ = -1500000000;
      for (const auto& row_ : rows_) {
        butai::tiled::WidgetData& widgetData = layoutData.widgets.emplace_back(looks_[row_.look]);
        widgetData.id = id_--;
        widgetData.box.x = row_.x;
        widgetData.box.y = row_.y;
        widgetData.picture.source.x = row_.imageX;
        widgetData.picture.source.y = row_.imageY;
      }
    }
    {
      static constexpr butai::tiled::ConstantValue values_[] = {
        { "builtIn", butai::tiled::Value::Type::Bool, "", 1 },
        { "row", butai::tiled::Value::Type::Object, "", 2 },
      };
      static constexpr butai::tiled::ConstantWidget widget_ = {
        .id = 1,
        .name = "items",
        .className = "List",
        .kind = butai::tiled::WidgetKind::List,
        .box = { 10.0F, 10.0F, 150.0F, 100.0F },
        .anchor = { false, false, false, false },
        .properties = values_,
      };
      widget_.addTo(layoutData);
    }
    butai::ui::Screen::kinds().add<butai::ui::WithRows<ItemRow, butai::ui::List>>("List#1");
    {
      static constexpr butai::tiled::ConstantValue values_[] = {
        { "builtIn", butai::tiled::Value::Type::Bool, "", 1 },
        { "value", butai::tiled::Value::Type::Float, "", 0.25 },
      };
      static constexpr butai::tiled::ConstantWidget widget_ = {
        .id = 4,
        .name = "volume",
        .className = "Slider",
        .kind = butai::tiled::WidgetKind::Slider,
        .box = { 170.0F, 10.0F, 150.0F, 20.0F },
        .anchor = { false, false, false, false },
        .properties = values_,
      };
      widget_.addTo(layoutData);
    }
    {
      static constexpr butai::tiled::ConstantValue values_[] = {
        { "builtIn", butai::tiled::Value::Type::Bool, "", 1 },
        { "on", butai::tiled::Value::Type::Bool, "", 1 },
      };
      static constexpr butai::tiled::ConstantWidget widget_ = {
        .id = 5,
        .name = "hints",
        .className = "Toggle",
        .kind = butai::tiled::WidgetKind::Toggle,
        .box = { 170.0F, 40.0F, 150.0F, 20.0F },
        .anchor = { false, false, false, false },
        .properties = values_,
      };
      widget_.addTo(layoutData);
    }
    {
      static constexpr butai::tiled::ConstantValue values_[] = {
        { "builtIn", butai::tiled::Value::Type::Bool, "", 1 },
        { "options", butai::tiled::Value::Type::Text, "Slow|Normal|Fast" },
        { "selected", butai::tiled::Value::Type::Int, "", 2 },
      };
      static constexpr butai::tiled::ConstantWidget widget_ = {
        .id = 6,
        .name = "speed",
        .className = "Choice",
        .kind = butai::tiled::WidgetKind::Choice,
        .box = { 170.0F, 70.0F, 150.0F, 20.0F },
        .anchor = { false, false, false, false },
        .properties = values_,
      };
      widget_.addTo(layoutData);
    }
    {
      static constexpr butai::tiled::ConstantValue values_[] = {
        { "builtIn", butai::tiled::Value::Type::Bool, "", 1 },
        { "text", butai::tiled::Value::Type::Text, "こん🦊" },
      };
      static constexpr butai::tiled::ConstantWidget widget_ = {
        .id = 7,
        .name = "名前",
        .className = "TextField",
        .kind = butai::tiled::WidgetKind::TextField,
        .box = { 170.0F, 100.0F, 150.0F, 20.0F },
        .anchor = { false, false, false, false },
        .properties = values_,
      };
      widget_.addTo(layoutData);
    }
    {
      static constexpr butai::tiled::ConstantValue values_[] = {
        { "builtIn", butai::tiled::Value::Type::Bool, "", 1 },
      };
      static constexpr butai::tiled::ConstantWidget widget_ = {
        .id = 9,
        .name = "page",
        .className = "ScrollArea",
        .kind = butai::tiled::WidgetKind::ScrollArea,
        .box = { 10.0F, 120.0F, 150.0F, 40.0F },
        .anchor = { false, false, false, false },
        .properties = values_,
      };
      widget_.addTo(layoutData);
    }
    {
      static constexpr butai::tiled::ConstantValue values_[] = {
        { "builtIn", butai::tiled::Value::Type::Bool, "", 1 },
      };
      static constexpr butai::tiled::ConstantWidget widget_ = {
        .id = 10,
        .name = "runes",
        .className = "Grid",
        .kind = butai::tiled::WidgetKind::Grid,
        .box = { 170.0F, 130.0F, 150.0F, 40.0F },
        .anchor = { false, false, false, false },
        .properties = values_,
      };
      widget_.addTo(layoutData);
    }
    {
      static constexpr butai::tiled::ConstantValue values_[] = {
        { "elements", butai::tiled::Value::Type::Enum, "Ice", 2 },
        { "glow", butai::tiled::Value::Type::Color, "", 1, butai::Color{ 0.0F, 1.0F, 0.0F, 1.0F } },
        { "icon", butai::tiled::Value::Type::File, "cards.png" },
        { "price", butai::tiled::Value::Type::Int, "", 30 },
        { "rarity", butai::tiled::Value::Type::Enum, "Rare", 1 },
        { "stats", butai::tiled::Value::Type::Class, "Stats", 1 },
        { "power", butai::tiled::Value::Type::Int, "", 7 },
        { "text", butai::tiled::Value::Type::Text, "Use \"it\"" },
        { "usable", butai::tiled::Value::Type::Bool, "", 1 },
        { "weight", butai::tiled::Value::Type::Float, "", 1.5 },
      };
      static constexpr butai::tiled::ConstantWidget widget_ = {
        .id = 11,
        .name = "use",
        .className = "Button",
        .kind = butai::tiled::WidgetKind::Button,
        .box = { 10.0F, 170.0F, 150.0F, 40.0F },
        .anchor = { false, false, false, false },
        .properties = values_,
      };
      widget_.addTo(layoutData);
    }
    {
      static constexpr butai::tiled::ConstantValue values_[] = {
        { "builtIn", butai::tiled::Value::Type::Bool, "", 1 },
      };
      static constexpr butai::tiled::ConstantWidget widget_ = {
        .id = 8,
        .name = "box",
        .className = "MessageBox",
        .kind = butai::tiled::WidgetKind::Message,
        .box = { 10.0F, 220.0F, 320.0F, 90.0F },
        .anchor = { false, false, false, false },
        .properties = values_,
      };
      widget_.addTo(layoutData);
    }
    {
      static constexpr butai::tiled::ConstantWidget widget_ = {
        .id = 2,
        .name = "item",
        .className = "Button",
        .kind = butai::tiled::WidgetKind::Button,
        .box = { 10.0F, 400.0F, 140.0F, 20.0F },
        .anchor = { false, false, false, false },
      };
      widget_.addTo(layoutData);
    }
    {
      static constexpr butai::tiled::ConstantValue values_[] = {
        { "text", butai::tiled::Value::Type::Text, "名前" },
      };
      static constexpr butai::tiled::ConstantWidget widget_ = {
        .id = 3,
        .name = "label",
        .className = "Text",
        .kind = butai::tiled::WidgetKind::Text,
        .box = { 12.0F, 400.0F, 100.0F, 20.0F },
        .anchor = { false, false, false, false },
        .properties = values_,
      };
      widget_.addTo(layoutData);
    }
#if BUTAI_LIVE_LAYOUTS
    butai::ui::Screen::watch(__FILE__, "bag.tmx", "bag.tmx");
#endif
    butai::ui::Screen::build(std::move(layoutData));
    butai::ui::Screen::bind(items, 1);
    butai::ui::Screen::bind(volume, 4);
    butai::ui::Screen::bind(hints, 5);
    butai::ui::Screen::bind(speed, 6);
    butai::ui::Screen::bind(名前, 7);
    butai::ui::Screen::bind(page, 9);
    butai::ui::Screen::bind(runes, 10);
    butai::ui::Screen::bind(use, 11);
    butai::ui::Screen::bind(box, 8);
    //@End
    Bag::loaded();
    use->onClick([this] { spent += use.price; });
  }

 protected:
  // Runs once the widgets are made, and after each live reload.
  void loaded() override {
    //@Load @Start
    // Generated; do not edit. 5dac3d67
    const auto readFields1_ = [](auto& member_) {
      if (!member_) return;
      const butai::tiled::Properties& values_ = member_->properties();
      member_.builtIn = values_["builtIn"].flag();
      member_.row = values_["row"].integer();
    };
    readFields1_(items);
    const auto readFields2_ = [](auto& member_) {
      if (!member_) return;
      const butai::tiled::Properties& values_ = member_->properties();
      member_.builtIn = values_["builtIn"].flag();
      member_.value = values_["value"].number();
    };
    readFields2_(volume);
    const auto readFields3_ = [](auto& member_) {
      if (!member_) return;
      const butai::tiled::Properties& values_ = member_->properties();
      member_.builtIn = values_["builtIn"].flag();
      member_.on = values_["on"].flag();
    };
    readFields3_(hints);
    const auto readFields4_ = [](auto& member_) {
      if (!member_) return;
      const butai::tiled::Properties& values_ = member_->properties();
      member_.builtIn = values_["builtIn"].flag();
      member_.options = values_["options"].text();
      member_.selected = values_["selected"].integer();
    };
    readFields4_(speed);
    const auto readFields5_ = [](auto& member_) {
      if (!member_) return;
      const butai::tiled::Properties& values_ = member_->properties();
      member_.builtIn = values_["builtIn"].flag();
      member_.text = values_["text"].text();
    };
    readFields5_(名前);
    const auto readFields6_ = [](auto& member_) {
      if (!member_) return;
      const butai::tiled::Properties& values_ = member_->properties();
      member_.builtIn = values_["builtIn"].flag();
    };
    readFields6_(page);
    const auto readFields7_ = [](auto& member_) {
      if (!member_) return;
      const butai::tiled::Properties& values_ = member_->properties();
      member_.builtIn = values_["builtIn"].flag();
    };
    readFields7_(runes);
    const auto readFields8_ = [](auto& member_) {
      if (!member_) return;
      const butai::tiled::Properties& values_ = member_->properties();
      member_.elements.Fire = ((values_["elements"].integer() >> 0) & 1) != 0;
      member_.elements.Ice = ((values_["elements"].integer() >> 1) & 1) != 0;
      member_.glow = values_["glow"].color({0, 0, 0, 0});
      member_.icon = values_["icon"].text();
      member_.price = values_["price"].integer();
      member_.rarity = static_cast<Types::Rarity>(values_["rarity"].integer());
      member_.stats.power = values_["stats"]["power"].integer();
      member_.text = values_["text"].text();
      member_.usable = values_["usable"].flag();
      member_.weight = values_["weight"].number();
    };
    readFields8_(use);
    const auto readFields9_ = [](auto& member_) {
      if (!member_) return;
      const butai::tiled::Properties& values_ = member_->properties();
      member_.builtIn = values_["builtIn"].flag();
    };
    readFields9_(box);
    //@End
    // Your code for each load goes here.
  }

  void update([[maybe_unused]] butai::Seconds frameTime) override {
    //@Update @Start
    //@End
    // Your code for each frame goes here.
  }

  // Draws over the widgets.
  void draw([[maybe_unused]] butai::Canvas& screenCanvas) override {
    //@Draw @Start
    //@End
    // Your drawing goes here.
  }

  void removed() override {
    //@Final @Start
    //@End
    // Your clean-up goes here.
    butai::ui::Screen::removed();
  }
};
