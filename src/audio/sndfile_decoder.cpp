#include <sndfile.h>

#include "audio/container.hpp"
#include "audio/decoder.hpp"
#include "audio/loop_tags.hpp"
#include "audio/memory_stream.hpp"

namespace butai::audio {
namespace {

class SndfileDecoder final : public Decoder {
 public:
  explicit SndfileDecoder(ByteView content) : stream_{content} {
    SF_VIRTUAL_IO io{MemoryStream::size, MemoryStream::seek, MemoryStream::read, nullptr, MemoryStream::tell};
    SF_INFO info{};
    const std::scoped_lock lock(openingMutex);
    file_.reset(sf_open_virtual(&io, SFM_READ, &info, &stream_));
    if (!file_) failToDecode(sf_strerror(nullptr));
    const int codec = info.format & SF_FORMAT_SUBMASK;
    const bool isMpeg = codec >= SF_FORMAT_MPEG_LAYER_I && codec <= SF_FORMAT_MPEG_LAYER_III;  // A WAV may hold it too.
    setFormat({.channels = info.channels,
               .sampleRate = info.samplerate,
               .frames = info.frames,
               .statesLength = isMpeg ? mp3StatesLength(content) : info.frames != SF_COUNT_MAX,
               .hasOggOrder = (info.format & SF_FORMAT_TYPEMASK) == SF_FORMAT_OGG,
               .runsUp = isMpeg || codec == SF_FORMAT_OPUS});
  }

  [[nodiscard]] std::optional<LoopPoints> loopPoints() const override {
    SF_INSTRUMENT instrument{};
    if (sf_command(file_.get(), SFC_GET_INSTRUMENT, &instrument, sizeof(instrument)) == SF_TRUE &&
        instrument.loop_count > 0) {
      return LoopPoints{instrument.loops[0].start, instrument.loops[0].end};
    }
    return taggedLoop(comments(stream_.bytes), sampleRate());
  }

 private:
  std::int64_t decode(float* samples, std::int64_t frames) override {
    return sf_readf_float(file_.get(), samples, frames);
  }

  std::int64_t seekTowards(std::int64_t frame) override {
    if (sf_seek(file_.get(), frame, SEEK_SET) != frame) failCutOff();
    return frame;
  }

  MemoryStream stream_;
  std::unique_ptr<SNDFILE, int (*)(SNDFILE*)> file_{nullptr, sf_close};
};

}  // namespace

std::unique_ptr<Decoder> openWithSndfile(ByteView content) { return std::make_unique<SndfileDecoder>(content); }

}  // namespace butai::audio
