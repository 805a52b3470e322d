#pragma once

#include <cstdint>
#include <optional>

#include "butai/core/files.hpp"
#include "butai/core/math.hpp"

/// What can be told of an image file with no decoder.
namespace butai {

enum class ImageFileFormat : std::uint8_t { Png, Jpeg, Webp, Gif, Bmp, Tga };

[[nodiscard]] std::optional<ImageFileFormat> imageFormatOf(ByteView file);

/// The size that decoding would give, which may be past the limit. None if the header is unknown, cut off or damaged.
[[nodiscard]] std::optional<IVec2> imageSizeOf(ByteView file);

}  // namespace butai
