#include "butai/image/image.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "butai/core/internal/failure.hpp"
#include "butai/core/internal/image_header.hpp"
#include "butai/core/internal/letter_case.hpp"
#include "butai/core/limits.hpp"
#include "image/formats.hpp"

namespace butai {
namespace image {

void checkSize(std::int64_t width, std::int64_t height) {
  constexpr auto kLimit = static_cast<std::int64_t>(limits::kImageSide);
  if (width <= 0 || height <= 0) {
    throw Failure({.cause = fmt::format("the image's size is {} x {} pixels", width, height)});
  }
  if (width > kLimit || height > kLimit) {
    throw Failure({.code = ErrorCode::LimitExceeded,
                   .cause = fmt::format("the image is {} x {} pixels; the limit is {} a side", width, height, kLimit)});
  }
}

Image allocate(std::int64_t width, std::int64_t height, std::uint64_t mostPixels) {
  checkSize(width, height);
  if (static_cast<std::uint64_t>(width * height) > mostPixels) {
    throw Failure({.cause = fmt::format("the file is too short for an image of {} x {} pixels", width, height)});
  }
  return Image::filled({static_cast<int>(width), static_cast<int>(height)});
}

void damaged(std::string_view format, std::string_view cause) {
  throw Failure({.cause = fmt::format("damaged {} image: {}", format, cause)});
}

void unsupported(std::string cause) {
  throw Failure({.code = ErrorCode::Unsupported, .cause = std::move(cause), .remedy = "save it as PNG"});
}

}  // namespace image

Image Image::filled(IVec2 size, Rgba8 color) {
  Image image{.width = std::max(size.x, 0), .height = std::max(size.y, 0)};
  image.pixels.assign(image.indexOf(0, image.height), color);
  return image;
}

bool Image::recognizes(ByteView content) { return imageFormatOf(content).has_value(); }

Result<Image> Image::fromMemory(ByteView content, std::string_view file) {
  return guarded(file, [&] {
    if (content.empty()) throw Failure({.cause = "the file is empty"});
    const std::optional<ImageFileFormat> format = imageFormatOf(content);
    if (!format) throw Failure({.cause = "not a PNG, JPEG, WebP, GIF, BMP or TGA image"});
    // In the order of ImageFileFormat.
    constexpr std::array kDecoders = {image::decodePng, image::decodeJpeg, image::decodeWebp,
                                      image::decodeGif, image::decodeBmp,  image::decodeTga};
    return kDecoders[static_cast<std::size_t>(*format)](content);
  });
}

Result<Image> Image::load(std::string_view path, const FileSource& files) {
  return readInAnyCase(files, path).and_then([&](const Bytes& content) { return Image::fromMemory(content, path); });
}

Result<> savePng(std::string_view path, const Image& image) {
  return guarded(path, [&] { valueOrThrow(writeFile(path, valueOrThrow(encodePng(image)))); });
}

}  // namespace butai
