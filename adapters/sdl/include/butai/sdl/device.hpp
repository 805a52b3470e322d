#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include <SDL3/SDL.h>

#include "butai/adapter/device.hpp"
#include "butai/core/limits.hpp"

#if !SDL_VERSION_ATLEAST(3, 4, 0)
#error "Butai needs SDL 3.4 or later, which reads PNG files"
#endif

namespace butai::sdl {

/// Reads an image, and closes the stream if told to. SDL_image's `IMG_Load_IO` is one.
using ImageLoader = SDL_Surface*(SDLCALL*)(SDL_IOStream* stream, bool close);

/// Owns a texture. It may outlive its renderer, which frees them all.
class OwnedTexture {
 public:
  /// Takes over a texture that is not null.
  explicit OwnedTexture(SDL_Texture* texture) : slot_(std::make_shared<SDL_Texture*>(texture)) {
    SDL_SetPointerPropertyWithCleanup(
        SDL_GetTextureProperties(texture), "butai.owner", new Slot(slot_),
        [](void* /*context*/, void* owner) { **std::unique_ptr<Slot>(static_cast<Slot*>(owner)) = nullptr; }, nullptr);
  }
  OwnedTexture(OwnedTexture&& other) noexcept = default;
  OwnedTexture& operator=(OwnedTexture&& other) noexcept {
    std::swap(slot_, other.slot_);
    return *this;
  }
  ~OwnedTexture() {
    if (get() != nullptr) SDL_DestroyTexture(get());
  }

  /// Null once the renderer is gone.
  [[nodiscard]] SDL_Texture* get() const { return slot_ ? *slot_ : nullptr; }

 private:
  using Slot = std::shared_ptr<SDL_Texture*>;
  Slot slot_;
};

/// An SDL_Renderer as an adapter::RenderDevice.
class Device {
 public:
  /// What `SDL_RenderGeometry` takes.
  using Vertex = SDL_Vertex;

  /// A page on the renderer.
  struct Texture {
    OwnedTexture premultiplied;
    /// Only for the software renderer, whose triangles have no premultiplied blend modes.
    std::optional<OwnedTexture> straight;
  };

  class Painter;

  /// By default pages are the files that SDL itself reads: PNG and BMP.
  Device(SDL_Renderer* renderer, ImageLoader loader = SDL_LoadSurface_IO) : renderer_(renderer), loader_(loader) {}

  /// Reads an image file through the loader, with its values as stored.
  [[nodiscard]] Result<adapter::Pixels> decode(ByteView file) const {
    using Surface = std::unique_ptr<SDL_Surface, decltype(&SDL_DestroySurface)>;
    if (file.empty()) return failure({ErrorCode::Malformed, {}, {}, "the file is empty", {}});
    const Surface stored(loader_(SDL_IOFromConstMem(file.data(), file.size()), true), SDL_DestroySurface);
    if (!stored) return refusal(ErrorCode::Malformed, "not an image that SDL can read: ");
    if (std::cmp_greater(stored->w, limits::kImageSide) || std::cmp_greater(stored->h, limits::kImageSide)) {
      const std::string cause = "larger than the limit of " + std::to_string(limits::kImageSide) + " pixels a side";
      return failure({ErrorCode::LimitExceeded, {}, {}, cause, {}});
    }
    const Surface image(SDL_ConvertSurface(stored.get(), SDL_PIXELFORMAT_RGBA32), SDL_DestroySurface);
    if (!image) return refusal(ErrorCode::Unsupported, "SDL cannot convert it: ");
    adapter::Pixels pixels{{image->w, image->h}, {}};
    pixels.values.reserve(static_cast<std::size_t>(image->w) * static_cast<std::size_t>(image->h));
    for (std::ptrdiff_t y = 0; y < image->h; ++y) {
      const auto* row =
          reinterpret_cast<const Rgba8*>(static_cast<const std::byte*>(image->pixels) + (y * image->pitch));
      pixels.values.insert(pixels.values.end(), row, row + image->w);
    }
    return pixels;
  }

  /// Makes a static texture.
  [[nodiscard]] Result<Texture> upload(const adapter::Pixels& pixels, const Sampling& sampling) const {
    Result<OwnedTexture> premultiplied = makeTexture(pixels, sampling);
    if (!premultiplied) return failure(premultiplied.error());
    Texture texture{std::move(*premultiplied), std::nullopt};
    if (std::string_view(SDL_GetRendererName(renderer_)) != SDL_SOFTWARE_RENDERER) return texture;

    adapter::Pixels divided = pixels;
    for (Rgba8& pixel : divided.values) {
      const auto whole = [a = pixel.a](int c) {
        return static_cast<std::uint8_t>(a == 0 ? 0 : std::clamp(((c * 255) + (a / 2)) / a, 0, 255));
      };
      pixel = {whole(pixel.r), whole(pixel.g), whole(pixel.b), pixel.a};
    }
    Result<OwnedTexture> straight = makeTexture(divided, sampling);
    if (!straight) return failure(straight.error());
    texture.straight = std::move(*straight);
    return texture;
  }

