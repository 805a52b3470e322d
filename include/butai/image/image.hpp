#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "butai/core/color.hpp"
#include "butai/core/error.hpp"
#include "butai/core/files.hpp"
#include "butai/core/math.hpp"

namespace butai {

/// A picture in memory: rows from the top, with no padding. Loading gives, and saving takes, the values as a file
/// stores them, which normally means straight alpha; see `premultiply`.
struct Image {
  int width = 0;
  int height = 0;
  std::vector<Rgba8> pixels = {};  ///< `width * height` of them.

  /// Reads PNG, JPEG, WebP, GIF, BMP or TGA, told from the content. An animation gives its first frame. Gamma, colour
  /// profiles and orientation tags are ignored. Safe on any thread.
  [[nodiscard]] static Result<Image> load(std::string_view path, const FileSource& files = diskFiles());
  /// The same from memory. `file` is the name that errors give.
  [[nodiscard]] static Result<Image> fromMemory(ByteView content, std::string_view file = {});
  /// Whether a file's content begins like one of those formats.
  [[nodiscard]] static bool recognizes(ByteView content);
  /// A picture of one colour. A negative side counts as 0.
  [[nodiscard]] static Image filled(IVec2 size, Rgba8 color = {});

  /// In pixels.
  [[nodiscard]] IVec2 size() const { return {width, height}; }
  [[nodiscard]] bool empty() const { return pixels.empty(); }

  /// The pixel in column `x` of row `y`, which must be inside the picture.
  [[nodiscard]] Rgba8& at(int x, int y) { return pixels[indexOf(x, y)]; }
  [[nodiscard]] const Rgba8& at(int x, int y) const { return pixels[indexOf(x, y)]; }

  friend bool operator==(const Image&, const Image&) = default;

 private:
  [[nodiscard]] std::size_t indexOf(int x, int y) const {
    return (static_cast<std::size_t>(y) * static_cast<std::size_t>(width)) + static_cast<std::size_t>(x);
  }
};

/// The content of a PNG file that holds exactly these pixels.
[[nodiscard]] Result<Bytes> encodePng(const Image& image);

/// Saves a PNG file. A failure leaves an older file whole.
[[nodiscard]] Result<> savePng(std::string_view path, const Image& image);

}  // namespace butai
