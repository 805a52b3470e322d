#include <cstdlib>

#include "butai/core/internal/image_header.hpp"
#include "butai/core/pixels.hpp"
#include "butai/image/image.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using butai::ImageFileFormat;
  const std::optional<butai::IVec2> stated = butai::imageSizeOf({data, size});
  // A few bytes can rightly describe a gigabyte of pixels.
  if (stated && std::int64_t{stated->x} * stated->y > (1 << 20)) return 0;
  // Libraries decode the other formats.
  const std::optional<ImageFileFormat> format = butai::imageFormatOf({data, size});
  if (format != ImageFileFormat::Bmp && format != ImageFileFormat::Tga && format != ImageFileFormat::Gif) return 0;
  const butai::Result<butai::Image> image = butai::Image::fromMemory({data, size});
  if (!image) return 0;
  if (stated != image->size() || std::ssize(image->pixels) != std::int64_t{image->width} * image->height) std::abort();
  std::ignore = butai::examineAlpha(image->pixels, static_cast<std::size_t>(image->width));
  return 0;
}
