#include <algorithm>
#include <array>
#include <vector>

#include <miniaudio_decoders.h>

#include "audio/codecs/codecs.hpp"
#include "audio/container.hpp"
#include "butai/core/internal/byte_reader.hpp"

// To keep them apart from frames of samples, an MP3 file's frames are called packets here.
namespace butai::audio {
namespace {

struct Mp3Kind {
  explicit Mp3Kind(ByteView packet) {
    constexpr std::array kMpeg1Rates = {44'100, 48'000, 32'000, 0};
    constexpr std::array kDivisors = {4, 1, 2, 1};  // MPEG 2.5, none, 2 and 1.
    const unsigned version = (packet[1] >> 3U) & 3U;
    sampleRate = kMpeg1Rates[(packet[2] >> 2U) & 3U] / kDivisors[version];
    channels = (packet[3] >> 6U) == 3 ? 1 : 2;
    packetFrames = version == 3 ? 1152 : 576;
  }

  friend bool operator==(const Mp3Kind&, const Mp3Kind&) = default;

  int sampleRate, channels, packetFrames;
};

/// The whole ones, past any junk between them, up to the first of another kind.
std::vector<ByteView> mp3Packets(std::string_view text) {
  std::vector<ByteView> packets;
  while (true) {
    if (mp3FrameSize(text) == 0) text.remove_prefix(std::min(findMp3Frames(text, text.size()), text.size()));
    const std::size_t size = mp3FrameSize(text);
    if (size == 0 || size > text.size()) return packets;
    const ByteView packet = asBytes(text.substr(0, size));
    if (!packets.empty() && Mp3Kind(packet) != Mp3Kind(packets.front())) return packets;
    packets.push_back(packet);
    text.remove_prefix(size);
  }
}

/// What an encoder may put in the place of the first packet's sound.
struct XingHeader {
  std::int64_t packets = 0;  ///< 0 if it does not say.
  std::int64_t delay = 0, padding = 0;
};

std::optional<XingHeader> xingHeader(ByteView packet, const Mp3Kind& kind) {
  const ByteReader fields(packet);
  const bool isStereo = kind.channels == 2;
  std::uint64_t at = 4 + (kind.packetFrames == 1152 ? (isStereo ? 32 : 17) : (isStereo ? 17 : 9));
  if (!fields.says(at, "Xing") && !fields.says(at, "Info")) return std::nullopt;
  const std::uint32_t flags = fields.bigAt(at + 4, 4);
  at += 8;
  XingHeader header{.packets = (flags & 1U) != 0 ? fields.bigAt(at, 4) : 0};
  // The counts of packets and bytes, a table for seeking and the quality. Then comes LAME's part, with its name first.
  constexpr std::array<std::uint64_t, 4> kSizes = {4, 4, 100, 4};
  for (unsigned bit = 0; bit < kSizes.size(); ++bit) at += ((flags >> bit) & 1U) * kSizes[bit];
  const std::uint32_t gaps = fields.byteAt(at) != 0 ? fields.bigAt(at + 21, 3) : 0;
  header.delay = gaps >> 12U;
  header.padding = gaps & 0xFFFU;
  return header;
}

class Mp3Decoder final : public Decoder {
 public:
  Mp3Decoder(std::vector<ByteView> packets, std::optional<LoopPoints> loop)
      : packets_(std::move(packets)), kind_(packets_.front()), loop_(loop) {
    constexpr std::int64_t kDecoderDelay = 529;
    const std::optional<XingHeader> xing = xingHeader(packets_.front(), kind_);
    if (xing) packets_.erase(packets_.begin());
    end_ = std::ssize(packets_) * std::int64_t{kind_.packetFrames};
    if (xing && xing->packets > 0) {
      start_ = xing->delay + kDecoderDelay;
      end_ = (xing->packets * kind_.packetFrames) - std::max<std::int64_t>(xing->padding - kDecoderDelay, 0);
    }
    setFormat({.channels = kind_.channels,
               .sampleRate = kind_.sampleRate,
               .frames = std::max<std::int64_t>(end_ - start_, 0),
               .runsUp = true});
    rewindTo(0);
  }

  [[nodiscard]] std::optional<LoopPoints> loopPoints() const override { return loop_; }

 private:
  std::int64_t decode(float* samples, std::int64_t frames) override {
    while (position_ < end_) {
      if (decoded_.empty() && !decodePacket()) break;
      const bool isDelay = position_ < start_;
      const std::int64_t wanted = std::min(frames, (isDelay ? start_ : end_) - position_);
      const std::int64_t count = decoded_.take(samples, wanted, kind_.channels);
      position_ += count;
      if (!isDelay) return count;
    }
    return 0;
  }

  /// One that is damaged, or whose bits lie in packets before a seek, stays silent.
  bool decodePacket() {
    const auto index = static_cast<std::size_t>(position_ / kind_.packetFrames);
    if (index >= packets_.size()) return false;
    float* samples = decoded_.start(static_cast<std::size_t>(kind_.packetFrames) * kind_.channels);
    ma_dr_mp3dec_frame_info ignored{};
    ma_dr_mp3dec_decode_frame(&state_, packets_[index].data(), static_cast<int>(packets_[index].size()), samples,
                              &ignored);
    return true;
  }

  std::int64_t seekTowards(std::int64_t frame) override {
    rewindTo(frame / kind_.packetFrames * kind_.packetFrames);
    return std::max<std::int64_t>(position_ - start_, 0);
  }

  void rewindTo(std::int64_t position) {
    ma_dr_mp3dec_init(&state_);
    decoded_.clear();
    position_ = position;
  }

  std::vector<ByteView> packets_;
  Mp3Kind kind_;
  std::optional<LoopPoints> loop_;
  std::int64_t start_ = 0, end_ = 0, position_ = 0;  ///< In frames from the first packet's first.
  ma_dr_mp3dec state_{};
  DecodedPacket decoded_;
};

}  // namespace

std::unique_ptr<Decoder> openMp3(ByteView content, std::optional<LoopPoints> loop) {
  std::vector<ByteView> packets = mp3Packets(asText(content));
  if (packets.empty()) failToDecode("it has no whole MP3 frame of a stated bit rate");
  return std::make_unique<Mp3Decoder>(std::move(packets), loop);
}

}  // namespace butai::audio
