//@Snippets butai
//@Snippets slider.snippets
#pragma once

#include <butai/ui/screen.hpp>
#include <butai/ui/widgets.hpp>

struct VolumeBar : butai::ui::Gauge {
  using Gauge::Gauge;
  bool focusable() const override { return true; }
  bool navigate(butai::IVec2 direction) override {
    setValue(value() + 0.25F * static_cast<float>(direction.x));
    return direction.x != 0;
  }
};

struct Slider : butai::ui::Screen {
  //@Define @Start
  butai::Ref<VolumeBar> volume;
  //@End

  explicit Slider(butai::Scene& ownerScene) : Screen(ownerScene, butai::ui::ScreenOptions()) {
    //@Init @Start
    butai::tiled::Layout layoutData;
    layoutData.size = { 100.0F, 100.0F };
    {
      butai::tiled::WidgetData& widgetData = layoutData.widgets.emplace_back();
      widgetData.id = 1;
      widgetData.name = "volume";
      widgetData.className = "Slider";
      widgetData.kind = butai::tiled::WidgetKind::Area;
      widgetData.box = { 10.0F, 10.0F, 80.0F, 10.0F };
    }
    butai::ui::Screen::kinds().add<VolumeBar>("Slider");
#if BUTAI_LIVE_LAYOUTS
    butai::ui::Screen::watch(__FILE__, "slider.tmx", "slider.tmx");
#endif
    butai::ui::Screen::build(std::move(layoutData));
    butai::ui::Screen::bind(volume, 1);
    //@End
  }
};
