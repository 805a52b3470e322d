#include <limits>

#include <miniaudio_decoders.h>

#include "audio/codecs/codecs.hpp"

namespace butai::audio {
namespace {

class FlacDecoder final : public CommentedDecoder {
 public:
  explicit FlacDecoder(ByteView content)
      : CommentedDecoder(content),
        file_(ma_dr_flac_open_memory(content.data(), content.size(), nullptr), ma_dr_flac_close) {
    if (!file_) failToDecode("its FLAC header is damaged");
    const auto frames = static_cast<std::int64_t>(file_->totalPCMFrameCount);
    setFormat({.channels = file_->channels,
               .sampleRate = static_cast<int>(file_->sampleRate),
               .frames = frames > 0 ? frames : std::numeric_limits<std::int64_t>::max(),
               .statesLength = frames > 0});
  }

 private:
  std::int64_t decode(float* samples, std::int64_t frames) override {
    return static_cast<std::int64_t>(
        ma_dr_flac_read_pcm_frames_f32(file_.get(), static_cast<ma_uint64>(frames), samples));
  }

  std::int64_t seekTowards(std::int64_t frame) override {
    if (!statesLength()) frame = 0;  // The library goes no further than the stated length.
    if (ma_dr_flac_seek_to_pcm_frame(file_.get(), static_cast<ma_uint64>(frame)) == MA_FALSE) failCutOff();
    return frame;
  }

  std::unique_ptr<ma_dr_flac, void (*)(ma_dr_flac*)> file_;
};

}  // namespace

std::unique_ptr<Decoder> openFlac(ByteView content) { return std::make_unique<FlacDecoder>(content); }

}  // namespace butai::audio
