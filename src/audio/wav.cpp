#include "butai/audio/internal/wav.hpp"

#include <algorithm>
#include <cstdio>

#include <sndfile.h>

#include "audio/decoder.hpp"

namespace butai::audio {

Result<Bytes> encodeWav(std::span<const std::int16_t> samples, int channels, int sampleRate) {
  struct Output {
    Bytes bytes;
    sf_count_t at = 0;
  } out;
  SF_VIRTUAL_IO io{
      .get_filelen = [](void* user) -> sf_count_t { return std::ssize(static_cast<Output*>(user)->bytes); },
      .seek =
          [](sf_count_t offset, int whence, void* user) {
            auto& [bytes, at] = *static_cast<Output*>(user);
            return at = offset + (whence == SEEK_SET ? 0 : (whence == SEEK_CUR ? at : std::ssize(bytes)));
          },
      .write =
          [](const void* data, sf_count_t count, void* user) {
            auto& [bytes, at] = *static_cast<Output*>(user);
            bytes.resize(std::max(bytes.size(), static_cast<std::size_t>(at + count)));
            std::copy_n(static_cast<const std::uint8_t*>(data), count, bytes.data() + at);
            at += count;
            return count;
          },
      .tell = [](void* user) { return static_cast<Output*>(user)->at; }};
  SF_INFO info{.samplerate = sampleRate, .channels = channels, .format = SF_FORMAT_WAV | SF_FORMAT_PCM_16};
  const std::scoped_lock lock(openingMutex);
  SNDFILE* file = sf_open_virtual(&io, SFM_WRITE, &info, &out);
  if (file == nullptr) return failure({.code = ErrorCode::InvalidArgument, .cause = sf_strerror(nullptr)});
  sf_write_short(file, samples.data(), std::ssize(samples));
  sf_close(file);
  return std::move(out.bytes);
}

}  // namespace butai::audio
