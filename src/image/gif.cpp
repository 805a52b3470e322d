#include <algorithm>
#include <array>
#include <cstring>
#include <memory>

#include <gif_lib.h>

#include "image/formats.hpp"

namespace butai::image {
namespace {

int readGifBytes(GifFileType* gif, GifByteType* out, int wanted) {
  ByteView& rest = *static_cast<ByteView*>(gif->UserData);
  const std::size_t count = std::min(static_cast<std::size_t>(wanted), rest.size());
  std::memcpy(out, rest.data(), count);
  rest = rest.subspan(count);
  return static_cast<int>(count);
}

[[noreturn]] void failGif(int code) {
  const char* text = GifErrorString(code);
  damaged("GIF", text != nullptr ? text : "it cannot be read");
}

void checkGif(const GifFileType& gif, int status) {
  if (status == GIF_ERROR) failGif(gif.Error);
}

/// Reads up to the first frame's pixels, and returns the index of its transparent colour.
int seekFirstFrame(GifFileType& gif) {
  GraphicsControlBlock control{.TransparentColor = NO_TRANSPARENT_COLOR};
  for (GifRecordType record{}; record != IMAGE_DESC_RECORD_TYPE;) {
    checkGif(gif, DGifGetRecordType(&gif, &record));
    if (record == TERMINATE_RECORD_TYPE) damaged("GIF", "it has no frame");
    if (record != EXTENSION_RECORD_TYPE) continue;
    int code = 0;
    GifByteType* block = nullptr;
    checkGif(gif, DGifGetExtension(&gif, &code, &block));
    if (code == GRAPHICS_EXT_FUNC_CODE && block != nullptr) DGifExtensionToGCB(block[0], block + 1, &control);
    while (block != nullptr) checkGif(gif, DGifGetExtensionNext(&gif, &block));
  }
  checkGif(gif, DGifGetImageDesc(&gif));
  return control.TransparentColor;
}

}  // namespace

Image decodeGif(ByteView content) {
  int code = 0;
  const auto close = [](GifFileType* file) { DGifCloseFile(file, nullptr); };
  const std::unique_ptr<GifFileType, decltype(close)> gif(DGifOpen(&content, readGifBytes, &code), close);
  if (!gif) failGif(code);

  const int transparent = seekFirstFrame(*gif);
  const GifImageDesc& frame = gif->Image;
  const ColorMapObject* palette = frame.ColorMap != nullptr ? frame.ColorMap : gif->SColorMap;
  if (palette == nullptr) damaged("GIF", "it has no palette");
  checkSize(frame.Width, frame.Height);
  Image result =
      allocate(std::max(gif->SWidth, frame.Left + frame.Width), std::max(gif->SHeight, frame.Top + frame.Height));

  std::vector<GifPixelType> line(static_cast<std::size_t>(frame.Width));
  const auto readRows = [&](int first, int step) {
    for (int y = first; y < frame.Height; y += step) {
      checkGif(*gif, DGifGetLine(gif.get(), line.data(), frame.Width));
      Rgba8* out = &result.at(frame.Left, frame.Top + y);
      for (const int index : line) {
        if (index != transparent && index < palette->ColorCount) {
          const GifColorType& color = palette->Colors[index];
          *out = {color.Red, color.Green, color.Blue, 255};
        }
        ++out;
      }
    }
  };
  if (frame.Interlace) {
    for (const IVec2 pass : std::array<IVec2, 4>{{{0, 8}, {4, 8}, {2, 4}, {1, 2}}}) readRows(pass.x, pass.y);
  } else {
    readRows(0, 1);
  }
  return result;
}

}  // namespace butai::image
