// Ogg Opus, as RFC 7845 has it. opusfile decodes only at 48 kHz, and libsndfile at the least rate that holds the
// original's, in which the loop tags count.

#include <algorithm>
#include <array>
#include <new>
#include <vector>

#include <ogg/ogg.h>
#include <opus/opus_multistream.h>

#include "audio/codecs/codecs.hpp"
#include "butai/core/internal/byte_reader.hpp"

namespace butai::audio {
namespace {

constexpr int kOpusClock = 48'000;  ///< Ticks in a second, whatever the rate of decoding.

/// Calls `visit` with each packet of a file's first stream. Damaged pages are left out.
template <class Visit>
void forEachOggPacket(ByteView content, Visit&& visit) {
  constexpr std::size_t kPortion = 65'536;
  ogg_sync_state sync{};
  ogg_stream_state stream{};
  const std::unique_ptr<ogg_sync_state, int (*)(ogg_sync_state*)> syncOwner(&sync, ogg_sync_clear);
  const std::unique_ptr<ogg_stream_state, int (*)(ogg_stream_state*)> streamOwner(&stream, ogg_stream_clear);
  ogg_sync_init(&sync);
  if (ogg_stream_init(&stream, static_cast<int>(ByteReader(content).littleAt(14, 4))) != 0) throw std::bad_alloc();
  for (std::size_t at = 0; at < content.size(); at += kPortion) {
    const ByteView portion = content.subspan(at, std::min(kPortion, content.size() - at));
    char* room = ogg_sync_buffer(&sync, static_cast<long>(portion.size()));
    if (room == nullptr) throw std::bad_alloc();
    std::ranges::copy(asText(portion), room);
    ogg_sync_wrote(&sync, static_cast<long>(portion.size()));
    for (ogg_page page; const int found = ogg_sync_pageout(&sync, &page);) {
      if (found < 0 || ogg_stream_pagein(&stream, &page) != 0) continue;
      ogg_packet packet{};
      for (int outcome = -1; outcome != 0;) {
        outcome = ogg_stream_packetout(&stream, &packet);  // Below 0 at a gap.
        if (outcome > 0) visit(packet);
      }
      if (ogg_page_eos(&page) != 0) return;
    }
  }
}

class OggOpusDecoder final : public CommentedDecoder {
 public:
  explicit OggOpusDecoder(ByteView content) : CommentedDecoder(content) {
    bytes_.reserve(content.size());
    int seen = 0;
    forEachOggPacket(content, [&](const ogg_packet& packet) {
      const ByteView body(packet.packet, static_cast<std::size_t>(packet.bytes));
      if (seen == 0) readHeader(ByteReader(body));
      if (++seen > 2) addPacket(body, packet);  // The second has the comments.
    });
    if (seen < 2) failToDecode("its Opus header is damaged");
    Format whole = format();
    whole.frames = std::max<std::int64_t>(statedTicks_ - skippedTicks_, 0) / ticksInFrame_;
    setFormat(whole);
    position_ = frameOf(0);
  }

 private:
  struct Packet {
    std::size_t offset, size;
    std::int64_t start, ticks;
  };

  void readHeader(const ByteReader& header) {
    const auto channels = static_cast<int>(header.byteAt(9));
    const bool isMapped = header.byteAt(18) != 0;
    if (!header.says(0, "OpusHead") || header.byteAt(8) > 15 || (!isMapped && channels > 2) ||
        !header.holds(0, isMapped ? 21 + static_cast<std::size_t>(channels) : 19)) {
      failToDecode("its Opus header is damaged");
    }
    const auto originalRate = static_cast<std::int32_t>(header.littleAt(12, 4));
    for (const int ticks : {2, 3, 4, 6}) ticksInFrame_ = originalRate <= kOpusClock / ticks ? ticks : ticksInFrame_;
    skippedTicks_ = header.littleAt(10, 2);
    setFormat({.channels = channels, .sampleRate = kOpusClock / ticksInFrame_, .hasOggOrder = true, .runsUp = true});

    std::array<unsigned char, 8> mapping = {0, 1};
    for (std::size_t i = 0; isMapped && i < mapping.size(); ++i) {
      mapping[i] = static_cast<unsigned char>(header.byteAt(21 + i));
    }
    const int streams = isMapped ? static_cast<int>(header.byteAt(19)) : 1;
    const int pairs = isMapped ? static_cast<int>(header.byteAt(20)) : channels - 1;
    state_.reset(opus_multistream_decoder_create(sampleRate(), channels, streams, pairs, mapping.data(), nullptr));
    if (!state_) failToDecode("its Opus header is damaged");
    const opus_int32 gain = static_cast<std::int16_t>(header.littleAt(16, 2));
    opus_multistream_decoder_ctl(state_.get(), OPUS_SET_GAIN_REQUEST, gain);
  }

