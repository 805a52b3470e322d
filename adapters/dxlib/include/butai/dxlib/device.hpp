#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <utility>

#include "butai/adapter/device.hpp"
#include "butai/core/limits.hpp"
#include "butai/dxlib/scoped.hpp"

#ifndef DX_BLENDMODE_CUSTOM
#error "Butai needs DxLib 3.23f or later, for SetDrawCustomBlendMode"
#endif

namespace butai::dxlib {

/// DxLib as an adapter::RenderDevice.
class Device {
 public:
  /// What `DrawPolygonIndexed2D` takes.
  using Vertex = DxLib::VERTEX2D;

  /// A graph handle and how to read it.
  struct Texture {
    detail::Graph graph;
    int drawMode;
    Vec2 uvScale;  ///< Below 1 where the card made the texture larger than the image.

    [[nodiscard]] bool isLost() const { return !graph; }
  };

  class Painter;

  /// Reads any image file that DxLib can, with its values as stored.
  [[nodiscard]] static Result<adapter::Pixels> decode(ByteView file) {
    if (DxLib::DxLib_IsInit() == FALSE) return refusal(ErrorCode::DeviceFailed, "call DxLib_Init before loading");
    const detail::AsyncLoading waits(FALSE);
    const Setting<DxLib::GetUsePremulAlphaConvertLoad, DxLib::SetUsePremulAlphaConvertLoad> asStored(FALSE);
    const SoftImage image(
        file.empty() ? -1 : DxLib::LoadARGB8ColorSoftImageToMem(file.data(), static_cast<int>(file.size())));
    adapter::Pixels pixels;
    if (!image || DxLib::GetSoftImageSize(image.get(), &pixels.size.x, &pixels.size.y) != 0) {
      return refusal(ErrorCode::Malformed, "not an image that DxLib can read");
    }
    if (std::cmp_greater(pixels.size.x, limits::kImageSide) || std::cmp_greater(pixels.size.y, limits::kImageSide)) {
      return refusal(ErrorCode::LimitExceeded,
                     "larger than the limit of " + std::to_string(limits::kImageSide) + " pixels a side");
    }
    pixels.values.reserve(static_cast<std::size_t>(pixels.size.x) * static_cast<std::size_t>(pixels.size.y));
    for (int y = 0; y < pixels.size.y; ++y) {
      for (const DxLib::COLOR_U8& pixel : row(image, y, pixels.size.x)) {
        pixels.values.push_back({pixel.r, pixel.g, pixel.b, pixel.a});
      }
    }
    return pixels;
  }

  /// Makes a 32-bit graph, whatever the game's colour depth.
  [[nodiscard]] static Result<Texture> upload(const adapter::Pixels& pixels, const Sampling& sampling) {
    const detail::AsyncLoading waits(FALSE);
    // A game in 16-bit colour would otherwise get four bits a channel.
    const Setting<DxLib::GetCreateGraphColorBitDepth, DxLib::SetCreateGraphColorBitDepth> fullColor(32);
    const SoftImage image(DxLib::MakeARGB8ColorSoftImage(pixels.size.x, pixels.size.y));
    if (!image) return refusal(ErrorCode::DeviceFailed, "DxLib could not make an image of this size");
    auto next = pixels.values.begin();
    for (int y = 0; y < pixels.size.y; ++y) {
      for (DxLib::COLOR_U8& pixel : row(image, y, pixels.size.x)) pixel = native(*next++);
    }

    const bool smooth = sampling.minify == Filter::Linear || sampling.magnify == Filter::Linear;
    Texture texture{detail::Graph(DxLib::CreateGraphFromSoftImage(image.get())),
                    smooth ? DX_DRAWMODE_BILINEAR : DX_DRAWMODE_NEAREST, Vec2(1)};
    IVec2 stored = pixels.size;
    if (!texture.graph || DxLib::GetGraphTextureSize(texture.graph.get(), &stored.x, &stored.y) != 0) {
      return refusal(ErrorCode::DeviceFailed, "DxLib could not make a texture of it");
    }
    if (stored.x < pixels.size.x || stored.y < pixels.size.y) {
      return refusal(ErrorCode::LimitExceeded, "larger than this graphics card's largest texture");
    }
    texture.uvScale = Vec2(pixels.size) / Vec2(stored);
    return texture;
  }

 private:
  using SoftImage = detail::Handle<DxLib::DeleteSoftImage>;
  template <auto Get, auto Set>
  using Setting = detail::Setting<Get, Set>;

  static tl::unexpected<Error> refusal(ErrorCode code, std::string cause) {
    return failure({code, {}, {}, std::move(cause), {}});
  }

  static DxLib::COLOR_U8 native(Rgba8 color) { return {color.b, color.g, color.r, color.a}; }

