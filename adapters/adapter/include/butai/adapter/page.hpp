#pragma once

#include <optional>
#include <string>
#include <utility>

#include "butai/adapter/device.hpp"
#include "butai/core/pixels.hpp"

namespace butai::adapter::detail {

/// A page's image file, kept so that its textures can be made again.
struct PageSource {
  std::string path;
  std::optional<Bytes> content;  ///< None stands for a missing image, and gives a magenta one.
  Sampling sampling;
  std::optional<bool> premultiplied;  ///< None: told from the pixels.
};

/// A page on the device. Both textures are premultiplied, whatever the file is.
template <RenderDevice Device>
struct Page {
  typename Device::Texture light;
  /// The negative of `light`, which the dark colour multiplies. Only rigs with a two-colour tint have it.
  std::optional<typename Device::Texture> dark;
  bool wasPremultiplied = true;
  AlphaEvidence evidence = AlphaEvidence::Either;  ///< Gathered only if its source did not say.

  [[nodiscard]] bool isLost() const {
    if constexpr (requires { light.isLost(); }) {
      return light.isLost() || (dark && dark->isLost());
    } else {
      return false;
    }
  }

  [[nodiscard]] static Result<Page> make(const Device& device, const PageSource& source, bool withDark) {
    const auto named = [&](Error error) {
      error.file = source.path;
      return failure(std::move(error));
    };
    Result<Pixels> pixels = source.content ? device.decode(*source.content) : Pixels{{1, 1}, {{255, 0, 255, 255}}};
    if (!pixels) return named(pixels.error());

    // Image optimisers put any colour under clear pixels. On a premultiplied page it would glow.
    for (Rgba8& pixel : pixels->values) {
      if (pixel.a == 0) pixel = {};
    }
    const AlphaEvidence evidence = source.premultiplied
                                       ? AlphaEvidence::Either
                                       : examineAlpha(pixels->values, static_cast<std::size_t>(pixels->size.x));
    const bool premultiplied = source.premultiplied.value_or(evidence != AlphaEvidence::Straight);
    if (!premultiplied) premultiply(pixels->values);
    auto light = device.upload(*pixels, source.sampling);
    if (!light) return named(light.error());
    Page page{std::move(*light), std::nullopt, premultiplied, evidence};
    if (!withDark) return page;

    for (Rgba8& pixel : pixels->values) {
      const auto rest = [a = pixel.a](std::uint8_t c) { return static_cast<std::uint8_t>(c < a ? a - c : 0); };
      pixel = {rest(pixel.r), rest(pixel.g), rest(pixel.b), pixel.a};
    }
    auto dark = device.upload(*pixels, source.sampling);
    if (!dark) return named(dark.error());
    page.dark = std::move(*dark);
    return page;
  }
};

}  // namespace butai::adapter::detail
