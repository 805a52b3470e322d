#include "audio/decoder.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>

#include "audio/container.hpp"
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

}  // namespace

void failCutOff() { throw Failure({.cause = "the sound is cut off or damaged"}); }

Decoder::Decoder(ByteView content) : content_(soundPart(content)) {
  if (content.size() >= 8 && asText(content).substr(4, 4) == "ftyp") {
    throw Failure({.code = ErrorCode::Unsupported,
                   .cause = "an MP4 or M4A file, whose AAC sound Butai does not read",
                   .remedy = "convert it to Ogg"});
  }
  if (content_.empty()) throw Failure({.cause = "not a WAV, Ogg, FLAC or MP3 sound"});
  SF_VIRTUAL_IO io{
      .get_filelen = [](void* self) -> sf_count_t { return std::ssize(static_cast<Decoder*>(self)->content_); },
      .seek =
          [](sf_count_t offset, int whence, void* user) {
            auto& self = *static_cast<Decoder*>(user);
            const sf_count_t size = std::ssize(self.content_);
            const sf_count_t base = whence == SEEK_SET ? 0 : (whence == SEEK_CUR ? self.offset_ : size);
            return self.offset_ = base + std::clamp(offset, -base, size - base);
          },
      .read =
          [](void* out, sf_count_t wanted, void* user) {
            auto& self = *static_cast<Decoder*>(user);
            const auto count = std::clamp<sf_count_t>(wanted, 0, std::ssize(self.content_) - self.offset_);
            std::copy_n(self.content_.data() + self.offset_, count, static_cast<std::uint8_t*>(out));
            self.offset_ += count;
            return count;
          },
      .tell = [](void* self) { return static_cast<Decoder*>(self)->offset_; }};

  const std::scoped_lock lock(openingMutex);
  file_.reset(sf_open_virtual(&io, SFM_READ, &info_, this));
  if (!file_) throw Failure({.cause = std::string("the sound cannot be decoded: ") + sf_strerror(nullptr)});
  if (info_.channels > 8) throw Failure({.code = ErrorCode::Unsupported, .cause = "the sound has over 8 channels"});
}

bool Decoder::isMpeg() const {
  // A WAV may hold it too.
  const int codec = info_.format & SF_FORMAT_SUBMASK;
  return codec >= SF_FORMAT_MPEG_LAYER_I && codec <= SF_FORMAT_MPEG_LAYER_III;
}

bool Decoder::statesLength() const { return isMpeg() ? mp3StatesLength(content_) : info_.frames != SF_COUNT_MAX; }

void Decoder::checkEnd(std::int64_t end) const {
  if (statesLength() && frames() - end > std::min(kLengthSlack, end)) failCutOff();
}

std::optional<LoopPoints> Decoder::loopPoints() const {
  SF_INSTRUMENT instrument{};
  if (sf_command(file_.get(), SFC_GET_INSTRUMENT, &instrument, sizeof(instrument)) == SF_TRUE &&
      instrument.loop_count > 0) {
    return LoopPoints{instrument.loops[0].start, instrument.loops[0].end};
  }
  return taggedLoop(comments(content_), sampleRate());
}

std::int64_t Decoder::read(std::int64_t first, std::span<float> samples) {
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

void Decoder::seek(std::int64_t frame) {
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

std::int64_t Decoder::readMixedDown(std::span<float> samples) {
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

}  // namespace butai::audio
