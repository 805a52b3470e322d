#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "butai/core/math.hpp"

namespace butai::rig {

struct Kernels;
struct RigData;
struct Shape;

/// A clipping polygon, as convex pieces.
class ClipOutline {
 public:
  /// The kernels read this many points past the end of any that they are given.
  static constexpr std::size_t kPadding = 10;

  struct Piece {
    std::size_t first = 0, count = 0;
    Vec2 low, high;  ///< Its box, unless it is the only one.
  };

  explicit ClipOutline(const Kernels& kernels) : kernels_(kernels) {}

  /// With `hull`, the polygon's convex hull stands for it. `likelyPieces` are those of `findSetupPieces`, or none.
  void open(std::span<const Vec2> polygon, bool hull, std::span<const std::uint8_t> likelyPieces);

  [[nodiscard]] std::span<const Piece> pieces() const { return pieces_; }
  /// Counter-clockwise. The first comes again after the last.
  [[nodiscard]] std::span<const Vec2> cornersOf(const Piece& piece) const {
    return {&corners_[piece.first], piece.count};
  }

 private:
  /// Room for the corners of the next piece.
  Vec2* nextCorners(std::size_t count);
  /// Makes those a piece if they are plainly convex, and returns the way that they went round: 1 or -1. Else 0.
  int addIfConvex(std::size_t count);
  bool addLikelyPieces(std::span<const Vec2> polygon, std::span<const std::uint8_t> likely);
  void addPiece(std::span<const Vec2> corners);
  void closePiece(std::size_t count);
  void takeAnyOutline(std::span<const Vec2> polygon, bool hull);
  void takeHull();
  void cutIntoConvexPieces();

  const Kernels& kernels_;
  std::vector<Piece> pieces_;
  std::vector<Vec2> corners_, outline_, gathered_;
  std::size_t used_ = 0;  ///< Of `corners_`.
};

/// The convex pieces of a clipping polygon in the setup pose: for each, how many corners it has and then their numbers.
/// They mostly stay convex as it moves, which is far cheaper to check than to cut it again. Empty if it has only one.
[[nodiscard]] std::vector<std::uint8_t> findSetupPieces(const RigData& rig, const Shape& shape);

}  // namespace butai::rig
