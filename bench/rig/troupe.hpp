#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "butai/rig/crowd.hpp"
#include "workload.hpp"

namespace butai::bench {

/// A workload after its warm-up.
class Troupe {
 public:
  Troupe(const Workload& workload, Scheduler* scheduler) : dt_(workload.dt), crowd_(scheduler) {
    for (const Workload::Group& group : workload.groups) rigs_.push_back(loadRig(group.files));
    // As a game does behind its loading screen. `measureLoading` times it.
    for (const Rig& rig : rigs_) rig.prepare();
    puppets.reserve(workload.instances);
    for (std::uint32_t i = 0; i < workload.instances; ++i) {
      directors_.emplace_back(workload, i, puppets.emplace_back(rigs_[i % rigs_.size()]));
    }
    while (frame_ < workload.warmup) step();
  }

  void step() {
    for (std::size_t i = 0; i < puppets.size(); ++i) directors_[i].direct(frame_, puppets[i]);
    if (beforeUpdate) beforeUpdate(frame_, puppets);
    puppets.size() == 1 ? puppets.front().update(dt_) : crowd_.update(puppets, dt_);
    ++frame_;
  }

  std::vector<Puppet> puppets;
  std::function<void(std::uint32_t frame, std::span<Puppet>)> beforeUpdate;

 private:
  double dt_;
  std::uint32_t frame_ = 0;
  std::vector<Rig> rigs_;
  std::vector<Director> directors_;
  Crowd crowd_;
};

}  // namespace butai::bench
