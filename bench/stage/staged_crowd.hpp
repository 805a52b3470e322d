#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "../rig/workload.hpp"
#include "butai/butai.hpp"

namespace butai::bench {

[[nodiscard]] Result<Workload> workloadNamed(const std::string& workloadsFile, const std::string& name);

/// How a crowd differs from a plain one.
struct Staging {
  bool milling = false;  ///< The characters are sorted by y, and walk up and down past each other.
  bool shadows = false;  ///< Each has a sprite behind it, as a child.
  bool inSlots = false;  ///< Each has a sprite in a slot near the middle of its draw order.
  gfx::Skinning skinning = gfx::Skinning::Device;
};

/// A workload as Character nodes on a new stage, all of them on the screen.
class StagedCrowd {
 public:
  /// `rigs` has one for each of the workload's groups.
  StagedCrowd(App& app, const Workload& workload, std::span<const Asset<TexturedRig>> rigs, const Staging& staging,
              std::uint32_t count);

  /// Frames are counted from 0.
  void runFrame(std::uint32_t frame);

 private:
  App* app_;
  const Workload* workload_;
  bool milling_;
  std::vector<Character*> characters_;
  std::vector<Director> directors_;
};

}  // namespace butai::bench
