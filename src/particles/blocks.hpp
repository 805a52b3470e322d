#pragma once

#include <array>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "butai/scene/particles.hpp"

namespace butai::particles {

/// A particle with no more time left than this is dead, which forgives the rounding in a sum of frame times.
inline constexpr float kLifeSlack = 1e-4F;

struct Forces {
  Vec3 gravity{0, 0, 0};
  float drag = 0;

  friend bool operator==(const Forces&, const Forces&) = default;
};

/// The exact effect of gravity and drag over some time, so that long steps and short ones lead to the same place.
struct Motion {
  Motion() = default;
  Motion(const Forces& forces, double seconds);

  [[nodiscard]] Vec3 position(Vec3 start, Vec3 velocity) const { return start + ((velocity * carry) + fall); }
  [[nodiscard]] Vec3 velocity(Vec3 start) const { return (start * keep) + gain; }

  double elapsed = 0;
  float carry = 0;
  float keep = 1;
  Vec3 fall{0, 0, 0};
  Vec3 gain{0, 0, 0};
};

/// What only some effects need of each particle. The default changes nothing.
struct ParticleExtras {
  Vec3 center{0, 0, 0};  ///< Of its emitter.
  Vec3 axis{0, 0, 1};    ///< Turning about it is clockwise.
  float radial = 0, tangential = 0;
  float untilPush = 0;  ///< The time until those accelerations next act.
  Vec3 arm{0, 0, 0};    ///< Where an orbit of radius 1 starts.
  float radius = 0, endRadius = 0;
  float orbitSpeed = 0;  ///< In radians.
  std::optional<float> endSize;
  std::optional<Rgba8> endColor;
};

/// Particles in the order of their birth, as a structure of arrays. The dead keep their places until `compact`.
///
/// Rewriting the columns in each frame would be bound by memory. One Motion is exact for a whole block and for any
/// length of time, so it is only noted as `pending`: drawing applies it as it reads, and `applyPending` before any
/// other use.
struct Block {
  /// A block stays in the cache while it is worked on. A power of two would put all columns in the same cache sets.
  static constexpr std::size_t kCapacity = 1008;
  enum Column : std::uint8_t { X, Y, Z, Vx, Vy, Vz, TimeLeft, Lifetime, Size, Rotation, Spin, Custom, Columns };

  /// Lets time pass. The forces must be those of what is pending already.
  void advance(const Forces& forces, double seconds);
  void applyPending();
  /// Moves one particle. No motion may be pending.
  void advanceOne(std::size_t index, const Motion& motion);
  void countLiving();
  /// Closes the gaps of the dead, and applies what is pending.
  void compact();
  /// Moves all of another's living particles here. This must be compact, and have room.
  void append(Block& other);
  [[nodiscard]] ParticleSpans spans(std::size_t emitter, std::size_t first = 0);

  [[nodiscard]] Vec3 vector(Column first, std::size_t index) const {
    return {columns[first][index], columns[first + 1][index], columns[first + 2][index]};
  }

  void setVector(Column first, std::size_t index, Vec3 value) {
    for (int axis = 0; axis < 3; ++axis) columns[first + axis][index] = value[axis];
  }

  // Only the first `size` of each are set.
  alignas(64) std::array<std::array<float, kCapacity>, Columns> columns;
  std::array<Rgba8, kCapacity> colors;
  std::vector<ParticleExtras> extras;  ///< None, or one for each particle.
  bool hasRadialMotion = false;        ///< Some of them need `advanceRadial`, so no motion is ever pending.
  std::size_t size = 0;
  std::size_t living = 0;
  Motion pending;
  float shortestLife = 0;  ///< No living particle has less in its TimeLeft, so until then none need be counted.
  bool movesInZ = false;   ///< False saves a 2D effect a third of the work.
};

/// Moves one particle that has `extras`, with its orbit and the pull of its emitter. No motion may be pending.
void advanceRadial(Block& block, std::size_t index, const Forces& forces, const Motion& whole);

/// One emitter's particles, oldest first. Their order never changes, so none flickers over and under another.
class BlockList {
 public:
  /// Moves each block, gives it to `visit`, and then frees the places of the dead.
  template <class Visit>
  void advance(const Forces& forces, double seconds, Visit&& visit) {
    const bool changed = std::exchange(forces_, forces) != forces;
    for (std::size_t i = 0; i < blocks_.size(); ++i) {
      if (changed) blocks_[i]->applyPending();
      blocks_[i]->advance(forces, seconds);
      visit(*blocks_[i]);
      compactIfSparse(i);
    }
    dropEmptyBlocks();
  }

  /// The last block, with nothing pending and with room for at least one more.
  [[nodiscard]] Block& blockWithRoom();
  void clear();
  /// Frees the unused blocks beyond so many.
  void keepSpares(std::size_t count);

  [[nodiscard]] std::size_t living() const;
  [[nodiscard]] std::size_t allocatedBlocks() const { return blocks_.size() + spare_.size(); }
  [[nodiscard]] const std::vector<std::unique_ptr<Block>>& blocks() const { return blocks_; }

 private:
  void compactIfSparse(std::size_t index);
  void dropEmptyBlocks();

  Forces forces_;
  std::vector<std::unique_ptr<Block>> blocks_;
  std::vector<std::unique_ptr<Block>> spare_;
};

}  // namespace butai::particles
