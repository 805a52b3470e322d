// A cut-scene written as a script, with a hit stop. Escape skips it, up to the choice.

#include <butai/butai.hpp>
#include <butai/scripts/script.hpp>

#include "talk.hpp"  // Written by `butai gen` from assets/dialogue/talk.tmx.

using namespace butai;

namespace {

class Town : public Stage {
  void create() override {
    box_ = add<Talk>()->box;
    fox_ = add<Character>("fox/fox.json");
    fox_->setPosition({1400, 440});
    fox_->setScale({-1, 1});
    cutScene_ = run(meetFox());
  }

  void update(Seconds /*elapsed*/) override {
    if (input().pressed(Key::Escape)) cutScene_.skip();
  }

  Script walkTo(float x) {
    fox_->play(0, "run", {.loop = true});
    co_await fox_->run(moveTo({x, 440}, 1s));
    fox_->play(0, "idle", {.loop = true});
  }

  Script meetFox() {
    co_await walkTo(750);
    co_await fox_->play(0, "jump");
    freeze(120ms);
    camera().shake(8, 200ms);
    fox_->play(0, "idle", {.loop = true});
    co_await box_->say("狐", "いっしょに行かない？", {.waits = false});
    if (co_await box_->choose({"行く", "やめておく"}) == 0) {
      co_await allOf(walkTo(-200), box_->say("狐", "[wave]やったあ！[/wave]"));
    }
    app().change<Town>({.fade = 1s});
  }

  Ref<ui::MessageBox> box_;
  Ref<Character> fox_;
  ScriptHandle cutScene_;
};

}  // namespace

int main() {
  App app({.title = "Cut-scene"});
  app.change<Town>();
  return app.run();
}
