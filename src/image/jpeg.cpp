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
  const std::unique_ptr<void, decltype(&tj3Destroy)> owner(tj3Init(TJINIT_DECOMPRESS), tj3Destroy);
  tjhandle jpeg = owner.get();
  if (jpeg == nullptr) throw std::bad_alloc();
  tj3Set(jpeg, TJPARAM_SCANLIMIT, 500);  // Endless progressive scans would take quadratic time.

  if (tj3DecompressHeader(jpeg, content.data(), content.size()) != 0 && tj3GetErrorCode(jpeg) != TJERR_WARNING) {
    damaged("JPEG", tj3GetErrorStr(jpeg));
  }
  // A block of 8 x 8 pixels takes at least one bit.
  Image result = allocate(tj3Get(jpeg, TJPARAM_JPEGWIDTH), tj3Get(jpeg, TJPARAM_JPEGHEIGHT),
                          std::uint64_t{content.size()} * 8 * 64);
  const int space = tj3Get(jpeg, TJPARAM_COLORSPACE);
  const bool inks = space == TJCS_CMYK || space == TJCS_YCCK;
  if (tj3Decompress8(jpeg, content.data(), content.size(), reinterpret_cast<unsigned char*>(result.pixels.data()), 0,
                     inks ? TJPF_CMYK : TJPF_RGBA) != 0) {
    const std::string_view cause = tj3GetErrorStr(jpeg);
    if (tj3GetErrorCode(jpeg) != TJERR_WARNING || lostPixels(content, cause)) damaged("JPEG", cause);
  }
  if (inks) inksToColor(result);
  return result;
}

}  // namespace butai::image
