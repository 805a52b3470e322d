#pragma once

#include <vector>

#include "model/validate.hpp"

namespace butai::model {

/// Makes the clips of one model into those of another with the same skeleton. Both must be valid.
///
/// A joint gets the transform that its namesake has from the nearest joint above that both have, so helper nodes on
/// either side do not matter. The topmost joints get their namesakes' in the model's space, which allows for the
/// axes and units of the two files.
class ClipTransfer {
 public:
  ClipTransfer(const Description& model, const Description& source);

  [[nodiscard]] Clip transferred(const Clip& clip);
  /// The names of the source's animated nodes that move the model, or of those that do not.
  [[nodiscard]] std::vector<std::string_view> animatedNames(bool used) const;

 private:
  /// How a node's transform follows from the source's: before * inverse(up) * down, in the model's lengths.
  struct JointPath {
    Index node = 0;
    bool isTop = false;
    Mat4 before{1};
    std::vector<Index> up = {}, down = {};  ///< Nodes of the source, each before its parent.
  };
  using NodeChannels = std::array<const Channel*, 4>;

  void addJointPath(Index node);
  void measureSkeletons();
  [[nodiscard]] Node poseOf(const JointPath& joint, std::span<const NodeChannels> channels, double time) const;
  void addChannels(const JointPath& joint, std::span<const NodeChannels> channels, Clip& clip);
  void addMorphChannel(const Channel& channel, Clip& clip);

  const Description& model_;
  const Description& source_;
  std::vector<bool> isAnimated_, isUsed_;  // For each node of the source.
  std::vector<Index> matches_;
  std::vector<JointPath> joints_;
  float worldRatio_ = 1, localRatio_ = 1;  // From the source's lengths to the model's.
  bool sameProportions_ = true;
  NumberBudget budget_;
};

}  // namespace butai::model
