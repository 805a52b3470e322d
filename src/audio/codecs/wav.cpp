#include <algorithm>
#include <array>

#include <fmt/format.h>
#include <miniaudio_decoders.h>

#include "audio/codecs/codecs.hpp"
#include "audio/container.hpp"
#include "butai/core/internal/byte_reader.hpp"
#include "butai/core/internal/failure.hpp"

namespace butai::audio {
namespace {

constexpr std::uint32_t kMp3InWav = 0x55;
constexpr auto kWavEncodings =
    std::to_array<std::uint32_t>({MA_DR_WAVE_FORMAT_PCM, MA_DR_WAVE_FORMAT_IEEE_FLOAT, MA_DR_WAVE_FORMAT_ALAW,
                                  MA_DR_WAVE_FORMAT_MULAW, MA_DR_WAVE_FORMAT_ADPCM, MA_DR_WAVE_FORMAT_DVI_ADPCM});

std::optional<LoopPoints> samplerLoop(ByteView content) {
  const ByteReader sampler(wavChunk(content, "smpl"));
  if (!sampler.holds(36, 24) || sampler.littleAt(28, 4) == 0) return std::nullopt;
  return LoopPoints{sampler.littleAt(44, 4), std::int64_t{sampler.littleAt(48, 4)} + 1};
}

/// With no metadata to read and the file in memory, the library allocates nothing.
class WavDecoder final : public Decoder {
 public:
  explicit WavDecoder(ByteView content) : loop_(samplerLoop(content)) {
    if (ma_dr_wav_init_memory(&file_, content.data(), content.size(), nullptr) == MA_FALSE) {
      failToDecode("its WAV header is damaged");
    }
    // A recorder that was cut short has written no sizes, and other writers overstate them.
    const bool isUnfinished = file_.dataChunkDataSize == 0 && ByteReader(content).littleAt(4, 4) == 8;
    const ma_uint64 present = content.size() - std::min<ma_uint64>(file_.dataChunkDataPos, content.size());
    const auto [bytes, frames] = block();
    const ma_uint64 blocks = (isUnfinished ? present : std::min(file_.dataChunkDataSize, present)) / bytes;
    file_.bytesRemaining = file_.dataChunkDataSize = blocks * bytes;
    file_.totalPCMFrameCount = blocks * frames;
    setFormat({.channels = file_.channels,
               .sampleRate = static_cast<int>(file_.sampleRate),
               .frames = static_cast<std::int64_t>(file_.totalPCMFrameCount)});
  }

  [[nodiscard]] std::optional<LoopPoints> loopPoints() const override { return loop_; }

 private:
  /// The least that can be decoded, in bytes and in frames.
  [[nodiscard]] std::array<ma_uint64, 2> block() const {
    const ma_uint64 channels = file_.channels;
    const ma_uint64 bytes = file_.fmt.blockAlign;
    const bool isIma = file_.translatedFormatTag == MA_DR_WAVE_FORMAT_DVI_ADPCM;
    if (!isIma && file_.translatedFormatTag != MA_DR_WAVE_FORMAT_ADPCM) {
      return {file_.bitsPerSample % 8 == 0 ? file_.bitsPerSample / 8 * channels : bytes, 1};
    }
    // It has one or two frames in its header, and then two samples to a byte.
    const ma_uint64 headerBytes = (isIma ? 4 : 7) * channels;
    if (bytes < headerBytes) failToDecode("its ADPCM blocks are too short");
    return {bytes, ((bytes - headerBytes) * 2 / channels) + (isIma ? 1 : 2)};
  }

  std::int64_t decode(float* samples, std::int64_t frames) override {
    return static_cast<std::int64_t>(ma_dr_wav_read_pcm_frames_f32(&file_, static_cast<ma_uint64>(frames), samples));
  }

  std::int64_t seekTowards(std::int64_t frame) override {
    if (ma_dr_wav_seek_to_pcm_frame(&file_, static_cast<ma_uint64>(frame)) == MA_FALSE) failCutOff();
    return frame;
  }

  ma_dr_wav file_{};
  std::optional<LoopPoints> loop_;
};

}  // namespace

std::unique_ptr<Decoder> openWav(ByteView content) {
  const ByteReader format(wavChunk(content, "fmt "));
  const std::uint32_t encoding = format.littleAt(format.littleAt(0, 2) == MA_DR_WAVE_FORMAT_EXTENSIBLE ? 24 : 0, 2);
  if (encoding == kMp3InWav) return openMp3(soundPart(wavChunk(content, "data")), samplerLoop(content));
  if (encoding != 0 && std::ranges::count(kWavEncodings, encoding) == 0) {
    throw Failure({.code = ErrorCode::Unsupported,
                   .cause = fmt::format("the WAV encoding {:#06x} is not read in browsers", encoding),
                   .remedy = "convert it to Ogg"});
  }
  return std::make_unique<WavDecoder>(content);
}

}  // namespace butai::audio
