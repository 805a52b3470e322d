#include "butai/image/image.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "butai/core/internal/image_header.hpp"
#include "butai/core/internal/letter_case.hpp"
#include "butai/core/internal/optional_library.hpp"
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
    if (format == ImageFileFormat::Png) return BUTAI_IF_BUILT(BUTAI_WITH_PNG, "PNG images", image::decodePng(content));
    if (format == ImageFileFormat::Jpeg)
      return BUTAI_IF_BUILT(BUTAI_WITH_JPEG, "JPEG images", image::decodeJpeg(content));
    if (format == ImageFileFormat::Webp)
      return BUTAI_IF_BUILT(BUTAI_WITH_WEBP, "WebP images", image::decodeWebp(content));
    if (format == ImageFileFormat::Gif) return BUTAI_IF_BUILT(BUTAI_WITH_GIF, "GIF images", image::decodeGif(content));
    if (format == ImageFileFormat::Bmp) return image::decodeBmp(content);
    if (format == ImageFileFormat::Tga) return image::decodeTga(content);
    throw Failure({.cause = "not a PNG, JPEG, WebP, GIF, BMP or TGA image"});
  });
}

Result<Image> Image::load(std::string_view path, const FileSource& files) {
  return readInAnyCase(files, path).and_then([&](const Bytes& content) { return Image::fromMemory(content, path); });
}

Result<Bytes> encodePng(const Image& image) {
  return guarded({}, [&] {
    if (image.width <= 0 || image.height <= 0 ||
        image.pixels.size() != static_cast<std::size_t>(image.width) * static_cast<std::size_t>(image.height)) {
      throw Failure({.code = ErrorCode::InvalidArgument, .cause = "the image is empty, or its pixels do not fill it"});
    }
    image::checkSize(image.width, image.height);
    return BUTAI_IF_BUILT(BUTAI_WITH_PNG, "PNG images", image::pngOf(image));
  });
}

Result<> savePng(std::string_view path, const Image& image) {
  return guarded(path, [&] { valueOrThrow(writeFile(path, valueOrThrow(encodePng(image)))); });
}

}  // namespace butai
