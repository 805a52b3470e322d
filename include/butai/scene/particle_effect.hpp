#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "butai/assets/asset.hpp"
#include "butai/core/time.hpp"

namespace butai {

/// A value that each particle picks evenly between two: `{1, 3}`, or just `2`.
template <class T>
struct RandomRange {
  /// One value, or two.
  template <std::convertible_to<T> Value>
  constexpr RandomRange(Value only) : from(static_cast<T>(only)), to(from) {}
  constexpr RandomRange(T first, T second) : from(first), to(second) {}

  T from;
  T to;
};

/// A point of a curve over a particle's life. Keys are in order, and joined by straight lines.
template <class T>
struct LifeKey {
  float at = 0;  ///< From 0, birth, to 1.
  T value = {};
};

/// Whether particles stay where they were born, or move, turn and scale with their node.
enum class ParticleSpace : std::uint8_t { World, Local };

/// Where in its `area` an emitter puts particles. `Ring` is the edge of `Ellipse`; with a depth, both are balls.
enum class EmitterShape : std::uint8_t { Box, Ellipse, Ring };

/// One kind of particle, and when and how it is born. Lengths are in the node's units and angles in degrees. Its y runs
/// down in every layer, so that fire rises in a 3D one too.
struct ParticleEmitter {
  std::string name = {};

  // When.
  double rate = 0;                          ///< Particles a second.
  int burst = 0;                            ///< Particles at once, at the start.
  Seconds delay = 0;                        ///< Before the start.
  std::optional<Seconds> duration = {};     ///< How long `rate` goes on. None is for ever.
  std::optional<Seconds> repeatEvery = {};  ///< How often it starts again.
  int limit = 100'000;                      ///< None is born while so many live.
  RandomRange<Seconds> lifetime = 1;

  // Where.
  ParticleSpace space = ParticleSpace::World;
  EmitterShape shape = EmitterShape::Box;
  Vec3 area{0, 0, 0};  ///< The shape's width, height and depth.
  Vec3 offset{0, 0, 0};

  // The motion.
  RandomRange<float> speed = 100;
  Vec3 direction{0, -1, 0};
  float spread = 360;    ///< The whole angle of the fan around `direction`.
  bool cone = false;     ///< Spreads in three dimensions.
  bool outward = false;  ///< Takes the way from the shape's middle in place of `direction`.
  Vec3 gravity{0, 0, 0};
  float drag = 0;  ///< Each second divides the speed by e to this power.

  // The look.
  std::string image = {};  ///< A picture's path: in a file, relative to that file. With none, particles are soft dots.
  Texture texture = {};    ///< If set, it is used in place of `image`.
  IVec2 grid{1, 1};        ///< Columns and rows of frames in the picture, which are played once over a life.
  Blend blend = Blend::Normal;
  RandomRange<float> size = 16;  ///< The width. The height keeps the picture's proportions.
  RandomRange<float> rotation = 0;
  RandomRange<float> spin = 0;  ///< Degrees a second.
  bool alignToMotion = false;   ///< Turns the picture's x axis along the velocity.
  Seconds stretch = 0;          ///< Aligns it too, and lengthens it by the way that it covers in this time.
  RandomRange<Color> color = Color{};
  /// Factors on `color`, `size` and `spin`.
  std::vector<LifeKey<Color>> colorOverLife = {};
  std::vector<LifeKey<float>> sizeOverLife = {};
  std::vector<LifeKey<float>> spinOverLife = {};

  // Motion about the emitter's middle, where that was at the particle's birth.
  RandomRange<float> radialAcceleration = 0;      ///< Away from it.
  RandomRange<float> tangentialAcceleration = 0;  ///< Clockwise around it.
  /// Adds a circling to the motion, which starts on the side that the particle is headed for.
  RandomRange<float> orbitRadius = 0;
  std::optional<RandomRange<float>> endOrbitRadius = {};  ///< None keeps the radius.
  RandomRange<float> orbitSpeed = 0;                      ///< Degrees a second, clockwise.

  // What each particle changes to, evenly over its life. The curves multiply the result.
  std::optional<RandomRange<float>> endSize = {};      ///< With it, a size below 0 counts as 0 at either end.
  std::optional<RandomRange<float>> endRotation = {};  ///< Takes the place of `spin`.
  std::optional<RandomRange<Color>> endColor = {};
  /// How far each channel of `color` and `endColor` strays, either way and by itself.
  Color colorVariance{0, 0, 0, 0};
  Color endColorVariance{0, 0, 0, 0};

  std::optional<float> aspect = {};  ///< The height over the width, in place of the picture's.
  bool alignAtBirth = false;         ///< Takes the angle of its first motion in place of `rotation`.
  bool squareImageAlpha = false;     ///< Multiplies the alpha of a file's picture by itself, which tightens a glow.
  std::string embeddedImage = {};    ///< A cocos plist's "textureImageData". It serves if `image` is not there.

  /// The picture file of an emitter of the effect `file`. Empty if it has none, or if `embeddedImage` serves.
  [[nodiscard]] std::string imagePath(std::string_view file, const FileSource& files) const;
  /// That file or `embeddedImage`, decoded. Empty for soft dots.
  [[nodiscard]] Result<Image> loadImage(std::string_view file, const FileSource& files) const;
};

/// What a Particles node shows, made in code or read from a JSON file or a cocos plist.
struct ParticleEffect {
  std::vector<ParticleEmitter> emitters = {};  ///< Drawn in this order.
  Seconds prewarm = 0;                         ///< It begins as if it had been running for so long.

  /// Reads and validates a file's content, and loads no picture. `file` is for messages and for the pictures' paths.
  [[nodiscard]] static Result<ParticleEffect> parse(std::string_view content, std::string_view file = {});
  /// Whether a file's content is meant to be an effect, of any version and in any condition.
  [[nodiscard]] static bool recognizes(ByteView content);

  /// The first invalid value, if any.
  [[nodiscard]] Result<> validate() const;
};

/// A picture that is missing is a warning, and soft dots.
template <>
struct AssetLoader<ParticleEffect> {
  static Result<ParticleEffect> load(Loading& loading);
};

}  // namespace butai
