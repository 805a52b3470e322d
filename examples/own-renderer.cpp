// Draws a Spine character with `butai::rig` alone. SDL_Renderer stands for your renderer, and `butai::image` for your
// way to read and save pictures.

#include <cstdio>
#include <vector>

#include <SDL3/SDL.h>
#include <butai/core/path.hpp>
#include <butai/core/pixels.hpp>
#include <butai/image/image.hpp>
#include <butai/rig/puppet.hpp>

int main() {
  if (!SDL_Init(SDL_INIT_VIDEO)) SDL_SetHint(SDL_HINT_VIDEO_DRIVER, "offscreen");
  SDL_Renderer* renderer = SDL_CreateRenderer(SDL_CreateWindow("Fox", 480, 400, SDL_WINDOW_HIDDEN), nullptr);
  const auto rig = butai::Rig::load(butai::path::join(butai::path::programFolder(), "assets/fox/fox.json"));
  if (!rig) return std::fprintf(stderr, "%s\n", rig.error().message().c_str()), 1;

  // Once: a premultiplied texture for each page.
  std::vector<SDL_Texture*> textures;
  for (const butai::AtlasPage& page : rig->pages()) {
    auto image = butai::Image::load(page.path);
    if (!image) return std::fprintf(stderr, "%s\n", image.error().message().c_str()), 1;
    if (!page.premultiplied.value_or(butai::looksPremultiplied(image->pixels))) butai::premultiply(image->pixels);
    textures.push_back(
        SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, image->width, image->height));
    SDL_UpdateTexture(textures.back(), nullptr, image->pixels.data(), 4 * image->width);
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

  auto picture = butai::Image::filled({480, 400});
  const SDL_Surface* drawn = SDL_RenderReadPixels(renderer, nullptr);
  SDL_ConvertPixels(picture.width, picture.height, drawn->format, drawn->pixels, drawn->pitch, SDL_PIXELFORMAT_RGBA32,
                    picture.pixels.data(), 4 * picture.width);
  const char* named = SDL_getenv("BUTAI_SCREENSHOT");
  return butai::savePng(named != nullptr ? named : "own-renderer.png", picture) ? 0 : 1;
}
