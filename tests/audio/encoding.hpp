#pragma once

#include <sndfile.h>

#include "butai/core/path.hpp"
#include "signals.hpp"
#include "support/files.hpp"

namespace butai::test {

inline constexpr int kWav = SF_FORMAT_WAV | SF_FORMAT_PCM_16;
inline constexpr int kFlac = SF_FORMAT_FLAC | SF_FORMAT_PCM_16;
inline constexpr int kVorbis = SF_FORMAT_OGG | SF_FORMAT_VORBIS;
inline constexpr int kOpus = SF_FORMAT_OGG | SF_FORMAT_OPUS;
inline constexpr int kMp3 = SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III;

inline Bytes encoded(const Samples& samples, int format, int channels = 1, void (*prepare)(SNDFILE*) = nullptr,
                     int rate = 48'000) {
  const TempFolder folder;
  SF_INFO info{.samplerate = rate, .channels = channels, .format = format};
#ifdef _WIN32
  SNDFILE* file = sf_wchar_open(path::toNative(folder.path("sound")).c_str(), SFM_WRITE, &info);
#else
  SNDFILE* file = sf_open(folder.path("sound").c_str(), SFM_WRITE, &info);
#endif
  if (prepare != nullptr) prepare(file);
  sf_write_float(file, samples.data(), std::ssize(samples));
  sf_close(file);
  return diskFiles().read(folder.path("sound")).value();
}

}  // namespace butai::test
