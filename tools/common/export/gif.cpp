#include <array>
#include <vector>

#include <gif_lib.h>

#include "common/export/palette.hpp"
#include "common/export/writer.hpp"

namespace butai::tool {
namespace {

constexpr GifPixelType kClearIndex = 255;

/// GIF has no half-clear pixels. Those that stay keep their own colour, so edges take on no background's.
bool isSolid(Rgba8 pixel) { return pixel.a >= 128; }

class GifWriter final : public ClipWriter {
 public:
  using ClipWriter::ClipWriter;
  ~GifWriter() override {
    if (gif_ != nullptr) EGifCloseFile(gif_, nullptr);
  }

  [[nodiscard]] bool needsTwoPasses() const override { return true; }

  void analyze(const Image& frame) override {
    for (const Rgba8 pixel : frame.pixels) {
      if (isSolid(pixel)) {
        palette_.count(pixel);
      } else {
        isOpaque_ = false;
      }
    }
  }

  Result<> add(int number, Image& frame) override {
    if ((number == 0 && !begin()) || !putFrame(number, indexed(frame))) return clip.writeFailure("cannot encode GIF");
    return {};
  }

  Result<> finish() override {
    if (EGifCloseFile(std::exchange(gif_, nullptr), nullptr) != GIF_OK) return clip.writeFailure("cannot encode GIF");
    return clip.save(clip.output.path(), content_);
  }

 private:
  static int append(GifFileType* gif, const GifByteType* bytes, int count) {
    Bytes& content = *static_cast<Bytes*>(gif->UserData);
    content.insert(content.end(), bytes, bytes + count);
    return count;
  }

  bool begin() {
    palette_.choose(kClearIndex);
    std::array<GifColorType, 256> colors{};
    for (std::size_t i = 0; i < palette_.colors().size(); ++i) {
      const Vec3 color = palette_.colors()[i];
      colors[i] = {static_cast<GifByteType>(color.x), static_cast<GifByteType>(color.y),
                   static_cast<GifByteType>(color.z)};
    }
    const ColorMapObject map{.ColorCount = 256, .BitsPerPixel = 8, .Colors = colors.data()};
    gif_ = EGifOpen(&content_, append, nullptr);
    if (gif_ == nullptr) return false;
    EGifSetGifVersion(gif_, true);
    constexpr std::string_view kLoopExtension = "NETSCAPE2.0";
    constexpr std::array<GifByteType, 3> kForEver = {1, 0, 0};
    return EGifPutScreenDesc(gif_, clip.size.x, clip.size.y, 8, kClearIndex, &map) == GIF_OK &&
           EGifPutExtensionLeader(gif_, APPLICATION_EXT_FUNC_CODE) == GIF_OK &&
           EGifPutExtensionBlock(gif_, kLoopExtension.size(), &kLoopExtension.front()) == GIF_OK &&
           EGifPutExtensionBlock(gif_, kForEver.size(), kForEver.data()) == GIF_OK &&
           EGifPutExtensionTrailer(gif_) == GIF_OK;
  }

  /// An opaque clip keeps the last frame on the screen, so what has not changed is left clear.
  std::vector<GifPixelType> indexed(const Image& frame) {
    std::vector<GifPixelType> indices(frame.pixels.size(), kClearIndex);
    shown_.resize(indices.size(), kClearIndex);
    std::size_t at = 0;
    for (int y = 0; y < frame.height; ++y) {
      for (int x = 0; x < frame.width; ++x, ++at) {
        if (!isSolid(frame.pixels[at])) continue;
        const GifPixelType index = palette_.indexOf(frame.pixels[at], x, y);
        if (!isOpaque_ || std::exchange(shown_[at], index) != index) indices[at] = index;
      }
    }
    return indices;
  }

  bool putFrame(int number, std::vector<GifPixelType> indices) {
    const auto at = [&](int x, int y) { return &indices[(static_cast<std::size_t>(y) * clip.size.x) + x]; };
    // Decoders differ on what lies outside a first frame that does not fill the screen.
    const PixelBox box = number == 0 ? PixelBox{{0, 0}, clip.size}
                                     : boxAround(clip.size, [&](int x, int y) { return *at(x, y) != kClearIndex; });
    const GraphicsControlBlock control{.DisposalMode = isOpaque_ ? DISPOSE_DO_NOT : DISPOSE_BACKGROUND,
                                       .DelayTime = clip.ticksAt(number + 1, 100) - clip.ticksAt(number, 100),
                                       .TransparentColor = kClearIndex};
    std::array<GifByteType, 4> block{};
    EGifGCBToExtension(&control, block.data());
    bool written = EGifPutExtension(gif_, GRAPHICS_EXT_FUNC_CODE, block.size(), block.data()) == GIF_OK &&
                   EGifPutImageDesc(gif_, box.low.x, box.low.y, box.size().x, box.size().y, false, nullptr) == GIF_OK;
    for (int y = box.low.y; written && y < box.high.y; ++y) {
      written = EGifPutLine(gif_, at(box.low.x, y), box.size().x) == GIF_OK;
    }
    return written;
  }

  Palette palette_;
  bool isOpaque_ = true;
  std::vector<GifPixelType> shown_;
  Bytes content_;
  GifFileType* gif_ = nullptr;
};

}  // namespace

std::unique_ptr<ClipWriter> makeGifWriter(Clip clip) { return std::make_unique<GifWriter>(std::move(clip)); }

}  // namespace butai::tool
