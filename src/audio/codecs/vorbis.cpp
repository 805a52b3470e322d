#include <algorithm>

#define OV_EXCLUDE_STATIC_CALLBACKS
#include <vorbis/vorbisfile.h>

#include "audio/codecs/codecs.hpp"
#include "audio/memory_stream.hpp"

namespace butai::audio {
namespace {

constexpr ov_callbacks kVorbisInput = {
    .read_func =
        [](void* out, std::size_t size, std::size_t count, void* user) {
          return static_cast<std::size_t>(MemoryStream::read(out, static_cast<std::int64_t>(size * count), user)) /
                 size;
        },
    .seek_func =
        [](void* user, ogg_int64_t offset, int whence) {
          MemoryStream::seek(offset, whence, user);
          return 0;
        },
    .tell_func = [](void* user) { return static_cast<long>(MemoryStream::tell(user)); }};

/// Of a chain of streams, it reads the first.
class VorbisDecoder final : public CommentedDecoder {
 public:
  explicit VorbisDecoder(ByteView content) : CommentedDecoder(content), stream_{content} {
    const int outcome = ov_open_callbacks(&stream_, &file_, nullptr, 0, kVorbisInput);
    if (outcome != 0) {
      failToDecode(outcome == OV_ENOTVORBIS ? "the Ogg file holds no Vorbis, Opus or FLAC, or is damaged"
                                            : "its Vorbis header is damaged");
    }
    opened_.reset(&file_);
    const vorbis_info& info = *ov_info(&file_, 0);
    setFormat({.channels = info.channels,
               .sampleRate = static_cast<int>(info.rate),
               .frames = ov_pcm_total(&file_, 0),
               .hasOggOrder = true});
  }

 private:
  std::int64_t decode(float* samples, std::int64_t frames) override {
    float** channels = nullptr;
    int link = 0;
    long count = OV_HOLE;
    while (count == OV_HOLE) {
      count = ov_read_float(&file_, &channels, static_cast<int>(std::min<std::int64_t>(frames, 4096)), &link);
    }
    if (count < 0 || link != 0) return 0;
    for (long frame = 0; frame < count; ++frame) {
      for (int channel = 0; channel < format().channels; ++channel) *samples++ = channels[channel][frame];
    }
    return count;
  }

  std::int64_t seekTowards(std::int64_t frame) override {
    if (ov_pcm_seek(&file_, frame) != 0) failCutOff();
    return frame;
  }

  MemoryStream stream_;
  OggVorbis_File file_{};
  std::unique_ptr<OggVorbis_File, int (*)(OggVorbis_File*)> opened_{nullptr, ov_clear};
};

}  // namespace

std::unique_ptr<Decoder> openVorbis(ByteView content) { return std::make_unique<VorbisDecoder>(content); }

}  // namespace butai::audio
