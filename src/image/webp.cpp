#include <cstring>
#include <memory>

#include <webp/decode.h>
#include <webp/demux.h>

#include "image/formats.hpp"

namespace butai::image {

Image decodeWebp(ByteView content) {
  WebPBitstreamFeatures features{};
  if (WebPGetFeatures(content.data(), content.size(), &features) != VP8_STATUS_OK) {
    damaged("WebP", "its header cannot be read");
  }
  Image result = allocate(features.width, features.height);
  auto* out = reinterpret_cast<std::uint8_t*>(result.pixels.data());
  const std::size_t size = result.pixels.size() * sizeof(Rgba8);

  if (features.has_animation == 0) {
    if (WebPDecodeRGBAInto(content.data(), content.size(), out, size, result.width * 4) == nullptr) {
      damaged("WebP", "its pixels are cut off or corrupt");
    }
    return result;
  }

  const WebPData data{content.data(), content.size()};
  const std::unique_ptr<WebPAnimDecoder, decltype(&WebPAnimDecoderDelete)> animation(WebPAnimDecoderNew(&data, nullptr),
                                                                                     WebPAnimDecoderDelete);
  std::uint8_t* frame = nullptr;
  int time = 0;
  if (!animation || WebPAnimDecoderGetNext(animation.get(), &frame, &time) == 0) {
    damaged("WebP", "its first frame is cut off or corrupt");
  }
  std::memcpy(out, frame, size);
  return result;
}

}  // namespace butai::image
