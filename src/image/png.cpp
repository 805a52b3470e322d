#include <algorithm>
#include <array>
#include <cstring>

#include <png.h>

#include "butai/core/internal/failure.hpp"
#include "image/formats.hpp"

namespace butai {
namespace {

/// libpng's low-level reader, because its simplified one changes pixels by the file's gamma. Errors arrive by longjmp,
/// so the functions that call setjmp hold nothing that needs a destructor.
class PngReader {
 public:
  explicit PngReader(ByteView content)
      : rest_(content),
        png_(png_create_read_struct(PNG_LIBPNG_VER_STRING, this, onError, [](png_structp, png_const_charp) {})),
        info_(png_create_info_struct(png_)) {}
  ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }
  PngReader(const PngReader&) = delete;
  PngReader& operator=(const PngReader&) = delete;

  Image read() {
    if (info_ == nullptr) throw std::bad_alloc();
    // Deflate packs at most 1,032 bytes into one, and a byte holds at most 8 pixels.
    const std::uint64_t mostPixels = std::uint64_t{rest_.size()} * 1032 * 8;
    if (!readHeader()) image::damaged("PNG", message_.data());
    Image result = image::allocate(png_get_image_width(png_, info_), png_get_image_height(png_, info_), mostPixels);
    if (!readPixels(result)) image::damaged("PNG", message_.data());
    return result;
  }

 private:
  bool readHeader() {
    if (setjmp(png_jmpbuf(png_)) != 0) return false;
    png_set_read_fn(png_, this, onRead);
    png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);  // So that our own limit is the one reported.
    png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);  // Skips text and profiles.
    png_read_info(png_, info_);
    return true;
  }

  bool readPixels(Image& result) {
    if (setjmp(png_jmpbuf(png_)) != 0) return false;
    png_set_expand(png_);
    png_set_scale_16(png_);
    png_set_gray_to_rgb(png_);
    png_set_add_alpha(png_, 0xFF, PNG_FILLER_AFTER);
    const int passes = png_set_interlace_handling(png_);
    png_read_update_info(png_, info_);
    for (int pass = 0; pass < passes; ++pass) {
      for (int y = 0; y < result.height; ++y) {
        png_read_row(png_, reinterpret_cast<png_bytep>(&result.at(0, y)), nullptr);
      }
    }
    return true;
  }

  static void onRead(png_structp png, png_bytep out, std::size_t count) {
    ByteView& rest = static_cast<PngReader*>(png_get_io_ptr(png))->rest_;
    if (count > rest.size()) png_error(png, "the file ends early");
    std::memcpy(out, rest.data(), count);
    rest = rest.subspan(count);
  }

  [[noreturn]] static void onError(png_structp png, png_const_charp text) {
    auto& message = static_cast<PngReader*>(png_get_error_ptr(png))->message_;
    std::copy_n(text, std::min(std::strlen(text), message.size() - 1), message.begin());
    png_longjmp(png, 1);
  }

  ByteView rest_;
  std::array<char, 200> message_{};
  png_structp png_;
  png_infop info_;
};

}  // namespace

Image image::decodePng(ByteView content) { return PngReader(content).read(); }

Bytes image::pngOf(const Image& image) {
  png_image header{.version = PNG_IMAGE_VERSION,
                   .width = static_cast<png_uint_32>(image.width),
                   .height = static_cast<png_uint_32>(image.height),
                   .format = PNG_FORMAT_RGBA};
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(header);
  Bytes content(size);
  if (png_image_write_to_memory(&header, content.data(), &size, 0, image.pixels.data(), 0, nullptr) == 0) {
    throw Failure({.code = ErrorCode::WriteFailed, .cause = header.message});
  }
  content.resize(size);
  content.shrink_to_fit();
  return content;
}

}  // namespace butai
