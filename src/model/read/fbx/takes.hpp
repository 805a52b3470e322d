#pragma once

#include <map>
#include <string>
#include <vector>

#include "model/read/fbx/curve.hpp"

namespace butai::model::fbx {

/// What one animation layer does to one property of up to three numbers.
struct LayerTrack {
  std::array<Curve, 3> curves = {};
  std::array<std::optional<double>, 3> constants = {};  ///< For the numbers that have no curve.
  /// Its layer's way of mixing with those below.
  bool isBase = true, adds = false, composes = false;
  double weight = 1;
  Curve weightPercent = {};

  [[nodiscard]] glm::dvec3 at(double time, glm::dvec3 rest) const;
  [[nodiscard]] double weightAt(double time) const;
};

/// An animation, as the file has it. An empty one stands for the rest pose.
struct Take {
  std::string name = {};
  double start = 0, stop = 0;
  /// By an object and the name of its property, from the lowest layer up.
  std::map<std::pair<const Object*, std::string_view>, std::vector<LayerTrack>> tracks = {};

  [[nodiscard]] std::span<const LayerTrack> tracksOf(const Object* object, std::string_view property) const;
  /// Adds the knots of some tracks, with times from `start`.
  void addKnots(std::vector<Knot>& knots, std::span<const LayerTrack> layers, NumberBudget& budget) const;
};

inline constexpr std::string_view kTranslation = "Lcl Translation", kRotation = "Lcl Rotation",
                                  kScaling = "Lcl Scaling";

[[nodiscard]] std::vector<Take> readTakes(Document& document);

/// The value that layers give to any property but a rotation.
[[nodiscard]] glm::dvec3 layeredValue(std::span<const LayerTrack> layers, double time, glm::dvec3 rest);

}  // namespace butai::model::fbx
