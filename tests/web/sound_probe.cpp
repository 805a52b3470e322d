// For sound.test.ts. A steady tone plays on the left. An effect plays on the right: at the start, and at Space.

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <numbers>
#include <string>
#include <vector>

#include <butai/butai.hpp>

namespace {

using namespace butai;

/// Each tone.* holds 0.25 s of 480 Hz. Prints how far it is from that, when it is streamed from the middle.
void reportDecoding(const std::string& name) {
  constexpr int kFirst = 6025;
  const Sound sound = Sound::load("/sounds/" + name, {.stream = true}).value();
  Mixer mixer;
  mixer.play(sound, {.time = kFirst / 48'000.0});
  std::vector<float> samples(8000);
  mixer.render(samples);
  double gap = 0;
  for (std::size_t frame = 0; 2 * frame < samples.size(); ++frame) {
    const double turns = static_cast<double>(kFirst + frame) / 100;
    gap = std::max(gap, std::abs(samples[2 * frame] - (0.5 * std::sin(2 * std::numbers::pi * turns))));
  }
  std::printf("%s %d %f\n", name.c_str(), static_cast<int>(sound.frames()), gap);
}

}  // namespace

// NOLINTNEXTLINE(bugprone-exception-escape): the page reports it.
int main() {
  App app({.size = {32, 32}});
  for (const char* name : {"tone.flac", "tone.mp3", "tone.ogg", "tone.opus", "tone.wav"}) reportDecoding(name);

  const Sound effect = Sound::fromSamples(std::vector<float>(4800, 0.25F), 1, 48'000).value();
  app.mixer().playMusic(Sound::load("/sounds/tone.flac", {.stream = true}).value()).setPan(-1);
  const Voice first = app.mixer().play(effect, {.pan = 1});
  app.stage().onUpdate([&, isOver = false](Seconds /*elapsed*/) mutable {
    if (!isOver && !first.playing()) std::puts("the first effect is over");
    isOver = !first.playing();
    if (!app.input().pressed(Key::Space)) return;
    app.mixer().play(effect, {.pan = 1});
    // Too little to hear, but the queued music must be replaced.
    app.mixer().setVolume(app.mixer().volume() * 0.999999F);
    std::puts("effect");
  });
  return app.run();
}
