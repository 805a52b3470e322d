#include <algorithm>

#include "audio/codecs/codecs.hpp"
#include "audio/container.hpp"
#include "audio/loop_tags.hpp"
#include "butai/core/internal/byte_reader.hpp"

namespace butai::audio {

std::unique_ptr<Decoder> openWithCodecs(ByteView content) {
  const ByteReader fields(content);
  if (fields.says(0, "RIFF")) return openWav(content);
  if (fields.says(0, "fLaC")) return openFlac(content);
  if (!fields.says(0, "OggS")) return openMp3(content);
  return fields.says(27 + fields.byteAt(26), "OpusHead") ? openOpus(content) : openVorbis(content);
}

std::optional<LoopPoints> CommentedDecoder::loopPoints() const { return taggedLoop(comments(content_), sampleRate()); }

float* DecodedPacket::start(std::size_t count) {
  samples_.assign(count, 0);
  next_ = 0;
  return samples_.data();
}

std::int64_t DecodedPacket::take(float* out, std::int64_t frames, int channels) {
  const std::size_t count = std::min(static_cast<std::size_t>(frames * channels), samples_.size() - next_);
  std::copy_n(samples_.data() + next_, count, out);
  next_ += count;
  return static_cast<std::int64_t>(count) / channels;
}

}  // namespace butai::audio
