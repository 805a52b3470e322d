#pragma once

#include <cstring>
#include <memory>
#include <sstream>
#include <stdexcept>
#include <vector>

#include <gif_lib.h>
#include <webp/demux.h>

#include "butai/image/image.hpp"
#include "support/files.hpp"
#include "support/process.hpp"

namespace butai::test {

/// An animation as a player would show it.
struct Film {
  std::vector<Image> frames;
  int milliseconds = 0;
};

inline Film decodeGifFilm(const std::string& file) {
  const auto close = [](GifFileType* open) { DGifCloseFile(open, nullptr); };
  std::istringstream content(readText(file));  // giflib cannot open a Japanese name on Windows.
  const auto read = [](GifFileType* gif, GifByteType* to, int count) {
    return static_cast<int>(static_cast<std::istream*>(gif->UserData)->readsome(reinterpret_cast<char*>(to), count));
  };
  const std::unique_ptr<GifFileType, decltype(close)> gif(DGifOpen(static_cast<std::istream*>(&content), read, nullptr),
                                                          close);
  if (!gif || DGifSlurp(gif.get()) != GIF_OK) throw std::runtime_error("cannot decode " + file);
  Film film;
  Image screen = Image::filled({gif->SWidth, gif->SHeight});
  for (int i = 0; i < gif->ImageCount; ++i) {
    GraphicsControlBlock control{};
    DGifSavedExtensionToGCB(gif.get(), i, &control);
    const GifImageDesc& box = gif->SavedImages[i].ImageDesc;
    Image& frame = film.frames.emplace_back(screen);
    for (int at = 0; at < box.Width * box.Height; ++at) {
      const int index = gif->SavedImages[i].RasterBits[at];
      const GifColorType color = gif->SColorMap->Colors[index];
      const IVec2 place(box.Left + (at % box.Width), box.Top + (at / box.Width));
      if (index != control.TransparentColor) frame.at(place.x, place.y) = {color.Red, color.Green, color.Blue, 255};
      screen.at(place.x, place.y) = control.DisposalMode == DISPOSE_BACKGROUND ? Rgba8{} : frame.at(place.x, place.y);
    }
    film.milliseconds += control.DelayTime * 10;
  }
  return film;
}

inline Film decodeWebpFilm(const std::string& file) {
  const std::string content = readText(file);
  const WebPData data{asBytes(content).data(), content.size()};
  const std::unique_ptr<WebPAnimDecoder, void (*)(WebPAnimDecoder*)> decoder(WebPAnimDecoderNew(&data, nullptr),
                                                                             WebPAnimDecoderDelete);
  WebPAnimInfo info{};
  if (WebPAnimDecoderGetInfo(decoder.get(), &info) == 0) throw std::runtime_error("cannot decode " + file);
  Film film;
  for (std::uint8_t* pixels = nullptr; WebPAnimDecoderGetNext(decoder.get(), &pixels, &film.milliseconds) != 0;) {
    Image& frame = film.frames.emplace_back(Image::filled(IVec2(info.canvas_width, info.canvas_height)));
    std::memcpy(static_cast<void*>(frame.pixels.data()), pixels, frame.pixels.size() * sizeof(Rgba8));
  }
  return film;
}

/// Takes `fps` frames from each second, so their number tells the video's length. Only libvpx reads a WebM's alpha.
inline std::vector<Image> decodeVideo(const std::string& file, int fps) {
  const TempFolder folder;
  const Finished run =
      runProgram({"ffmpeg", "-v", "error", "-c:v", file.ends_with(".webm") ? "libvpx-vp9" : "h264", "-i", file, "-vf",
                  "fps=" + std::to_string(fps), "-pix_fmt", "rgba", folder.path("%03d.png")});
  if (run.status != 0) throw std::runtime_error(run.err);
  std::vector<Image> frames;
  for (const std::string& name : diskFiles().list(folder.path()))
    frames.push_back(Image::load(folder.path(name)).value());
  return frames;
}

}  // namespace butai::test
