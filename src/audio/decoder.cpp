#include "audio/decoder.hpp"

#include <algorithm>
#include <array>
#include <cmath>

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

void failToDecode(std::string_view reason) {
  throw Failure({.cause = "the sound cannot be decoded: " + std::string(reason)});
}

void Decoder::setFormat(const Format& format) {
  if (format.channels < 1) failToDecode("it has no channels");
  if (format.channels > 8) throw Failure({.code = ErrorCode::Unsupported, .cause = "the sound has over 8 channels"});
  format_ = format;
}

std::int64_t Decoder::read(std::int64_t first, std::span<float> samples) {
  if (first != nextFrame_) seek(first);
  const std::int64_t count =
      format_.channels > 2 ? readMixedDown(samples) : decodeAll(samples.data(), std::ssize(samples) / channels());
  nextFrame_ = first + count;
  if (!std::all_of(samples.data(), samples.data() + (count * channels()), [](float v) { return std::isfinite(v); })) {
    throw Failure({.cause = "a sample is not a finite number"});
  }
  return count;
}

std::int64_t Decoder::decodeAll(float* samples, std::int64_t frames) {
  std::int64_t done = 0;
  while (done < frames) {
    const std::int64_t count = decode(samples + (done * format_.channels), frames - done);
    if (count <= 0) break;
    done += count;
  }
  return done;
}

void Decoder::seek(std::int64_t frame) {
  // An MP3 frame may keep its bits in the dozen before it, and Opus needs time to settle. With less, a loop would begin
  // with a gap.
  constexpr std::int64_t kRunUp = 20'000;
  std::array<float, 4096> dropped{};
  for (std::int64_t at = seekTowards(format_.runsUp ? std::max<std::int64_t>(frame - kRunUp, 0) : frame); at < frame;) {
    const auto count = std::min<std::int64_t>(frame - at, std::ssize(dropped) / format_.channels);
    if (decodeAll(dropped.data(), count) != count) failCutOff();
    at += count;
  }
}

std::int64_t Decoder::readMixedDown(std::span<float> samples) {
  const std::string_view sides =
      (format_.hasOggOrder ? kOggSides : kWavSides)[static_cast<std::size_t>(format_.channels - 3)];
  surround_.resize(samples.size() / 2 * sides.size());
  const std::int64_t count = decodeAll(surround_.data(), std::ssize(samples) / 2);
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
