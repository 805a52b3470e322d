#pragma once

#include "butai/core/affine3.hpp"
#include "particles/blocks.hpp"

namespace butai::particles {

/// The game's functions.
struct Callbacks {
  std::function<void(const ParticleSpans&)> birth;
  std::function<void(const ParticleSpans&, Seconds)> step;
};

/// A stretch of an effect's time, in which its node went from one place to another.
struct Interval {
  double begin = 0;
  double end = 0;
  bool isFirst = false;  ///< What is due at `begin` has not been done yet.
  Affine3 from;
  Affine3 to;
  Vec3 down{1, 1, 1};  ///< Factors from the effect's axes to the layer's.
};

/// A running emitter. When each particle is born, and all that is random about it, follows from the seed and the
/// effect's clock alone, and it is then moved on from that very moment. So frames leave no trace.
class EmitterState {
 public:
  EmitterState(std::size_t index, std::uint64_t seed);

  /// The emitter must be valid, and last until the next call.
  void setEmitter(const ParticleEmitter& emitter);

  void advance(const Interval& interval, const Callbacks& callbacks);
  /// Adds the particles that are due in the interval, as they are at its end.
  void emit(const Interval& interval, const Callbacks& callbacks);
  /// Adds particles now, at a point of the effect's space.
  void burst(int count, Vec3 point, const Affine3& placement, Vec3 down, const Callbacks& callbacks);
  void clear() { blockList_.clear(); }
  /// Frees the memory that it will not need again by itself.
  void shrink(bool willEmit);
  void rewind() { manualCount_ = 0; }

  /// Whether any particle is due after a time.
  [[nodiscard]] bool emitsAfter(double time) const;
  [[nodiscard]] const ParticleEmitter& emitter() const { return *emitter_; }
  [[nodiscard]] bool isLocal() const { return isLocal_; }
  [[nodiscard]] const BlockList& blockList() const { return blockList_; }

 private:
  struct Spawn {
    std::uint64_t seed;
    Affine3 place;
    double age;
    float down;
  };

  template <class Describe>
  void spawn(std::int64_t count, Vec3 gravity, const Callbacks& callbacks, Describe&& describe);
  void emitBursts(const Interval& interval, double since, const Callbacks& callbacks);
  void emitStream(const Interval& interval, double since, const Callbacks& callbacks);
  [[nodiscard]] Spawn spawnAt(double time, const Interval& interval, std::uint64_t seed) const;
  [[nodiscard]] Vec3 gravityIn(const Interval& interval) const;
  /// How long the stream runs after each start.
  [[nodiscard]] double streamLength() const;
  /// How many the stream has given by a time.
  [[nodiscard]] std::int64_t streamedBy(double time) const;

  std::size_t index_;
  std::uint64_t seed_;
  const ParticleEmitter* emitter_ = nullptr;
  bool isLocal_ = false;
  std::uint64_t manualCount_ = 0;
  BlockList blockList_;
};

}  // namespace butai::particles
