// Markup and vertical writing: ruby, emphasis dots, colours, effects and emoji, typed out. A click hurries it on.

#include <butai/butai.hpp>

using namespace butai;

int main() {
  App app({.title = "Markup"});
  Stage& stage = app.stage();

  const std::string player = "[b]ob";  // Whatever a player types stays text.
  auto line =
      stage.add<Text>("「" + escapeMarkup(player) +
                          "、{今日|きょう}は[color=#f88]{祭|まつり}[/color]だよ。[wait=0.4][dots]ぜったい[/dots]に"
                          "{東京|とう|きょう}へ来てね[@cheer]🎉」\n[wave]Lanterns sway[/wave], [shake]drums "
                          "pound[/shake], and [size=140%][outline=3 #c40]everyone[/outline][/size] dances.",
                      {.size = 40, .width = 720, .anchor = {0, 0}, .markup = true});
  line->setPosition({60, 80});
  line->onTag([&](const TextTag& tag) {
    if (tag.name == "cheer") stage.add<Text>("わあっ", {.size = 64})->setPosition({400, 540});
  });
  line->onClick([=] { line->advance(); });
  line->typeOut(20);

  stage
      .add<Text>(
          "{吾輩|わが|はい}は猫である。名前は[dots]まだ[/dots]無い。12月3日、「Butai」という{舞台|ステージ}に立った!?",
          {.size = 40, .height = 600, .anchor = {1, 0}, .markup = true, .vertical = true})
      ->setPosition({1220, 60});
  return app.run();
}
