/* Draws a Spine character from C, through butai/rig.h. SDL stands for your renderer and your way to read pictures. */

#include <SDL3/SDL.h>
#include <butai/rig.h>
#include <stdio.h>
#include <stdlib.h>

static int32_t checked(int32_t result) {
  if (result >= 0) return result;
  fprintf(stderr, "%s\n", butai_last_error());
  exit(1);
}

/* A premultiplied texture for one page of the atlas. */
static SDL_Texture* loadPage(SDL_Renderer* renderer, ButaiRig rig, int32_t page) {
  SDL_Surface* file = SDL_LoadPNG(butai_rig_text(rig, BUTAI_TEXT_PAGE_PATH, page));
  SDL_Surface* image = file ? SDL_ConvertSurface(file, SDL_PIXELFORMAT_RGBA32) : NULL;
  if (!image) {
    fprintf(stderr, "%s\n", SDL_GetError());
    exit(1);
  }
  const double stated = butai_rig_info(rig, BUTAI_INFO_PAGE_PREMULTIPLIED, page);
  if (stated == 0 || (stated < 0 && butai_examine_alpha(image->pixels, image->w, image->h) == BUTAI_ALPHA_STRAIGHT))
    butai_premultiply(image->pixels, image->w, image->h);
  SDL_Texture* texture = SDL_CreateTextureFromSurface(renderer, image);
  SDL_DestroySurface(image);
  SDL_DestroySurface(file);
  return texture;
}

/* One draw call for each batch. */
static void draw(SDL_Renderer* renderer, SDL_Texture** pages, ButaiPuppet puppet) {
  static SDL_FColor colors[65535];
  const SDL_BlendMode modes[] = {
      /* By ButaiBlend. */
      SDL_BLENDMODE_BLEND_PREMULTIPLIED, SDL_BLENDMODE_ADD_PREMULTIPLIED, SDL_BLENDMODE_MUL,
      SDL_ComposeCustomBlendMode(SDL_BLENDFACTOR_ONE, SDL_BLENDFACTOR_ONE_MINUS_SRC_COLOR, SDL_BLENDOPERATION_ADD,
                                 SDL_BLENDFACTOR_ONE, SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA, SDL_BLENDOPERATION_ADD)};
  ButaiDrawList list = {.size = sizeof list};
  checked(butai_puppet_draw_list(puppet, &list));
  for (const ButaiBatch* batch = list.batches; batch < list.batches + list.batch_count; ++batch) {
    const int32_t first = batch->first_vertex;
    for (int32_t i = 0; i < batch->vertex_count; ++i) {
      const uint8_t* rgba = list.colors + 4 * (first + i);
      const float alpha = (float)rgba[3] / 255, scale = alpha / 255;
      colors[i] = (SDL_FColor){(float)rgba[0] * scale, (float)rgba[1] * scale, (float)rgba[2] * scale, alpha};
    }
    SDL_SetTextureBlendMode(pages[batch->page], modes[batch->blend]);
    SDL_RenderGeometryRaw(renderer, pages[batch->page], list.positions + 2 * first, 2 * sizeof(float), colors,
                          sizeof *colors, list.uvs + 2 * first, 2 * sizeof(float), batch->vertex_count,
                          list.indices + batch->first_index, batch->index_count, sizeof *list.indices);
  }
}

int main(void) {
  if (!SDL_Init(SDL_INIT_VIDEO)) SDL_SetHint(SDL_HINT_VIDEO_DRIVER, "offscreen");
  SDL_Renderer* renderer = SDL_CreateRenderer(SDL_CreateWindow("Fox", 480, 400, SDL_WINDOW_HIDDEN), NULL);
  char* path = NULL;
  SDL_asprintf(&path, "%sassets/fox/fox.json", SDL_GetBasePath());
  const ButaiRig rig = checked(butai_rig_load_from_disk(path, NULL, 1, 0));
  SDL_Texture* pages[] = {loadPage(renderer, rig, 0)}; /* The fox has one. */

  const ButaiPuppet fox = checked(butai_puppet_create(rig));
  butai_puppet_set(fox, BUTAI_PUPPET_Y_DOWN, 1);
  butai_puppet_teleport(fox, 260, 360);
  checked(butai_puppet_play(fox, 0, butai_rig_find(rig, BUTAI_ANIMATIONS, "walk"), 1, NULL));

  /* Each frame. */
  butai_puppet_update(fox, 1.0 / 60);
  SDL_RenderClear(renderer);
  draw(renderer, pages, fox);

  butai_destroy(fox);
  butai_destroy(rig);
  const char* named = SDL_getenv("BUTAI_SCREENSHOT");
  return SDL_SavePNG(SDL_RenderReadPixels(renderer, NULL), named ? named : "from-c.png") ? 0 : 1;
}
