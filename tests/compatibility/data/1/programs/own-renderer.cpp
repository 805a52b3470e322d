// Draws a Spine character with `butai::rig` alone. SDL_Renderer stands for your renderer.

#include <cstdio>
#include <vector>

#include <SDL3/SDL.h>
#include <butai/core/path.hpp>
#include <butai/core/pixels.hpp>
#include <butai/rig/puppet.hpp>

int main() {
  if (!SDL_Init(SDL_INIT_VIDEO)) SDL_SetHint(SDL_HINT_VIDEO_DRIVER, "offscreen");
  SDL_Renderer* renderer = SDL_CreateRenderer(SDL_CreateWindow("Fox", 480, 400, SDL_WINDOW_HIDDEN), nullptr);
  const auto rig = butai::Rig::load(butai::path::join(butai::path::programFolder(), "assets/fox/fox.json"));
  if (!rig) return std::fprintf(stderr, "%s\n", rig.error().message().c_str()), 1;

  // Once: a premultiplied texture for each page.
  std::vector<SDL_Texture*> textures;
  for (const butai::AtlasPage& page : rig->pages()) {
    SDL_Surface* file = SDL_LoadPNG(page.path.c_str());
    SDL_Surface* image = SDL_ConvertSurface(file, SDL_PIXELFORMAT_RGBA32);
    if (image == nullptr) return std::fprintf(stderr, "%s: not a PNG\n", page.path.c_str()), 1;
    const std::span pixels(static_cast<butai::Rgba8*>(image->pixels), static_cast<std::size_t>(image->w) * image->h);
    if (!page.premultiplied.value_or(butai::looksPremultiplied(pixels))) butai::premultiply(pixels);
    textures.push_back(SDL_CreateTextureFromSurface(renderer, image));
    for (SDL_Surface* surface : {file, image}) SDL_DestroySurface(surface);
  }
  butai::Puppet fox(*rig);
  fox.setYDown(true);
  fox.setPosition({260, 360});
  fox.play(0, "walk", {.loop = true});

  // Each frame: update, then one draw call for each batch.
  fox.update(1.0 / 60);
  SDL_RenderClear(renderer);
  const butai::DrawList list = fox.drawList();
  const SDL_BlendMode modes[] = {
      // Normal, Additive, Multiply, Screen
      SDL_BLENDMODE_BLEND_PREMULTIPLIED, SDL_BLENDMODE_ADD_PREMULTIPLIED, SDL_BLENDMODE_MUL,
      SDL_ComposeCustomBlendMode(SDL_BLENDFACTOR_ONE, SDL_BLENDFACTOR_ONE_MINUS_SRC_COLOR, SDL_BLENDOPERATION_ADD,
                                 SDL_BLENDFACTOR_ONE, SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA, SDL_BLENDOPERATION_ADD)};
  for (const butai::DrawBatch& batch : list.batches) {
    std::vector<SDL_Vertex> vertices;
    for (std::size_t i = batch.firstVertex; i < batch.firstVertex + batch.vertexCount; ++i) {
      const butai::Color c = butai::Color::from(list.colors[i]).premultiplied();
      vertices.push_back(
          {{list.positions[i].x, list.positions[i].y}, {c.r, c.g, c.b, c.a}, {list.uvs[i].x, list.uvs[i].y}});
    }
    const auto indices = list.indices.subspan(batch.firstIndex, batch.indexCount);
    SDL_SetTextureBlendMode(textures[batch.page], modes[static_cast<int>(batch.blend)]);
    SDL_RenderGeometry(renderer, textures[batch.page], vertices.data(), static_cast<int>(vertices.size()),
                       std::vector<int>(indices.begin(), indices.end()).data(), static_cast<int>(indices.size()));
  }

  const char* named = SDL_getenv("BUTAI_SCREENSHOT");
  return SDL_SavePNG(SDL_RenderReadPixels(renderer, nullptr), named != nullptr ? named : "own-renderer.png") ? 0 : 1;
}
