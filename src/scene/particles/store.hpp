#pragma once

#include <array>
#include <memory>
#include <vector>

#include "butai/scene/particles.hpp"

namespace butai::particles {

/// A particle with no more time left than this is dead, which forgives the rounding in a sum of frame times.
inline constexpr float kLastMoment = 1e-4F;

/// The exact effect of gravity and drag over some time, so that long steps and short ones lead to the same place.
struct Motion {
  Motion(Vec3 gravity, float drag, double seconds);

  float elapsed;
  float carry;  ///< position += velocity * carry + fall
  float keep;   ///< velocity = velocity * keep + gain
  Vec3 fall;
  Vec3 gain;
};

/// Particles in the order of their birth, as a structure of arrays. The dead keep their places until `compact`.
struct Block {
  /// A block stays in the cache while it is worked on. A power of two would put all columns in the same cache sets.
  static constexpr std::size_t kCapacity = 1008;
  enum Column : std::uint8_t { X, Y, Z, Vx, Vy, Vz, TimeLeft, Lifetime, Size, Rotation, Spin, Custom, Columns };

  /// Moves and ages all of them.
  void advance(const Motion& motion);
  void advanceOne(std::size_t index, const Motion& motion);
  void countLiving();
  void compact();
  /// Moves all of another's living particles here. This must be compact, and have room.
  void absorb(Block& other);
  [[nodiscard]] ParticleSpans spans(std::size_t emitter, std::size_t first = 0);

  [[nodiscard]] Vec3 vector(Column first, std::size_t index) const {
    return {columns[first][index], columns[first + 1][index], columns[first + 2][index]};
  }

  // Only the first `size` of each are set.
  alignas(64) std::array<std::array<float, kCapacity>, Columns> columns;
  std::array<Rgba8, kCapacity> colors;
  std::size_t size = 0;
  std::size_t living = 0;
  bool movesInZ = false;  ///< False saves a 2D effect a third of the work.
};

/// One emitter's particles, oldest first. Their order never changes, so none flickers over and under another.
class Store {
 public:
  /// Moves each block, gives it to `visit`, and then tidies up after the dead.
  template <class Visit>
  void advance(const Motion& motion, Visit&& visit) {
    for (std::size_t i = 0; i < blocks_.size(); ++i) {
      blocks_[i]->advance(motion);
      visit(*blocks_[i]);
      tidy(i);
    }
    dropEmptyBlocks();
  }

  /// The last block, with room for at least one more.
  [[nodiscard]] Block& blockWithRoom();
  void clear();

  [[nodiscard]] std::size_t living() const;
  [[nodiscard]] const std::vector<std::unique_ptr<Block>>& blocks() const { return blocks_; }

 private:
  void tidy(std::size_t index);
  void dropEmptyBlocks();

  std::vector<std::unique_ptr<Block>> blocks_;
  std::vector<std::unique_ptr<Block>> spare_;
};

}  // namespace butai::particles
