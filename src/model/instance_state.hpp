#pragma once

#include <map>
#include <string>
#include <variant>

#include "model/tracks.hpp"

namespace butai::model {

struct Instance::State {
  // What every update reads comes first.
  const Compiled* model = nullptr;
  std::vector<float> pose;
  std::vector<MatrixRows> matrices;
  double timeScale = 1;
  bool stale = true;  ///< Whether the pose must be worked out even if no track is playing.
  std::vector<std::pair<std::size_t, float>> fixedWeights;  ///< By offset in the pose.
  std::shared_ptr<const std::function<void(const ClipEvent&)>> onEvent;
  Tracks tracks;

  Prototype prototype;
  bool abandoned = false;  ///< Set when the Instance goes, perhaps within one of its own handlers.
  std::vector<bool> hiddenParts;
  std::function<void(const Error&)> onMisuse;
  // The settings by name, for the next model.
  std::map<std::variant<std::size_t, std::string>, float> morphSettings;
  std::vector<std::pair<std::string, bool>> visibilitySettings;

  void repose();
  void misuse(const Error& error) const;
  [[nodiscard]] bool accepts(bool sensible, std::string_view what) const;
  /// The clip, if it exists and the other arguments make sense.
  [[nodiscard]] std::optional<Index> playable(int track, NameOrIndex clip, const TrackOptions& options) const;
  void resolveMorphSettings();
  /// Whether any part has the name.
  bool showParts(std::string_view name, bool visible);
};

}  // namespace butai::model
