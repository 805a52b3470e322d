#include "app/waiting_stage.hpp"

#include <algorithm>

#include "butai/app/app.hpp"
#include "butai/scene/shape.hpp"

namespace butai {
namespace {

class DefaultWaitingStage final : public Stage {
  static constexpr int kDots = 10;
  static constexpr Rect kBar{-120, 60, 240, 6};

  void create() override {
    panel_ = add();
    panel_->add<Shape>(Figure::rectangle({-150, -70, 300, 165}, 16), {.fill = Color::rgb(0x20242c)});
    for (int i = 0; i < kDots; ++i) {
      const Ref<Shape> dot = panel_->add<Shape>(Figure::circle(5, {0, -30}));
      dot->setRotation(360.0F * static_cast<float>(i) / kDots);
      dots_.push_back(dot);
    }
    panel_->add<Shape>(Figure::rectangle(kBar), {.fill = Color{}.withAlpha(0.2F)});
    bar_ = panel_->add<Shape>(Figure::rectangle({0, kBar.y, kBar.width, kBar.height}));
    bar_->setPosition({kBar.x, 0});
  }

  void update(Seconds /*elapsed*/) override {
    panel_->setPosition(screenSize() / 2.0F);
    panel_->setScale(std::min(screenSize().x, screenSize().y) / 720);
    bar_->setScale({app().loading().progress(), 1});
    double phase = scene().time() + 1;
    for (const Ref<Shape>& dot : dots_) {
      dot->setOpacity(1 - (0.85F * static_cast<float>(std::fmod(phase, 1))));
      phase -= 1.0 / kDots;
    }
  }

  Ref<Node> panel_;
  Ref<Shape> bar_;
  std::vector<Ref<Shape>> dots_;
};

}  // namespace

std::unique_ptr<Stage> makeDefaultWaitingStage() { return std::make_unique<DefaultWaitingStage>(); }

}  // namespace butai
