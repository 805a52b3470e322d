#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "rig/data/rig_data.hpp"

namespace butai::rig {

[[nodiscard]] Frame frameOfImage(const LooseImage& image);

/// What a game has laid over a slot.
struct SlotOverride {
  struct Replacement {
    std::string key;  ///< Empty for all of the slot's attachments.
    ReplacementImage image;
  };

  /// Makes the frames of `replacements` for a slot of a rig. A draw mesh that points to the old ones must be rebuilt.
  void fitReplacements(const RigData& rig, std::size_t slot);

  /// While the slot shows an attachment, or kNone: the picture that is drawn instead, and the one that is drawn on it.
  [[nodiscard]] const Frame* looseFrame(std::int32_t shown) const {
    if (image) return &*image;
    return shown == kNone ? replacedFrame(kNone) : nullptr;
  }
  [[nodiscard]] const Frame* replacedFrame(std::int32_t shown) const {
    for (const auto& [attachment, frame] : replacedFrames) {
      if (attachment == shown) return &frame;
    }
    return nullptr;
  }

  Color tint;
  bool visible = true;
  std::optional<Frame> image;
  std::vector<Replacement> replacements;
  std::vector<std::pair<std::int32_t, Frame>> replacedFrames;  ///< By attachment, and kNone for the empty slot.
};

}  // namespace butai::rig