  void addPacket(ByteView body, const ogg_packet& packet) {
    const std::int64_t start = packets_.empty() ? 0 : packets_.back().start + packets_.back().ticks;
    const int ticks =
        std::max(opus_packet_get_nb_samples(body.data(), static_cast<opus_int32>(body.size()), kOpusClock), 0);
    if (ticks > 0) packets_.push_back({bytes_.size(), body.size(), start, ticks});
    bytes_.insert(bytes_.end(), body.begin(), body.end());
    if (packet.granulepos < 0) return;
    // A recording of a broadcast does not begin at 0. The last page states less than it holds, to cut off padding.
    if (!firstTick_) firstTick_ = std::max<std::int64_t>(packet.granulepos - (start + ticks), 0);
    statedTicks_ = packet.granulepos - *firstTick_;
  }

  /// Below 0 for what is skipped.
  [[nodiscard]] std::int64_t frameOf(std::int64_t tick) const {
    return (tick / ticksInFrame_) - (skippedTicks_ / ticksInFrame_);
  }

  std::int64_t decode(float* samples, std::int64_t wanted) override {
    while (position_ < frames()) {
      if (decoded_.empty() && !decodePacket()) break;
      const bool isSkipped = position_ < 0;
      const std::int64_t count =
          decoded_.take(samples, std::min(wanted, (isSkipped ? 0 : frames()) - position_), format().channels);
      position_ += count;
      if (!isSkipped) return count;
    }
    return 0;
  }

  bool decodePacket() {
    if (next_ == packets_.size()) return false;
    const Packet& packet = packets_[next_++];
    const auto count = static_cast<int>(packet.ticks / ticksInFrame_);
    float* samples = decoded_.start(static_cast<std::size_t>(count) * format().channels);
    if (opus_multistream_decode_float(state_.get(), &bytes_[packet.offset], static_cast<opus_int32>(packet.size),
                                      samples, count, 0) != count) {
      failCutOff();
    }
    return true;
  }

  std::int64_t seekTowards(std::int64_t frame) override {
    if (packets_.empty()) failCutOff();
    const auto later = std::ranges::upper_bound(packets_, frame * ticksInFrame_, {}, &Packet::start);
    next_ = static_cast<std::size_t>(later - packets_.begin()) - 1;
    position_ = frameOf(packets_[next_].start);
    decoded_.clear();
    opus_multistream_decoder_ctl(state_.get(), OPUS_RESET_STATE);
    return std::max<std::int64_t>(position_, 0);
  }

  std::unique_ptr<OpusMSDecoder, void (*)(OpusMSDecoder*)> state_{nullptr, opus_multistream_decoder_destroy};
  int ticksInFrame_ = 1;
  std::int64_t skippedTicks_ = 0, statedTicks_ = 0;
  std::optional<std::int64_t> firstTick_;
  Bytes bytes_;
  std::vector<Packet> packets_;
  std::size_t next_ = 0;
  std::int64_t position_ = 0;
  DecodedPacket decoded_;
};

}  // namespace

std::unique_ptr<Decoder> openOpus(ByteView content) { return std::make_unique<OggOpusDecoder>(content); }

}  // namespace butai::audio
