// Three save slots, with their times and thumbnails. The arrows move the ball, 1 to 3 save, and Enter loads the latest.
// A tap on the ball saves to the next slot. F switches to full screen, which the next run remembers.

#include <string>

#include <butai/butai.hpp>

using namespace butai;

struct Hero {
  Vec2 position{640, 200};
  int saves = 0;

  void storeFields(StoreFields& field) {
    field("position", position);
    field("saves", saves);
  }
};

class Field : public Stage {
  void create() override {
    ball_ = add<Shape>(Figure::circle(60), {.fill = Color::rgb(0xff8a3d)});
    ball_->onClick([this] { save("slot" + std::to_string(1 + (hero_.saves % 3))); });
    slots_ = add();
    load();
    if (app().saves().list("slot").empty()) save("slot1");
    showSlots();
  }

  void update(Seconds /*elapsed*/) override {
    if (input().repeated(Key::Left)) hero_.position.x -= 40;
    if (input().repeated(Key::Right)) hero_.position.x += 40;
    ball_->setPosition(hero_.position);
    if (input().pressed(Key::Digit1)) save("slot1");
    if (input().pressed(Key::Digit2)) save("slot2");
    if (input().pressed(Key::Digit3)) save("slot3");
    if (input().pressed(Key::Enter)) load();
    if (input().pressed(Key::F)) app().setFullscreen(!app().fullscreen());
  }

  void save(std::string_view name) {
    const Store slot = app().store(name);
    ++hero_.saves;
    slot.set("hero", hero_);
    slots_->setVisible(false);
    slot.setThumbnail(app().screenshot());
    if (const Result<> done = slot.commit(); !done) {
      assets().warn(done.error());
      slot.reload();
    }
    showSlots();
  }

  void load() {
    for (const Store& slot : app().saves().list("slot")) {
      if (!slot.exists() && !slot.restorePrevious()) continue;
      hero_ = slot.get<Hero>("hero");
      break;
    }
    ball_->setPosition(hero_.position);
  }

  void showSlots() {
    slots_->remove();
    slots_ = add();
    Vec2 at{240, 500};
    for (const Store& slot : app().saves().list("slot")) {
      slots_->add<Shape>(Figure::rectangle({at.x - 162, at.y - 92, 324, 184}));
      if (Image picture = slot.thumbnail(); !picture.empty()) {
        slots_->add<Sprite>(Texture(std::move(picture)))->setPosition(at);
      }
      const std::string caption = slot.name() + "  " + (slot.exists() ? slot.timeText() : "cannot be loaded");
      slots_->add<Text>(caption, {.size = 24})->setPosition(at + Vec2(0, 120));
      at.x += 400;
    }
  }

  Hero hero_;
  Ref<Shape> ball_;
  Ref<Node> slots_;
};

int main() {
  App app({.title = "Saves", .saves = {.id = "butai.example-saves"}});
  app.keepSettings();
  app.change<Field>();
  return app.run();
}