  static std::span<DxLib::COLOR_U8> row(const SoftImage& image, int y, int width) {
    auto* bytes = static_cast<std::byte*>(DxLib::GetImageAddressSoftImage(image.get()));
    bytes += static_cast<std::ptrdiff_t>(y) * DxLib::GetPitchSoftImage(image.get());
    return {reinterpret_cast<DxLib::COLOR_U8*>(bytes), static_cast<std::size_t>(width)};
  }
};

/// Draws with DrawPolygonIndexed2D, and then restores the game's blend mode, filter and culling.
class Device::Painter {
 public:
  /// Notes the state that it will put back.
  explicit Painter(const Device& /*device*/) {
    DxLib::GetDrawBlendMode(&mode_, &parameter_);
    if (mode_ != DX_BLENDMODE_CUSTOM) return;
    DxLib::GetDrawCustomBlendMode(&custom_[0], &custom_[1], &custom_[2], &custom_[3], &custom_[4], &custom_[5],
                                  &custom_[6], &parameter_);
  }
  ~Painter() {
    if (mode_ == DX_BLENDMODE_CUSTOM) {
      DxLib::SetDrawCustomBlendMode(custom_[0], custom_[1], custom_[2], custom_[3], custom_[4], custom_[5], custom_[6],
                                    parameter_);
    } else {
      DxLib::SetDrawBlendMode(mode_, parameter_);
    }
  }
  Painter(const Painter&) = delete;
  Painter& operator=(const Painter&) = delete;

  /// A vertex in DxLib's form.
  [[nodiscard]] Vertex vertex(const Texture& texture, adapter::Pass pass, Vec2 position, Vec2 uv, Rgba8 color) const {
    // The PMA modes multiply a vertex's colour by its alpha themselves. The custom one does not.
    if (isCustom(pass)) color = Color::from(color).premultiplied().bytes();
    return {{position.x - offset_, position.y - offset_, 0},
            1,
            native(color),
            uv.x * texture.uvScale.x,
            uv.y * texture.uvScale.y};
  }

  /// One draw call. False if DxLib refused.
  [[nodiscard]] static bool draw(const Texture& texture, adapter::Pass pass, std::span<const Vertex> vertices,
                                 std::span<const std::uint16_t> indices) {
    setBlend(pass);
    DxLib::SetDrawMode(texture.drawMode);
    return DxLib::DrawPolygonIndexed2D(vertices.data(), static_cast<int>(vertices.size()), indices.data(),
                                       static_cast<int>(indices.size() / 3), texture.graph.get(), TRUE) == 0;
  }

 private:
  static bool isCustom(adapter::Pass pass) {
    return pass.term || pass.blend == Blend::Multiply || pass.blend == Blend::Screen;
  }

  /// DxLib's own SPINE_MULTIPLY and SPINE_SCREEN would lower the alpha of an opaque target.
  static void setBlend(adapter::Pass pass) {
    constexpr int kFull = 255;
    if (!isCustom(pass)) {
      DxLib::SetDrawBlendMode(pass.blend == Blend::Normal ? DX_BLENDMODE_PMA_ALPHA : DX_BLENDMODE_PMA_ADD, kFull);
      return;
    }
    int source = DX_BLEND_ONE;
    int target = pass.blend == Blend::Screen ? DX_BLEND_INV_SRC_COLOR : DX_BLEND_ONE;
    if (pass.blend == Blend::Multiply) {
      source = pass.term ? DX_BLEND_ZERO : DX_BLEND_DEST_COLOR;
      target = pass.term ? DX_BLEND_INV_SRC_COLOR : DX_BLEND_INV_SRC_ALPHA;
    }
    const bool covers = pass.blend == Blend::Screen && !pass.term;
    DxLib::SetDrawCustomBlendMode(TRUE, source, target, DX_BLENDOP_ADD, covers ? DX_BLEND_ONE : DX_BLEND_ZERO,
                                  covers ? DX_BLEND_INV_SRC_ALPHA : DX_BLEND_ONE, DX_BLENDOP_ADD, kFull);
  }

  /// Direct3D 9 has the centres of pixels at whole numbers.
  static float pixelOffset() {
    const int version = DxLib::GetUseDirect3DVersion();
    return version == DX_DIRECT3D_9 || version == DX_DIRECT3D_9EX ? 0.5F : 0.0F;
  }

  int mode_ = DX_BLENDMODE_NOBLEND;
  int parameter_ = 0;
  std::array<int, 7> custom_{};
  float offset_ = pixelOffset();
  Setting<DxLib::GetDrawMode, DxLib::SetDrawMode> filter_{DxLib::GetDrawMode()};
  Setting<DxLib::GetUseBackCulling, DxLib::SetUseBackCulling> culling_{DX_CULLING_NONE};
};

}  // namespace butai::dxlib
