#pragma once

#include <cstdint>

namespace butai::rig {

/// How much of a puppet's output is up to date. Queries do the work that is missing, so nothing is computed unasked.
class PoseStatus {
 public:
  [[nodiscard]] bool posed() const { return stage_ != Unposed; }
  [[nodiscard]] bool partial() const { return stage_ == Partial || stage_ == PartialSkinned; }
  [[nodiscard]] bool skinned() const { return stage_ == PartialSkinned || stage_ == CompleteSkinned; }

  /// The last pose must not be shown again, as after a change of rig.
  void discardPose() { stage_ = Unposed; }
  /// An update has made a new pose.
  void setPosed(bool partly) { stage_ = partly ? Partial : Complete; }
  /// A query has run the whole plan. After a partial pose that gives the drawn bones the same bits again.
  void setCompleted() { stage_ = skinned() ? CompleteSkinned : Complete; }
  /// The draw list has been made from the pose.
  void setSkinned() { stage_ = stage_ == Partial ? PartialSkinned : stage_ == Complete ? CompleteSkinned : stage_; }
  /// Slots have changed, and the pose has not.
  void discardDrawList() {
    stage_ = stage_ == PartialSkinned ? Partial : stage_ == CompleteSkinned ? Complete : stage_;
  }

 private:
  enum Stage : std::uint8_t {
    Unposed,          ///< Nothing can be read.
    Partial,          ///< Only the bones that draw were posed, and `PuppetState::world` does not hold the pose.
    PartialSkinned,   ///< The same, with the draw list up to date. Most updates end here.
    Complete,         ///< `PuppetState::world` holds every bone.
    CompleteSkinned,  ///< The same, with the draw list up to date.
  };

  Stage stage_ = Unposed;
};

}  // namespace butai::rig
