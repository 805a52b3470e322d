#pragma once

#include <string>
#include <string_view>

namespace butai::test {

/// A WAV file: mono, 16 bits, 48 kHz, of one level throughout.
inline std::string steadyWav(float level, double seconds) {
  std::string file;
  const auto put = [&](std::string_view tag, std::initializer_list<int> words) {
    file += tag;
    for (const int word : words) file += {static_cast<char>(word), static_cast<char>(word >> 8)};
  };
  const auto bytes = static_cast<int>(seconds * 48'000) * 2;
  put("RIFF", {bytes + 36, (bytes + 36) >> 16});
  put("WAVEfmt ", {16, 0, 1, 1, 48'000, 0, 96'000, 96'000 >> 16, 2, 16});
  put("data", {bytes, bytes >> 16});
  for (int i = 0; i < bytes; i += 2) put("", {static_cast<int>(level * 32'768)});
  return file;
}

}  // namespace butai::test
