// Post-processing on characters and on the screen, an image in a slot, and a crossfade and a wipe between stages.

#include <cmath>

#include <butai/butai.hpp>

using namespace butai;

namespace {

/// A rule image, which a game would load from a file: a swirl from the middle outward.
Texture swirl() {
  Image image = Image::filled({320, 180});
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      const double away = std::hypot(x - 160, y - 90), angle = std::atan2(y - 90, x - 160);
      const auto grey = static_cast<std::uint8_t>(away * (1.2 + (0.18 * std::sin((5 * angle) + (away / 12)))));
      image.at(x, y) = {grey, grey, grey, 255};
    }
  }
  return Texture(image);
}

class Gallery : public Stage {
 public:
  explicit Gallery(bool arctic) : arctic_(arctic) {}

 private:
  Ref<Character> addFox(float x) {
    auto fox = add<Character>("fox/fox.json");
    fox->setPosition({x, 560});
    fox->setSkin(arctic_ ? "arctic" : "red");
    fox->play(0, "walk", {.loop = true});
    fox->onClick([fox] { fox->run(flash(300ms)); });
    return fox;
  }

  void create() override {
    addFox(220)->setEffect(Blur{5});
    addFox(500)->setEffect(Bloom{});
    auto bearer = addFox(780);
    bearer->setSlotImage("head", SheetRegion{"fox/fox.atlas", arctic_ ? "red/head" : "arctic/head"});
    bearer->inSlot("held", {.upright = true})->add<Sprite>("demo/lantern.png", {.anchor = {0.5F, 0}})->setScale(0.4F);
    addFox(1060)->setEffect({ColorGrade{.saturation = 0}, Blur{1}});
  }

  void update(Seconds /*elapsed*/) override {
    if (input().pressed(Key::Space)) app().change<Gallery>({.crossfade = 1s}, !arctic_);
    if (input().pressed(Key::Enter)) app().change<Gallery>({.crossfade = 1s, .rule = swirl()}, !arctic_);
  }

  bool arctic_;
};

}  // namespace

int main() {
  App app({.title = "Click: flash; Space: crossfade; Enter: wipe", .background = Color::rgb(0x34466b)});
  app.setEffect(Vignette{});
  app.change<Gallery>({}, false);
  return app.run();
}
