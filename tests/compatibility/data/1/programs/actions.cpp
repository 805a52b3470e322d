// Actions are values: build one from others, and have any node run it.

#include <butai/butai.hpp>

using namespace butai;

int main() {
  App app({.title = "Actions"});
  Stage& stage = app.stage();

  // One move, with four curves.
  float y = 100;
  for (const auto& [name, curve] : {std::pair{"Linear", Ease::Linear},
                                    {"InOutCubic", Ease::InOutCubic},
                                    {"OutBack", Ease::OutBack},
                                    {"OutBounce", Ease::OutBounce}}) {
    stage.add<Text>(name, {.anchor = {0, 0.5F}})->setPosition({100, y});
    auto ball = stage.add<Shape>(Figure::circle(24), {.fill = Color::rgb(0x4fc3f7)});
    ball->setPosition({340, y});
    ball->run(repeatForever(ease(sequence(moveBy({720, 0}, 2s), wait(300ms), moveBy({-720, 0}, 2s)), curve)));
    y += 80;
  }

  // A curve that comes back to 0 makes a hop.
  const Action hop = parallel(ease(moveBy({0, -140}, 1s), [](double t) { return 4 * t * (1 - t); }), rotateBy(180, 1s));
  auto box = stage.add<Shape>(Figure::rectangle({-40, -40, 80, 80}, 12));
  box->setPosition({340, 620});
  box->run(repeatForever(sequence(parallel(repeat(hop, 2), moveBy({480, 0}, 2s), tintTo(Color::rgb(0xff8a3d), 1s)),
                                  blink(1s, {.times = 3}),
                                  parallel(moveTo({340, 620}, 1s), rotateBy({0, 360, 0}, 1s), tintTo({}, 1s)))));

  auto score = stage.add<Text>("0", {.size = 64, .anchor = {1, 0.5F}});
  score->setPosition({1180, 620});
  score->run(ease(tween(0, 9999, 4s, [=](int value) { score->setText(std::to_string(value)); }), Ease::OutExpo));
  return app.run();
}