 private:
  [[nodiscard]] Result<OwnedTexture> makeTexture(const adapter::Pixels& pixels, const Sampling& sampling) const {
    SDL_Texture* made =
        SDL_CreateTexture(renderer_, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, pixels.size.x, pixels.size.y);
    if (made == nullptr) return refusal(ErrorCode::DeviceFailed, "SDL cannot make a texture of it: ");
    OwnedTexture texture(made);
    const bool smooth = sampling.minify == Filter::Linear || sampling.magnify == Filter::Linear;
    if (!SDL_UpdateTexture(made, nullptr, pixels.values.data(), pixels.size.x * static_cast<int>(sizeof(Rgba8))) ||
        !SDL_SetTextureScaleMode(made, smooth ? SDL_SCALEMODE_LINEAR : SDL_SCALEMODE_NEAREST)) {
      return refusal(ErrorCode::DeviceFailed, "SDL cannot fill its texture: ");
    }
    return texture;
  }

  static tl::unexpected<Error> refusal(ErrorCode code, const std::string& cause) {
    return failure({code, {}, {}, cause + SDL_GetError(), {}});
  }

  SDL_Renderer* renderer_;
  ImageLoader loader_;
};

/// Draws with SDL_RenderGeometryRaw. Blend modes belong to textures, so the renderer's state is never touched.
class Device::Painter {
 public:
  /// Draws on the device's renderer.
  explicit Painter(const Device& device) : renderer_(device.renderer_) {}

  /// A vertex in SDL's form.
  [[nodiscard]] static Vertex vertex(const Texture& texture, adapter::Pass pass, Vec2 position, Vec2 uv, Rgba8 color) {
    const Color tint = isStraight(texture, pass) ? Color::from(color) : Color::from(color).premultiplied();
    return {{position.x, position.y}, {tint.r, tint.g, tint.b, tint.a}, {uv.x, uv.y}};
  }

  /// One draw call. False if SDL refused, or the renderer is gone.
  [[nodiscard]] bool draw(const Texture& texture, adapter::Pass pass, std::span<const Vertex> vertices,
                          std::span<const std::uint16_t> indices) const {
    SDL_Texture* page = isStraight(texture, pass) ? texture.straight->get() : texture.premultiplied.get();
    if (page == nullptr) return false;
    const SDL_BlendMode straightMode = pass == adapter::Pass() ? SDL_BLENDMODE_BLEND : SDL_BLENDMODE_ADD;
    if (!SDL_SetTextureBlendMode(page, isStraight(texture, pass) ? straightMode : blendMode(pass))) return false;
    constexpr int kStride = sizeof(Vertex);
    const Vertex& first = vertices.front();
    return SDL_RenderGeometryRaw(renderer_, page, &first.position.x, kStride, &first.color, kStride, &first.tex_coord.x,
                                 kStride, static_cast<int>(vertices.size()), indices.data(),
                                 static_cast<int>(indices.size()), sizeof(std::uint16_t));
  }

 private:
  static bool isStraight(const Texture& texture, adapter::Pass pass) {
    return texture.straight && pass.blend != Blend::Multiply;
  }

  static SDL_BlendMode blendMode(adapter::Pass pass) {
    const auto custom = [](SDL_BlendFactor source, SDL_BlendFactor target, bool covers) {
      return SDL_ComposeCustomBlendMode(
          source, target, SDL_BLENDOPERATION_ADD, covers ? SDL_BLENDFACTOR_ONE : SDL_BLENDFACTOR_ZERO,
          covers ? SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA : SDL_BLENDFACTOR_ONE, SDL_BLENDOPERATION_ADD);
    };
    if (pass.blend == Blend::Screen)
      return custom(SDL_BLENDFACTOR_ONE, SDL_BLENDFACTOR_ONE_MINUS_SRC_COLOR, !pass.term);
    if (pass.blend == Blend::Multiply) {
      return pass.term ? custom(SDL_BLENDFACTOR_ZERO, SDL_BLENDFACTOR_ONE_MINUS_SRC_COLOR, false) : SDL_BLENDMODE_MUL;
    }
    return pass.term || pass.blend == Blend::Additive ? SDL_BLENDMODE_ADD_PREMULTIPLIED
                                                      : SDL_BLENDMODE_BLEND_PREMULTIPLIED;
  }

  SDL_Renderer* renderer_;
};

}  // namespace butai::sdl
