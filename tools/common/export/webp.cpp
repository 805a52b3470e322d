#include <webp/encode.h>
#include <webp/mux.h>

#include "common/export/writer.hpp"

namespace butai::tool {
namespace {

class WebpWriter final : public ClipWriter {
 public:
  explicit WebpWriter(Clip given) : ClipWriter(std::move(given)) {
    WebPAnimEncoderOptions options;
    if (WebPAnimEncoderOptionsInit(&options) == 0 || WebPConfigInit(&config_) == 0) return;
    options.anim_params.bgcolor = 0;
    config_.lossless = clip.quality ? 0 : 1;
    // Without loss, these two are the effort, and more of it gains little on drawn art.
    config_.quality = static_cast<float>(clip.quality.value_or(25));
    config_.method = 2;
    config_.use_sharp_yuv = 1;
    if (std::max(clip.size.x, clip.size.y) <= WEBP_MAX_DIMENSION) {
      encoder_.reset(WebPAnimEncoderNew(clip.size.x, clip.size.y, &options));
    }
  }

  Result<> add(int number, Image& frame) override {
    WebPPicture picture;
    if (!encoder_ || WebPPictureInit(&picture) == 0) return clip.writeFailure("the picture is too large for WebP");
    picture.use_argb = 1;
    picture.width = frame.width;
    picture.height = frame.height;
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(frame.pixels.data());
    const bool added = WebPPictureImportRGBA(&picture, bytes, frame.width * 4) != 0 &&
                       WebPAnimEncoderAdd(encoder_.get(), &picture, clip.ticksAt(number, 1000), &config_) != 0;
    WebPPictureFree(&picture);
    return added ? Result<>() : encoderFailure();
  }

  Result<> finish() override {
    WebPData data{};
    if (WebPAnimEncoderAdd(encoder_.get(), nullptr, clip.ticksAt(clip.frames, 1000), nullptr) == 0 ||
        WebPAnimEncoderAssemble(encoder_.get(), &data) == 0) {
      return encoderFailure();
    }
    Result<> saved = clip.save(clip.output.path(), {data.bytes, data.size});
    WebPDataClear(&data);
    return saved;
  }

 private:
  [[nodiscard]] Result<> encoderFailure() const {
    return clip.writeFailure(std::string("cannot encode WebP: ") + WebPAnimEncoderGetError(encoder_.get()));
  }

  WebPConfig config_{};
  std::unique_ptr<WebPAnimEncoder, void (*)(WebPAnimEncoder*)> encoder_{nullptr, WebPAnimEncoderDelete};
};

}  // namespace

std::unique_ptr<ClipWriter> makeWebpWriter(Clip clip) { return std::make_unique<WebpWriter>(std::move(clip)); }

}  // namespace butai::tool
