#pragma once

#include <memory>
#include <stdexcept>

#include "butai/sdl.hpp"

namespace butai::test {

using SdlSurface = std::unique_ptr<SDL_Surface, decltype(&SDL_DestroySurface)>;

/// One of SDL's renderers, drawing to a texture with no display. With no name, SDL_RENDER_DRIVER or SDL chooses.
class SdlCanvas {
 public:
  SdlCanvas(const char* driver, IVec2 size) {
    SDL_SetHintWithPriority(SDL_HINT_VIDEO_DRIVER, "offscreen", SDL_HINT_OVERRIDE);
    if (SDL_Init(SDL_INIT_VIDEO)) renderer = SDL_CreateRenderer(SDL_CreateWindow("", size.x, size.y, 0), driver);
    SDL_Texture* target = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_TARGET, size.x, size.y);
    if (target == nullptr || !SDL_SetRenderTarget(renderer, target)) throw std::runtime_error(SDL_GetError());
  }
  ~SdlCanvas() {
    SDL_DestroyRenderer(renderer);
    SDL_Quit();
  }
  SdlCanvas(const SdlCanvas&) = delete;
  SdlCanvas& operator=(const SdlCanvas&) = delete;

  [[nodiscard]] SdlSurface picture(const sdl::Character& character, Rgba8 background) const {
    SDL_SetRenderDrawColor(renderer, background.r, background.g, background.b, background.a);
    if (!SDL_RenderClear(renderer) || !character.draw()) throw std::runtime_error(SDL_GetError());
    return {SDL_RenderReadPixels(renderer, nullptr), SDL_DestroySurface};
  }

  SDL_Renderer* renderer = nullptr;
};

}  // namespace butai::test
