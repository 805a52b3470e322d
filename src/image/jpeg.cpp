#include <memory>
#include <new>

#include <turbojpeg.h>

#include "image/formats.hpp"

namespace butai::image {
namespace {

/// JPEG stores the inks inverted, so each colour is the product of its ink and the black.
void inksToColor(Image& image) {
  for (Rgba8& pixel : image.pixels) {
    const auto lit = [black = pixel.a](int ink) { return static_cast<std::uint8_t>(((ink * black) + 127) / 255); };
    pixel = {lit(pixel.r), lit(pixel.g), lit(pixel.b), 255};
  }
}

/// Cameras and editors write files that decode whole with a warning. Only the first warning is told, so the end marker
/// is looked for too.
bool lostPixels(ByteView content, std::string_view warning) {
  const std::string_view bytes = asText(content);
  const bool ended = bytes.find("\xFF\xD9", bytes.rfind("\xFF\xDA")) != std::string_view::npos;
  return !ended || warning.find("remature") != std::string_view::npos || warning.find("bad") != std::string_view::npos;
}

}  // namespace

Image decodeJpeg(ByteView content) {
  // These calls are the ones that libjpeg-turbo 2.1 and 3 both have.
  const std::unique_ptr<void, decltype(&tjDestroy)> owner(tjInitDecompress(), tjDestroy);
  tjhandle jpeg = owner.get();
  if (jpeg == nullptr) throw std::bad_alloc();
  const auto length = static_cast<unsigned long>(content.size());

  IVec2 size{0, 0};
  int subsampling = 0;
  int space = 0;
  // It also fails for a subsampling that has no name, which decodes all the same.
  if (tjDecompressHeader3(jpeg, content.data(), length, &size.x, &size.y, &subsampling, &space) != 0 && size.x <= 0) {
    damaged("JPEG", tjGetErrorStr2(jpeg));
  }
  // A block of 8 x 8 pixels takes at least one bit.
  Image result = allocate(size.x, size.y, std::uint64_t{content.size()} * 8 * 64);
  const bool inks = space == TJCS_CMYK || space == TJCS_YCCK;
  // Endless progressive scans would take quadratic time.
  if (tjDecompress2(jpeg, content.data(), length, reinterpret_cast<unsigned char*>(result.pixels.data()), size.x, 0,
                    size.y, inks ? TJPF_CMYK : TJPF_RGBA, TJFLAG_LIMITSCANS) != 0) {
    const std::string_view cause = tjGetErrorStr2(jpeg);
    if (tjGetErrorCode(jpeg) != TJERR_WARNING || lostPixels(content, cause)) damaged("JPEG", cause);
  }
  if (inks) inksToColor(result);
  return result;
}

}  // namespace butai::image
