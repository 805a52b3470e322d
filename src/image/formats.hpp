#pragma once

#include <cstdint>
#include <string>

#include "butai/image/image.hpp"

/// One decoder for each format, given only what `imageFormatOf` takes for it. They throw Failure.
namespace butai::image {

[[nodiscard]] Image decodePng(ByteView content);
[[nodiscard]] Image decodeJpeg(ByteView content);
[[nodiscard]] Image decodeWebp(ByteView content);
[[nodiscard]] Image decodeGif(ByteView content);
[[nodiscard]] Image decodeBmp(ByteView content);
[[nodiscard]] Image decodeTga(ByteView content);

/// The content of a PNG file, for an image that is whole and of an allowed size.
[[nodiscard]] Bytes pngOf(const Image& image);

/// Refuses a size that is empty or past the limit.
void checkSize(std::int64_t width, std::int64_t height);

/// A transparent image, after `checkSize`. `mostPixels` is the most that the file's bytes could possibly describe.
[[nodiscard]] Image allocate(std::int64_t width, std::int64_t height, std::uint64_t mostPixels = UINT64_MAX);

[[noreturn]] void damaged(std::string_view format, std::string_view cause);
[[noreturn]] void unsupported(std::string cause);

}  // namespace butai::image
