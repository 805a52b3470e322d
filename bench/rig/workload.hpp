#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "butai/rig/puppet.hpp"

namespace butai::bench {

/// The hash from which every choice in a workload is made.
[[nodiscard]] std::uint32_t choice(std::uint32_t instance, std::uint32_t key);

struct RigFiles {
  std::string name, binary, json, atlas;
  std::string animation, skin;  ///< What a new instance is given when its cost is measured.
  bool portable = false;
};

/// A crowd and what its members play. docs/performance.md describes the file that lists these.
struct Workload {
  struct Group {
    RigFiles files;
    std::vector<std::string> skins, base, overlays;
  };

  std::string name;
  double dt = 0, mix = 0;
  std::uint32_t instances = 0, warmup = 0, frames = 0, checkEvery = 1;
  std::uint32_t switchEvery = 0, overlayEvery = 0, overlayHold = 0;
  bool flip = false;
  float sway = 0;
  std::vector<Group> groups;

  [[nodiscard]] const Group& groupOf(std::uint32_t instance) const { return groups[instance % groups.size()]; }
  [[nodiscard]] static Vec2 homeOf(std::uint32_t instance);
};

struct Workloads {
  std::vector<RigFiles> rigs;
  std::vector<Workload> workloads;
};

/// Throws a std::exception that says what is wrong.
[[nodiscard]] Workloads readWorkloads(std::string_view path);
[[nodiscard]] Rig loadRig(const RigFiles& files);

/// Gives one instance its commands.
class Director {
 public:
  /// Sets the puppet up.
  Director(const Workload& workload, std::uint32_t instance, Puppet& puppet);

  /// Called before each frame's update, with frames counted from 0.
  void direct(std::uint32_t frame, Puppet& puppet) {
    if (frame == nextCue_) cue(frame, puppet);
  }

 private:
  void cue(std::uint32_t frame, Puppet& puppet);

  const Workload* workload_;
  std::uint32_t instance_, current_, nextCue_ = 0;
};

}  // namespace butai::bench
