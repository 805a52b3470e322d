// A stage names the assets that it needs, and they load on worker threads behind a waiting screen.

#include <butai/butai.hpp>

namespace {

/// Without `setWaitingStage`, a ring of dots over a progress bar is shown.
class Waiting final : public butai::Stage {
  void create() override {
    spinner_ =
        add<butai::Shape>(butai::Figure::rectangle({-30, -30, 60, 60}, 12), {.fill = butai::Color::rgb(0xf58a32)});
    spinner_->setPosition({640, 300});
    add<butai::Shape>(butai::Figure::rectangle({440, 420, 400, 12}), {.fill = butai::Color::rgb(0x454c5c)});
    bar_ = add<butai::Shape>(butai::Figure::rectangle({0, 0, 400, 12}));
    bar_->setPosition({440, 420});
  }

  void update(butai::Seconds /*elapsed*/) override {
    spinner_->setRotation(static_cast<float>(scene().time() * 180));
    bar_->setScale({app().loading().progress(), 1});
  }

  butai::Ref<butai::Shape> spinner_;
  butai::Ref<butai::Shape> bar_;
};

class Gallery final : public butai::Stage {
  [[nodiscard]] std::vector<butai::AssetRequest> needs() const override {
    return {butai::asset<butai::Texture>("fox/fox.png"), butai::asset<butai::TexturedRig>("fox/fox.json")};
  }

  // Nothing in here waits for the disk. Save either file while this runs, and it is reloaded.
  void create() override {
    add<butai::Sprite>("fox/fox.png", {.size = butai::Vec2(560)})->setPosition({360, 380});
    const auto fox = add<butai::Character>("fox/fox.json");
    fox->setPosition({980, 540});
    fox->play(0, "idle", {.loop = true});
  }
};

}  // namespace

int main() {
  butai::App app({.title = "Loading"});
  app.setWaitingStage<Waiting>();
  app.change<Gallery>();
  return app.run();
}
