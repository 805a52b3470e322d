#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <vector>

#include <sndfile.h>

#include "audio/container.hpp"
#include "audio/decoder.hpp"
#include "audio/loop_tags.hpp"
#include "butai/core/internal/failure.hpp"

namespace butai::audio {
namespace {

/// The side of each channel, by the number of channels from three on. Capitals are at full level, small letters at
/// -3 dB (c on both sides), and the low-frequency channel is left out.
constexpr std::array<std::string_view, 6> kWavSides = {"LRc", "LRlr", "LRclr", "LRc-lr", "LRc-clr", "LRc-lrlr"};
constexpr std::array<std::string_view, 6> kOggSides = {"LcR", "LRlr", "LcRlr", "LcRlr-", "LcRlrc-", "LcRlrlr-"};

float gainOn(char side, char full, char lowered) {
  if (side == full) return 1;
  return side == lowered || side == 'c' ? std::sqrt(0.5F) : 0;
}

/// Bytes in memory, with the functions through which libsndfile reads them.
struct MemoryStream {
  ByteView bytes;
  sf_count_t offset = 0;

  static MemoryStream& of(void* user) { return *static_cast<MemoryStream*>(user); }
  static sf_count_t size(void* user) { return std::ssize(of(user).bytes); }
  static sf_count_t tell(void* user) { return of(user).offset; }
  static sf_count_t seek(sf_count_t offset, int whence, void* user) {
    const sf_count_t base = whence == SEEK_SET ? 0 : (whence == SEEK_CUR ? tell(user) : size(user));
    return of(user).offset = base + std::clamp(offset, -base, size(user) - base);
  }
  static sf_count_t read(void* out, sf_count_t wanted, void* user) {
    const auto count = std::clamp<sf_count_t>(wanted, 0, size(user) - tell(user));
    std::copy_n(of(user).bytes.data() + tell(user), count, static_cast<std::uint8_t*>(out));
    of(user).offset += count;
    return count;
  }
};

class SndfileDecoder final : public Decoder {
 public:
  explicit SndfileDecoder(ByteView content) : stream_{content} {
    SF_VIRTUAL_IO io{MemoryStream::size, MemoryStream::seek, MemoryStream::read, nullptr, MemoryStream::tell};
    const std::scoped_lock lock(openingMutex);
    file_.reset(sf_open_virtual(&io, SFM_READ, &info_, &stream_));
    if (!file_) throw Failure({.cause = std::string("the sound cannot be decoded: ") + sf_strerror(nullptr)});
    if (info_.channels > 8) throw Failure({.code = ErrorCode::Unsupported, .cause = "the sound has over 8 channels"});
  }

  [[nodiscard]] int channels() const override { return info_.channels == 1 ? 1 : 2; }
  [[nodiscard]] int sampleRate() const override { return info_.samplerate; }
  [[nodiscard]] std::int64_t frames() const override { return info_.frames; }
  [[nodiscard]] bool statesLength() const override {
    return isMpeg() ? mp3StatesLength(stream_.bytes) : info_.frames != SF_COUNT_MAX;
  }

  [[nodiscard]] std::optional<LoopPoints> loopPoints() const override {
    SF_INSTRUMENT instrument{};
    if (sf_command(file_.get(), SFC_GET_INSTRUMENT, &instrument, sizeof(instrument)) == SF_TRUE &&
        instrument.loop_count > 0) {
      return LoopPoints{instrument.loops[0].start, instrument.loops[0].end};
    }
    return taggedLoop(comments(stream_.bytes), sampleRate());
  }

  std::int64_t read(std::int64_t first, std::span<float> samples) override {
    if (first != nextFrame_) seek(first);
    const std::int64_t count = info_.channels > 2
                                   ? readMixedDown(samples)
                                   : sf_readf_float(file_.get(), samples.data(), std::ssize(samples) / channels());
    nextFrame_ = first + count;
    if (!std::all_of(samples.data(), samples.data() + (count * channels()), [](float v) { return std::isfinite(v); })) {
      throw Failure({.cause = "a sample is not a finite number"});
    }
    return count;
  }

 private:
  [[nodiscard]] bool isMpeg() const {
    // A WAV may hold it too.
    const int codec = info_.format & SF_FORMAT_SUBMASK;
    return codec >= SF_FORMAT_MPEG_LAYER_I && codec <= SF_FORMAT_MPEG_LAYER_III;
  }

  void seek(std::int64_t frame) {
    // An MP3 frame may keep its bits in the dozen before it, and Opus needs time to settle. libsndfile goes back too
    // little for either, so that a loop would begin with a gap.
    const bool runsUp = isMpeg() || (info_.format & SF_FORMAT_SUBMASK) == SF_FORMAT_OPUS;
    std::int64_t at = runsUp ? std::max<std::int64_t>(frame - 20'000, 0) : frame;
    if (sf_seek(file_.get(), at, SEEK_SET) != at) failCutOff();
    std::array<float, 4096> dropped{};
    while (at < frame) {
      const auto count = std::min<std::int64_t>(frame - at, std::ssize(dropped) / info_.channels);
      if (sf_readf_float(file_.get(), dropped.data(), count) != count) failCutOff();
      at += count;
    }
  }

  std::int64_t readMixedDown(std::span<float> samples) {
    const bool ogg = (info_.format & SF_FORMAT_TYPEMASK) == SF_FORMAT_OGG;
    const std::string_view sides = (ogg ? kOggSides : kWavSides)[static_cast<std::size_t>(info_.channels - 3)];
    surround_.resize(samples.size() / 2 * sides.size());
    const std::int64_t count = sf_readf_float(file_.get(), surround_.data(), std::ssize(samples) / 2);
    const float* in = surround_.data();
    for (float* out = samples.data(); out != samples.data() + (count * 2); out += 2) {
      out[0] = out[1] = 0;
      for (const char side : sides) {
        out[0] += *in * gainOn(side, 'L', 'l');
        out[1] += *in++ * gainOn(side, 'R', 'r');
      }
    }
    return count;
  }

  MemoryStream stream_;
  std::int64_t nextFrame_ = 0;
  SF_INFO info_{};
  std::unique_ptr<SNDFILE, int (*)(SNDFILE*)> file_{nullptr, sf_close};
  std::vector<float> surround_;
};

}  // namespace

std::unique_ptr<Decoder> openWithSndfile(ByteView content) { return std::make_unique<SndfileDecoder>(content); }

}  // namespace butai::audio
