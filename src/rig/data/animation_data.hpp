#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "butai/rig/rig.hpp"
#include "rig/data/name_index.hpp"

namespace butai::rig {

/// What a timeline keys. Each group is in the order of the binary format's numbers.
enum class Keyed : std::uint8_t {
  // clang-format off
  Rotate, Translate, TranslateX, TranslateY, Scale, ScaleX, ScaleY, Shear, ShearX, ShearY, Inherit, FlipX, FlipY,
  Attachment, Rgba, Rgb, Rgba2, Rgb2, Alpha,
  Ik, Transform,
  PathPosition, PathSpacing, PathMix,
  Inertia, Strength, Damping, Mass, Wind, Gravity, PhysicsMix, PhysicsReset,
  SliderTime, SliderMix,
  Deform, Sequence, DrawOrder, Folder, Event,
  // clang-format on
};

[[nodiscard]] constexpr Keyed keyedAfter(Keyed first, int steps) {
  return static_cast<Keyed>(static_cast<int>(first) + steps);
}

[[nodiscard]] constexpr bool keysBone(Keyed type) { return type <= Keyed::FlipY; }
[[nodiscard]] constexpr bool keysFlip(Keyed type) { return type == Keyed::FlipX || type == Keyed::FlipY; }

inline constexpr std::size_t kMostChannels = 7;

/// The numbers in each key. A sequence key's one number is its frame time.
[[nodiscard]] constexpr std::uint32_t valuesPerKey(Keyed type) {
  using enum Keyed;
  switch (type) {
    case Inherit:
    case FlipX:
    case FlipY:
    case Attachment:
    case PhysicsReset:
    case Deform:
    case DrawOrder:
    case Folder:
    case Event:
      return 0;
    case Translate:
    case Scale:
    case Shear:
    case Ik:
      return 2;
    case Rgb:
    case PathMix:
      return 3;
    case Rgba:
      return 4;
    case Rgb2:
    case Transform:
      return 6;
    case Rgba2:
      return 7;
    default:
      return 1;
  }
}

/// The curves from each key to the next. A deform has one, for its progress.
[[nodiscard]] constexpr std::uint32_t curvesPerKey(Keyed type) {
  return type == Keyed::Deform ? 1 : type == Keyed::Sequence ? 0 : valuesPerKey(type);
}

enum class SequenceMode : std::uint8_t { Hold, Once, Loop, Pingpong, OnceReverse, LoopReverse, PingpongReverse };
inline constexpr int kSequenceModeBits = 4;

/// Times are kept this close to zero, so that the difference of two is finite.
inline constexpr float kLongestTime = 1e12F;

inline constexpr std::int32_t kLinear = -1, kStepped = -2;

struct Key {
  float time = 0;
  std::int32_t curve = kLinear;  ///< kLinear, kStepped, or where the handles begin in Animation::handles.
  /// A placeholder, inherit mode, flip, IK flags, sequence mode and index, or a place in a list of the animation.
  std::int32_t payload = kNone;
};

struct Timeline {
  Keyed type = Keyed::Rotate;
  /// A bone, slot or constraint. A physics timeline with none drives every constraint that opted in.
  std::int32_t target = kNone;
  /// The attachment of a deform or sequence; the place in Animation::folders of a folder.
  std::int32_t subject = kNone;
  std::uint32_t firstKey = 0, keyCount = 0, firstValue = 0;
};

/// A run of offsets within a deform that is otherwise zero.
struct DeformKey {
  std::uint32_t at = 0, first = 0, count = 0;
};

/// A draw order as the slots that move. All others keep their setup order.
struct OrderKey {
  struct Move {
    std::uint32_t from = 0, to = 0;
  };
  std::vector<Move> moves;  ///< By ascending `from`.
};

/// An animation as its file gives it. Playing uses the Clip that is compiled from it.
struct Animation {
  std::vector<Timeline> timelines;
  std::vector<Key> keys;
  std::vector<float> values;
  std::vector<float> handles;  ///< Four for each curve; one set for all channels if they are relative.
  std::vector<DeformKey> deforms;
  std::vector<float> deformOffsets;
  std::vector<OrderKey> orders;
  std::vector<std::vector<std::uint16_t>> folders;
  std::vector<EventInfo> events;
  float duration = 0;

  [[nodiscard]] std::span<const Key> keysOf(const Timeline& timeline) const {
    return std::span(keys).subspan(timeline.firstKey, timeline.keyCount);
  }
};

}  // namespace butai::rig
