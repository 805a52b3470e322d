// Dialogue in a MessageBox. Click or press Enter to go on, A for auto, Ctrl to skip and L for the backlog.

#include <butai/butai.hpp>

#include "talk.hpp"  // Written by `butai gen` from assets/dialogue/talk.tmx.

using namespace butai;

namespace {

void meetFox(const Ref<Talk>& talk) {
  talk->box->say(
      "狐", "{今日|きょう}は[color=#f88]{祭|まつり}[/color]だよ。[wait=0.4][dots]ぜったい[/dots]に楽しいから！[@jump]");
  talk->box->say("狐", "いっしょに{行|い}かない？");
  talk->box->choose({"行く", "やめておく"}, {.cancel = 1}).onFinish([talk](const ui::Reply& reply) {
    talk->box->say("狐", reply.choice() == 0U ? "[wave]やったあ！[/wave][@jump]" : "[speed=0.3]そっか……[/speed]")
        .onFinish([talk](const ui::Reply& /*said*/) { meetFox(talk); });
  });
}

}  // namespace

int main() {
  App app({.title = "Dialogue"});
  const auto talk = app.stage().add<Talk>();
  talk->box->onTag([talk](const TextTag& tag) {
    talk->fox->character()->play(0, tag.name);
    talk->fox->character()->queue(0, "idle", {.loop = true});
  });
  meetFox(talk);
  return app.run();
}
