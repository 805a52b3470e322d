#pragma once

#include "butai/gfx/renderer.hpp"
#include "particles/blocks.hpp"

namespace butai::particles {

/// The plane that particles are drawn in, as two directions of equal length in their own space.
struct Facing {
  Vec3 right{1, 0, 0};
  Vec3 down{0, 1, 0};
};

/// Turns one emitter's particles into quads. Colour, size and angle follow from the age, so they are worked out here,
/// and an update does not have to read or write them.
class QuadBuilder {
 public:
  /// The emitter must be valid, and outlive this.
  explicit QuadBuilder(const ParticleEmitter& emitter);

  /// Writes a quad for each living particle, and returns them. `picture` is the size of the whole texture.
  std::span<const gfx::Quad> quadsOf(const Block& block, const Facing& facing, IVec2 picture,
                                     std::span<gfx::Quad, Block::kCapacity> room) const;

 private:
  static constexpr int kSteps = 256;

  struct Sample {
    Rgba8 color;
    float size;
    float turn;  ///< The integral of the spin's factor up to here, over a life of 1.
  };

  struct Appearance;

  void appearanceOf(const Block& block, Appearance& out) const;

  const ParticleEmitter* emitter_;
  std::array<Sample, kSteps + 2> samples_{};  ///< One past the end, to interpolate toward.
};

/// A white dot that fades toward its edge.
[[nodiscard]] Texture softDot();

}  // namespace butai::particles
