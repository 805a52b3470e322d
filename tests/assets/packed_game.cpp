// A game that knows nothing of archives. It prints what it finds of its assets.

#include <cstdio>

#include <butai/butai.hpp>

int main() {
  butai::App app({.title = "Packed", .size = {40, 40}, .icon = "icon.png"});
  if (app.status()) {
    app.stage().add<butai::Character>("cards.json")->setPosition({20, 20});
    const butai::Load load = app.assets().loadInBackground({butai::asset<butai::Sound>("音/Theme.wav")});
    app.assets().finish();
    app.audio().playMusic("音/theme.wav");
    app.step(10);
    const auto music = app.assets().get<butai::Sound>("音/theme.wav");
    std::printf("%s, %s at %.2f", app.pixel({5, 20}).r == 255 ? "red" : "not red",
                music && music->streamed() ? "streamed" : "not streamed", app.mixedSamples().back());
  }
  return app.run();
}
