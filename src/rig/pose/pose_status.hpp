#pragma once

#include <cstdint>

namespace butai::rig {

/// How much of a puppet's output is up to date. Queries do the work that is missing, so nothing is computed unasked.
class PoseStatus {
 public:
  [[nodiscard]] bool posed() const { return stage_ != Unposed; }
  [[nodiscard]] bool partial() const { return stage_ == Partial || stage_ == PartialSkinned; }
  [[nodiscard]] bool skinned() const { return (stage_ & kSkinnedBit) != 0; }
  [[nodiscard]] bool packed() const { return (outputs_ & kPackedBit) != 0; }
  /// Whether the puppet that this one was copied from had got so far with the same pose and slots.
  [[nodiscard]] bool originalWasSkinned() const { return (outputs_ & kOriginalSkinnedBit) != 0; }
  [[nodiscard]] bool originalWasPacked() const { return (outputs_ & kOriginalPackedBit) != 0; }

  /// For a puppet that has been given this one's pose, and nothing that was made from it.
  [[nodiscard]] PoseStatus ofCopy() const {
    PoseStatus copy = *this;
    copy.discardDrawList();
    if (skinned() || originalWasSkinned()) copy.outputs_ |= kOriginalSkinnedBit;
    if (packed() || originalWasPacked()) copy.outputs_ |= kOriginalPackedBit;
    return copy;
  }

  /// The last pose must not be shown again, as after a change of rig.
  void discardPose() { *this = {}; }
  /// An update has made a new pose.
  void setPosed(bool partly) {
    stage_ = partly ? Partial : Complete;
    outputs_ = 0;
  }
  /// A query has run the whole plan. After a partial pose that gives the drawn bones the same bits again.
  void setCompleted() { stage_ = skinned() ? CompleteSkinned : Complete; }
  /// The draw list has been made from the pose.
  void setSkinned() { stage_ = static_cast<Stage>(stage_ | (posed() ? kSkinnedBit : 0)); }
  /// The same for its PackedPose.
  void setPacked() { outputs_ |= posed() ? kPackedBit : 0; }
  void discardPacked() { outputs_ &= kOriginalSkinnedBit; }
  /// Slots have changed, and the pose has not.
  void discardDrawList() {
    stage_ = static_cast<Stage>(stage_ & ~kSkinnedBit);
    outputs_ = 0;
  }

 private:
  static constexpr int kSkinnedBit = 1;
  static constexpr std::uint8_t kPackedBit = 1, kOriginalSkinnedBit = 2, kOriginalPackedBit = 4;
  enum Stage : std::uint8_t {
    Unposed = 0,          ///< Nothing can be read.
    Partial = 2,          ///< Only the bones that draw were posed, and `PuppetState::world` does not hold the pose.
    PartialSkinned = 3,   ///< The same, with the draw list up to date. Most updates end here.
    Complete = 4,         ///< `PuppetState::world` holds every bone.
    CompleteSkinned = 5,  ///< The same, with the draw list up to date.
  };

  Stage stage_ = Unposed;
  std::uint8_t outputs_ = 0;
};

}  // namespace butai::rig
