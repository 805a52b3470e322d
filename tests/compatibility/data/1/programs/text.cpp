// Text in the system's fonts: Japanese and English, wrapped, aligned, outlined and typed out.

#include <butai/butai.hpp>

using namespace butai;

int main() {
  App app({.title = "Text"});
  Stage& stage = app.stage();

  auto title = stage.add<Text>(
      "舞台 Butai", {.size = 110, .color = Color::rgb(0xffd166), .outline = {Color::rgb(0x8a3b12), 7}, .bold = true});
  title->setPosition({640, 110});

  float x = 80;
  for (const Align align : {Align::Left, Align::Center, Align::Justify}) {
    const char* words =
        "Lines wrap to fit their box, by words in English. 日本語は、句読点や「かっこ」の禁則を守って折り返します。";
    stage.add<Text>(words, {.size = 22, .width = 340, .align = align, .anchor = {0, 0}})->setPosition({x, 250});
    x += 390;
  }

  auto window = stage.add<Shape>(Figure::rectangle({0, 0, 1120, 190}, 16),
                                 {.fill = Color::rgb(0x14305a), .stroke = Color{}, .strokeWidth = 3});
  window->setPosition({80, 470});
  auto speech = window->add<Text>(
      "きつね「さあ、幕が上がるよ。フォントの準備も、文字の先読みもいらないんだ……ほんとうだってば！」",
      {.size = 36, .width = 1040, .anchor = {0, 0}, .lineSpacing = 1.3F});
  speech->setPosition({40, 40});
  speech->run(repeatForever(
      sequence(tween(0, speech->length(), 2s, [=](int count) { speech->setRevealed(count); }), wait(2s))));
  return app.run();
}
