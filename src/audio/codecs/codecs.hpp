#pragma once

#include <vector>

#include "audio/decoder.hpp"

/// The decoders for browsers, where libsndfile cannot be linked. They give its lengths and samples.
namespace butai::audio {

[[nodiscard]] std::unique_ptr<Decoder> openFlac(ByteView content);
/// `loop` is that of a WAV file around it.
[[nodiscard]] std::unique_ptr<Decoder> openMp3(ByteView content, std::optional<LoopPoints> loop = {});
[[nodiscard]] std::unique_ptr<Decoder> openOpus(ByteView content);
[[nodiscard]] std::unique_ptr<Decoder> openVorbis(ByteView content);
[[nodiscard]] std::unique_ptr<Decoder> openWav(ByteView content);

/// For a file whose comments hold its loop.
class CommentedDecoder : public Decoder {
 public:
  explicit CommentedDecoder(ByteView content) : content_(content) {}
  [[nodiscard]] std::optional<LoopPoints> loopPoints() const final;

 private:
  ByteView content_;
};

/// The samples of a packet, which are handed out in any portions.
class DecodedPacket {
 public:
  /// Room for the samples of the next.
  [[nodiscard]] float* start(std::size_t count);
  [[nodiscard]] bool empty() const { return next_ == samples_.size(); }
  void clear() { next_ = samples_.size(); }
  /// Returns how many frames there were.
  std::int64_t take(float* out, std::int64_t frames, int channels);

 private:
  std::vector<float> samples_;
  std::size_t next_ = 0;
};

}  // namespace butai::audio
