// Moving sprite nodes, against SDL's own renderer given the same sprites. Butai is timed until its vertex buffers
// are full. SDL is timed only until its commands are queued, since it cannot submit without rasterising.

#include <algorithm>
#include <memory>
#include <random>

#include <SDL3/SDL_render.h>
#include <fmt/format.h>

#include "butai/butai.hpp"
#include "rows.hpp"

namespace butai::bench {
namespace {

constexpr std::size_t kSprites = 100'000;
constexpr std::size_t kTextures = 4;
constexpr int kSpriteSide = 8;
constexpr IVec2 kField{1280, 720};
constexpr int kSpriteFrames = 40;

struct Mover {
  void step() {
    position += velocity / 60.0F;
    angle += velocity.x / 60;
    for (int axis = 0; axis < 2; ++axis) {
      if (position[axis] < 0 || position[axis] > static_cast<float>(kField[axis])) velocity[axis] = -velocity[axis];
    }
  }

  Vec2 position;
  Vec2 velocity;
  float angle = 0;
};

std::vector<Mover> scatteredMovers() {
  std::mt19937 random(1);
  const auto pair = [&] {
    return Vec2{std::generate_canonical<float, 24>(random), std::generate_canonical<float, 24>(random)};
  };
  std::vector<Mover> movers(kSprites);
  for (Mover& mover : movers) mover = {pair() * Vec2(kField), (pair() - 0.5F) * 200.0F};
  return movers;
}

/// Sprites of one texture are neighbours, which is what SDL needs in order to batch them.
std::size_t textureOf(std::size_t sprite) { return sprite * kTextures / kSprites; }

/// SDL's OpenGL renderer. Between its calls, the context that was current before is so again.
class SdlSprites {
 public:
  explicit SdlSprites(const Image& picture) {
    for (SDL_Texture*& texture : textures_) {
      texture = SDL_CreateTexture(renderer_.get(), SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, kSpriteSide,
                                  kSpriteSide);
      SDL_UpdateTexture(texture, nullptr, picture.pixels.data(), kSpriteSide * 4);
    }
    constexpr SDL_Rect kOnePixel{0, 0, 1, 1};
    SDL_SetRenderClipRect(renderer_.get(), &kOnePixel);  // Shortens the untimed part.
    restoreContext();
  }
  ~SdlSprites() {
    renderer_.reset();
    window_.reset();
    restoreContext();
  }
  SdlSprites(const SdlSprites&) = delete;
  SdlSprites& operator=(const SdlSprites&) = delete;

  [[nodiscard]] bool works() const { return textures_.back() != nullptr; }

  double timeFrame(bool turning) {
    const double time = millisecondsOf([&] {
      for (std::size_t i = 0; i < kSprites; ++i) {
        Mover& mover = movers_[i];
        mover.step();
        const SDL_FRect area{mover.position.x - (kSpriteSide / 2.0F), mover.position.y - (kSpriteSide / 2.0F),
                             kSpriteSide, kSpriteSide};
        SDL_Texture* texture = textures_[textureOf(i)];
        if (turning) {
          SDL_RenderTextureRotated(renderer_.get(), texture, nullptr, &area, mover.angle, nullptr, SDL_FLIP_NONE);
        } else {
          SDL_RenderTexture(renderer_.get(), texture, nullptr, &area);
        }
      }
    });
    SDL_RenderPresent(renderer_.get());
    restoreContext();
    return time;
  }

 private:
  void restoreContext() const { SDL_GL_MakeCurrent(otherWindow_, otherContext_); }

  SDL_Window* otherWindow_ = SDL_GL_GetCurrentWindow();
  SDL_GLContext otherContext_ = SDL_GL_GetCurrentContext();
  std::unique_ptr<SDL_Window, void (*)(SDL_Window*)> window_{
      SDL_CreateWindow("", kField.x, kField.y, SDL_WINDOW_HIDDEN | SDL_WINDOW_OPENGL), SDL_DestroyWindow};
  std::unique_ptr<SDL_Renderer, void (*)(SDL_Renderer*)> renderer_{SDL_CreateRenderer(window_.get(), "opengl"),
                                                                   SDL_DestroyRenderer};
  std::array<SDL_Texture*, kTextures> textures_{};
  std::vector<Mover> movers_ = scatteredMovers();
};

}  // namespace

Result<> spriteRows() {
  App app({.size = kField, .output = Output::Offscreen});
  if (Result<> status = app.status(); !status) return status;
  app.renderer().setRasterizing(false);
  const Image picture = Image::filled(IVec2(kSpriteSide), {255, 128, 0, 200});
  SdlSprites sdl(picture);
  if (!sdl.works()) return failure({.code = ErrorCode::DeviceFailed, .cause = SDL_GetError()});

  std::array<Asset<Texture>, kTextures> textures;
  for (Asset<Texture>& texture : textures) texture = Texture(picture);
  std::vector<Ref<Sprite>> sprites(kSprites);
  for (std::size_t i = 0; i < kSprites; ++i) sprites[i] = app.stage().add<Sprite>(textures[textureOf(i)]);
  bool turning = false;
  app.stage().onUpdate([&, movers = scatteredMovers()](Seconds /*elapsed*/) mutable {
    for (std::size_t i = 0; i < kSprites; ++i) {
      movers[i].step();
      sprites[i]->setPosition(movers[i].position);
      if (turning) sprites[i]->setRotation(movers[i].angle);
    }
  });

  for (const bool turns : {false, true}) {
    turning = turns;
    std::vector<double> ours;
    std::vector<double> theirs;
    std::uint64_t steadyAllocations = 0;
    for (int frame = 0; frame < kSpriteFrames; ++frame) {
      const std::uint64_t before = allocationCount();
      const double time = millisecondsOf([&] { app.step(); });
      if (frame >= kSpriteFrames / 2) steadyAllocations += allocationCount() - before;
      ours.push_back(time);
      theirs.push_back(sdl.timeFrame(turning));
    }
    const auto median = [](std::vector<double>& times) {
      std::ranges::sort(times);
      return times[times.size() / 2];
    };
    fmt::print(R"({{"name":"{}","sprites":{},"textures":{},"draw_calls":{},"steady_allocations":{},)"
               R"("ms":{:.2f},"sdl_ms":{:.2f},"ratio":{:.2f}}}{})",
               turning ? "sprites_turning" : "sprites_moving", kSprites, kTextures, app.stats().drawing.drawCalls,
               steadyAllocations, median(ours), median(theirs), median(ours) / median(theirs), '\n');
  }
  return {};
}

}  // namespace butai::bench
