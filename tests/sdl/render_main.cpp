// sdl-render SCENARIO -o PICTURE

#include <cstdio>

#include "canvas.hpp"
#include "common/scenario.hpp"

int main(int argc, char** argv) try {
  using namespace butai;
  if (argc != 4) throw std::runtime_error("usage: sdl-render SCENARIO -o PICTURE");
  const auto checked = [](auto result) {
    if (!result) throw std::runtime_error(result.error().message());
    return std::move(*result);
  };
  tool::PlayedScenario played = checked(tool::playScenario(argv[1]));
  const tool::ScenarioCamera camera = played.camera.value();
  const test::SdlCanvas canvas(nullptr, camera.size);

  sdl::Character character(checked(sdl::TexturedRig::withPages(canvas.renderer, played.puppet.rig())));
  static_cast<Puppet&>(character) = std::move(played.puppet);
  const Vec2 offset = (character.position() - camera.center) / camera.unitsPerPixel;
  character.setYDown(true);
  character.setScale(character.scale() / camera.unitsPerPixel);
  character.teleport((Vec2(camera.size) / 2.0F) + Vec2(offset.x, -offset.y));
  character.setPhysicsMode(PhysicsMode::Hold);
  character.pose();
  if (!SDL_SavePNG(canvas.picture(character, camera.background.bytes()).get(), argv[3])) {
    throw std::runtime_error(SDL_GetError());
  }
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
