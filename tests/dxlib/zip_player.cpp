// Plays the zip's sample on the stand-in, from the sample's folder, and prints what it drew and with which kernels.

#include <cstdio>
#include <exception>

#include "butai/core/files.hpp"
#include "butai/rig/crowd.hpp"
#include "recording.hpp"

int main() try {
  using stand_in::dx;
  for (const char* file : {"data/fox.json", "data/fox.atlas"}) {
    dx.archive[file] = butai::asText(butai::diskFiles().read(file).value());
  }
  dx.archive["data/fox.png"] = stand_in::imageFile({1, 1}, {{255, 128, 0, 255}});
  constexpr butai::IVec2 kChest = {330, 340};
  int frame = 0;
  dx.nextFrame = [&] {
    if (frame > 0) {
      std::printf("%s ", stand_in::pixel(kChest, {}) == butai::Rgba8{255, 128, 0, 255} ? "fox" : "nothing");
    }
    dx.key = frame == 1 ? KEY_INPUT_F : 0;
    return ++frame <= 3;
  };
  const int status = WinMain(nullptr, nullptr, nullptr, 0);
  std::printf("on %s", std::string(butai::simdTarget()).c_str());
  return status;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
