#pragma once

#include <memory>

#include "butai/rig/rig.hpp"

namespace butai {

namespace rig {
struct PuppetState;
}

/// All that a puppet was at one moment: see `Puppet::snapshot`. It is a value that outlives the puppet and keeps its
/// rig alive. Restoring does not change it, so several threads may restore from one at once.
class PuppetSnapshot {
 public:
  /// Empty, as one that has been moved from is too.
  PuppetSnapshot() = default;
  ~PuppetSnapshot() = default;
  PuppetSnapshot(const PuppetSnapshot& other);
  PuppetSnapshot& operator=(const PuppetSnapshot& other);
  PuppetSnapshot(PuppetSnapshot&& other) noexcept = default;
  PuppetSnapshot& operator=(PuppetSnapshot&& other) noexcept = default;

  /// False while it is empty.
  explicit operator bool() const { return state_ != nullptr; }
  /// The rig whose puppets it fits; null while it is empty.
  [[nodiscard]] const Rig* rig() const;

 private:
  friend class Puppet;

  std::shared_ptr<rig::PuppetState> state_;
};

}  // namespace butai
