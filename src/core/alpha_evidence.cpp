// Tells straight from premultiplied alpha by an image's pixels.

#include <algorithm>
#include <cstdlib>
#include <vector>

#include "butai/core/pixels.hpp"

namespace butai {
namespace {

int brightestChannel(Rgba8 pixel) { return std::max({pixel.r, pixel.g, pixel.b}); }

/// Counts of two kinds of evidence: premultiplied colour never exceeds its alpha, and it fades as its alpha does.
struct AlphaTally {
  void countPixel(Rgba8 pixel) {
    // Lossy formats and resampling push up to a tenth of the soft pixels a little past their alpha, and very few far.
    constexpr int kLittle = 8, kFar = 64;
    constexpr int kVisible = 8;
    const int color = brightestChannel(pixel), excess = color - pixel.a;
    if (excess > kLittle) ++past;
    if (excess > kFar) ++farPast;
    if (excess > kLittle || (pixel.a != 0 && pixel.a != 255)) ++soft;
    if (color * (255 - pixel.a) > kVisible * 255) ++affected;
  }

  /// Follows a row or a column. `anchor` is the latest pixel on it at which the alpha had changed by much.
  void countEdge(Rgba8& anchor, Rgba8 pixel) {
    constexpr int kLeastGap = 4;
    if (anchor.a != 0 && pixel.a != 0 && std::abs(anchor.a - pixel.a) < std::clamp(anchor.a / 4, 8, 32)) {
      // The colour of a flat area may drift, and only its end lies on the edge.
      if (anchor.a == pixel.a || pixel.a == 255) anchor = pixel;
      return;
    }
    const auto [faint, solid] = pixel.a < anchor.a ? std::pair(pixel, anchor) : std::pair(anchor, pixel);
    anchor = pixel;
    if (faint.a == 0) return;
    const int color = brightestChannel(faint), ifStraight = brightestChannel(solid);
    const int ifPremultiplied = ifStraight * faint.a / solid.a, gap = ifStraight - ifPremultiplied;
    if (gap < kLeastGap) return;
    if (std::abs(color - ifStraight) * 4 <= gap) ++keepColor;
    if (std::abs(color - ifPremultiplied) * 4 <= gap) ++fadeColor;
  }

  [[nodiscard]] AlphaEvidence verdict() const {
    // A few edges say nothing of a large soft area.
    const bool hasEdges = (keepColor + fadeColor) * 1000 > affected;
    // A dark outline fades as premultiplied colour does, but never on nearly all of an image's edges.
    const bool onlyLossy = hasEdges && fadeColor > 8 * keepColor && farPast * 100 <= soft && past * 3 <= soft;
    if (!onlyLossy && (past * 7 > soft || farPast * 200 > soft)) return AlphaEvidence::Straight;
    if (hasEdges && 2 * keepColor > (past * 25 > soft ? 2 : 3) * fadeColor) return AlphaEvidence::Straight;
    if (affected * 20 <= soft) return AlphaEvidence::Either;
    return hasEdges && fadeColor > 2 * keepColor ? AlphaEvidence::Premultiplied : AlphaEvidence::Unclear;
  }

  std::uint64_t soft = 0, past = 0, farPast = 0;
  std::uint64_t affected = 0;  ///< Pixels that the two readings would draw visibly differently.
  std::uint64_t keepColor = 0, fadeColor = 0;
};

AlphaTally tallyAlpha(std::span<const Rgba8> pixels, std::size_t width) {
  AlphaTally tally;
  std::vector<Rgba8> above(std::min(width, pixels.size()));
  while (!pixels.empty()) {
    const std::span<const Rgba8> row = pixels.first(width == 0 ? pixels.size() : std::min(width, pixels.size()));
    Rgba8 left = {};
    for (std::size_t x = 0; x < row.size(); ++x) {
      if (row[x].a != 255) tally.countPixel(row[x]);
      tally.countEdge(left, row[x]);
      if (width != 0) tally.countEdge(above[x], row[x]);
    }
    pixels = pixels.subspan(row.size());
  }
  return tally;
}

}  // namespace

AlphaEvidence examineAlpha(std::span<const Rgba8> pixels, std::size_t width) {
  return tallyAlpha(pixels, width).verdict();
}

bool looksPremultiplied(std::span<const Rgba8> pixels) { return examineAlpha(pixels) != AlphaEvidence::Straight; }

}  // namespace butai
