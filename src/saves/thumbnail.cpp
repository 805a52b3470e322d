// A store's thumbnail: a small PNG, kept as Base64 in the store's own file so that one write commits both.

#include <algorithm>
#include <array>
#include <cmath>

#include "butai/core/internal/base64.hpp"
#include "butai/saves/store.hpp"
#include "saves/open_store.hpp"

namespace butai {
namespace {

std::string base64Of(ByteView bytes) {
  constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  for (std::size_t at = 0; at < bytes.size(); at += 3) {
    const std::size_t count = std::min<std::size_t>(3, bytes.size() - at);
    std::uint32_t bits = 0;
    for (std::size_t i = 0; i < 3; ++i) bits = (bits << 8U) | (i < count ? bytes[at + i] : 0U);
    for (std::size_t i = 0; i < 4; ++i) text += i <= count ? kDigits[(bits >> (18 - (6 * i))) & 63U] : '=';
  }
  return text;
}

/// Colours count by their alpha, so that what is transparent tints nothing.
Rgba8 averageOf(const Image& picture, IVec2 low, IVec2 high) {
  std::array<std::uint64_t, 4> sums = {};
  for (int y = low.y; y < high.y; ++y) {
    for (int x = low.x; x < high.x; ++x) {
      const Rgba8 pixel = picture.at(x, y);
      const std::uint64_t alpha = pixel.a;
      sums = {sums[0] + (pixel.r * alpha), sums[1] + (pixel.g * alpha), sums[2] + (pixel.b * alpha), sums[3] + alpha};
    }
  }
  if (sums[3] == 0) return {};
  const auto mean = [](std::uint64_t sum, std::uint64_t count) {
    return static_cast<std::uint8_t>((sum + (count / 2)) / count);
  };
  const auto area = static_cast<std::uint64_t>(high.x - low.x) * static_cast<std::uint64_t>(high.y - low.y);
  return {mean(sums[0], sums[3]), mean(sums[1], sums[3]), mean(sums[2], sums[3]), mean(sums[3], area)};
}

Image shrunkToFit(const Image& picture, IVec2 largest) {
  const double scale = std::min({1.0, 1.0 * largest.x / picture.width, 1.0 * largest.y / picture.height});
  const auto scaled = [scale](int side) { return std::max(static_cast<int>(std::lround(side * scale)), 1); };
  Image result = Image::filled({scaled(picture.width), scaled(picture.height)});
  const auto source = [&](std::int64_t x, std::int64_t y) {
    return IVec2(x * picture.width / result.width, y * picture.height / result.height);
  };
  for (int y = 0; y < result.height; ++y) {
    for (int x = 0; x < result.width; ++x) result.at(x, y) = averageOf(picture, source(x, y), source(x + 1, y + 1));
  }
  return result;
}

}  // namespace

void Store::setThumbnail(const Image& picture, IVec2 largest) const {
  const bool isWhole = picture.width > 0 && picture.height > 0 &&
                       std::ssize(picture.pixels) == std::int64_t{picture.width} * picture.height;
  // The encoder says what is wrong with one that is not.
  const Result<Bytes> png = picture.empty() ? Bytes() : encodePng(isWhole ? shrunkToFit(picture, largest) : picture);
  if (!png) {
    open_->warn(png.error());
    return;
  }
  open_->content.thumbnail = base64Of(*png);
  open_->changed = true;
}

Image Store::thumbnail() const {
  if (open_->content.thumbnail.empty()) return {};
  Result<Image> picture = Image::fromMemory(fromBase64(open_->content.thumbnail).value_or(Bytes()));
  if (picture) return std::move(*picture);
  open_->warn({.file = open_->files().currentPath(), .place = "thumbnail", .cause = picture.error().cause});
  return {};
}

}  // namespace butai
