#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "butai/rig/puppet.hpp"

namespace butai::tool {

/// An orthographic view with y up, whose middle is `center`.
struct ScenarioCamera {
  IVec2 size = {0, 0};
  Vec2 center = {0, 0};
  float unitsPerPixel = 1;
  Color background;
};

/// What a scenario reports while it runs. `frame` is the number of frames begun. Any member may be empty.
struct ScenarioListener {
  std::function<void(int frame, const TrackEvent& event)> event;
  std::function<void(int frame, const Puppet& puppet, bool withDrawList)> sample;
  /// Takes the place of the puppet's own `update`.
  std::function<void(Puppet& puppet, Seconds dt)> update;
  /// See `Puppet::imitateSpineRuntimeEvents`.
  bool officialEvents = false;
  /// See `RigOptions::portable`.
  bool portable = false;
};

struct PlayedScenario {
  Puppet puppet;  ///< As the last step left it.
  std::optional<ScenarioCamera> camera;
};

/// Whether a file's content is meant to be a scenario.
[[nodiscard]] bool isScenario(ByteView content);

/// Reads a scenario file and runs its steps. A non-empty `atlas` overrides the scenario's own.
[[nodiscard]] Result<PlayedScenario> playScenario(std::string_view path, const ScenarioListener& listener = {},
                                                  std::string_view atlas = {});

}  // namespace butai::tool
