#pragma once

#include <array>
#include <cstdint>
#include <variant>
#include <vector>

#include "rig/data/name_index.hpp"

namespace butai::rig {

/// What happens to a bone's y scale when a constraint stretches it along x.
enum class ScaleYMode : std::uint8_t { None, Uniform, Volume };

/// A part of a bone's transform. A transform constraint's mixes and offsets come in this order.
enum class Property : std::uint8_t { Rotate, X, Y, ScaleX, ScaleY, ShearY };
inline constexpr std::size_t kPropertyCount = 6;

// Where each kind of constraint keeps its animated numbers, counted from Constraint::firstValue.
inline constexpr std::uint32_t kIkMix = 0, kIkSoftness = 1, kIkBend = 2, kIkStretchFlags = 3;
inline constexpr std::uint32_t kPathMixRotate = 0, kPathMixX = 1, kPathMixY = 2, kPathPosition = 3, kPathSpacing = 4;
inline constexpr std::uint32_t kInertia = 0, kStrength = 1, kDamping = 2, kMass = 3, kWind = 4, kGravity = 5,
                               kPhysicsMix = 6, kPhysicsValueCount = 7;
inline constexpr std::uint32_t kSliderTime = 0, kSliderMix = 1;

// The bits of kIkStretchFlags. An IK key's payload has the third too.
inline constexpr int kIkCompress = 1, kIkStretch = 2, kIkBendNegative = 4;

struct IkSpec {
  ScaleYMode scaleY = ScaleYMode::None;
};

struct TransformSpec {
  struct Mapping {
    Property from = Property::Rotate;
    Property to = Property::Rotate;
    float fromOffset = 0, toOffset = 0, toMax = 1, scale = 1;
    bool readsInput = true;  ///< The first mapping of an input reads it, and the following ones reuse the number.
  };

  bool localSource = false, localTarget = false, additive = false, clamp = false;
  std::array<float, kPropertyCount> offsets = {};
  std::vector<Mapping> mappings;  ///< Unused unless Rules::transformMapsProperties.
};

struct PathSpec {
  enum class Spacing : std::uint8_t { Length, Fixed, Percent, Proportional };
  enum class Rotate : std::uint8_t { Tangent, Chain, ChainScale };

  bool percentPosition = true;
  Spacing spacing = Spacing::Length;
  Rotate rotate = Rotate::Tangent;
  float rotationOffset = 0;
};

struct PhysicsSpec {
  float x = 0, y = 0, rotate = 0, scaleX = 0, shearX = 0;
  float limit = 5000;
  std::int32_t fps = 60;
  ScaleYMode scaleY = ScaleYMode::None;
  std::uint8_t globals = 0;  ///< A bit for each animated number that follows the timeline of all constraints.
  std::uint32_t state = 0;   ///< Its place among a puppet's physics states.
};

struct SliderSpec {
  std::int32_t animation = kNone;
  bool loop = false, additive = false, local = false;
  Property property = Property::Rotate;
  float from = 0, to = 0, scale = 1;
};

struct Constraint {
  /// The alternatives are in the order of ConstraintKind.
  std::variant<IkSpec, TransformSpec, PathSpec, PhysicsSpec, SliderSpec> spec;
  std::vector<std::uint32_t> bones;
  /// The bone that it reads (a slider may have none), or a path constraint's slot.
  std::int32_t target = kNone;
  bool needsSkin = false;
  /// False if its order number is taken or out of range, which keeps it from ever running.
  bool ordered = true;
  std::uint32_t firstValue = 0;
};

}  // namespace butai::rig
