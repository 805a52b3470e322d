// Music that loops after its introduction, and an effect that follows a ball. Up and Down set the music's volume,
// and a tap on its label lowers it.

#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

#include <butai/butai.hpp>

using namespace butai;

constexpr int kRate = 32'000;
constexpr int kNoteFrames = kRate / 4;

/// A game would name a file here, as "theme.ogg". Notes are in semitones from A.
Sound tune(const std::vector<int>& notes) {
  std::vector<float> samples;
  for (const int note : notes) {
    for (int i = 0; i < kNoteFrames; ++i) {
      const double loudness = std::min(i / 100.0, 1.0) * (1 - (1.0 * i / kNoteFrames));
      const double turns = 440 * std::exp2(note / 12.0) * i / kRate;
      samples.push_back(static_cast<float>(0.25 * loudness * std::sin(2 * std::numbers::pi * turns)));
    }
  }
  return *Sound::fromSamples(samples, 1, kRate);  // It fails only for samples or a rate that are invalid.
}

int main() {
  App app({.title = "Sound"});
  Stage& stage = app.stage();

  stage.audio().playMusic(tune({-12, -12, 0, 3, 7, 10, 7, 5, 3, -2}), {.loopPoints = {{.start = 2 * kNoteFrames}}});

  auto ball = stage.add<Shape>(Figure::circle(40), {.fill = Color::rgb(0xff8a3d)});
  ball->setPosition({640, 420});
  ball->run(repeatForever(sequence(moveTo({40, 420}, 1s), playSound("fox/footstep.wav", {.pan = -1}),
                                   moveTo({1240, 420}, 1s), playSound("fox/footstep.wav", {.pan = 1, .pitch = 1.5F}))));

  auto label = stage.add<Text>("", {.size = 40});
  label->setPosition({640, 200});
  int volume = 10;
  label->onClick([&] { volume = volume > 0 ? volume - 1 : 10; });
  stage.onUpdate([&](Seconds) {
    if (app.input().pressed(Key::Up)) volume = std::min(volume + 1, 10);
    if (app.input().pressed(Key::Down)) volume = std::max(volume - 1, 0);
    app.mixer().setVolume(Bus::Music, static_cast<float>(volume) / 10);
    label->setText("Music " + std::to_string(volume) + " ↑↓");
  });
  return app.run();
}
