#pragma once

#include <cstdint>

namespace butai::rig {

/// How much of a puppet's output is up to date. Queries do the work that is missing, so nothing is computed unasked.
class PoseStatus {
 public:
  [[nodiscard]] bool posed() const { return stage_ != Unposed; }
  [[nodiscard]] bool partial() const { return stage_ == Partial || stage_ == PartialSkinned; }
  [[nodiscard]] bool skinned() const { return (stage_ & kSkinnedBit) != 0; }
  [[nodiscard]] bool packed() const { return packed_; }

  /// The last pose must not be shown again, as after a change of rig.
  void discardPose() { *this = {}; }
  /// An update has made a new pose.
  void setPosed(bool partly) {
    stage_ = partly ? Partial : Complete;
    packed_ = false;
  }
  /// A query has run the whole plan. After a partial pose that gives the drawn bones the same bits again.
  void setCompleted() { stage_ = skinned() ? CompleteSkinned : Complete; }
  /// The draw list has been made from the pose.
  void setSkinned() { stage_ = static_cast<Stage>(stage_ | (posed() ? kSkinnedBit : 0)); }
  /// The same for its PackedPose.
  void setPacked() { packed_ = posed(); }
  void discardPacked() { packed_ = false; }
  /// Slots have changed, and the pose has not.
  void discardDrawList() {
    stage_ = static_cast<Stage>(stage_ & ~kSkinnedBit);
    packed_ = false;
  }

 private:
  static constexpr int kSkinnedBit = 1;
  enum Stage : std::uint8_t {
    Unposed = 0,          ///< Nothing can be read.
    Partial = 2,          ///< Only the bones that draw were posed, and `PuppetState::world` does not hold the pose.
    PartialSkinned = 3,   ///< The same, with the draw list up to date. Most updates end here.
    Complete = 4,         ///< `PuppetState::world` holds every bone.
    CompleteSkinned = 5,  ///< The same, with the draw list up to date.
  };

  Stage stage_ = Unposed;
  bool packed_ = false;
};

}  // namespace butai::rig
