#include "rig/draw/slot_override.hpp"

#include <algorithm>
#include <string_view>

#include "rig/load/regions.hpp"

namespace butai::rig {
namespace {

/// Whether the rig itself never puts an attachment in a slot, which is then there for the game to fill.
bool isLeftToTheGame(const RigData& rig, std::size_t slot) {
  const auto fills = [slot](const Timeline& timeline) {
    return timeline.type == Keyed::Attachment && timeline.target == static_cast<std::int32_t>(slot);
  };
  return rig.slots[slot].setupPlaceholder == kNone &&
         std::ranges::none_of(rig.animations, [&](const Animation& animation) {
           return std::ranges::any_of(animation.timelines, fills);
         });
}

Frame frameInBox(const ReplacementImage& image, const RegionBox& box) {
  return frameOfImage({image.page, image.size.value_or(box.size), box.placement * image.placement});
}

}  // namespace

Frame frameOfImage(const LooseImage& image) {
  return {.corners = cornersOf(image.placement, image.size * -0.5F, image.size * 0.5F),
          .toUv = {.a = image.uv.width, .d = image.uv.height, .x = image.uv.x, .y = image.uv.y},
          .page = image.page};
}

void SlotOverride::fitReplacements(const RigData& rig, std::size_t slot) {
  replacedFrames.clear();
  if (replacements.empty()) return;
  const auto imageUnder = [this](std::string_view key) {
    const auto found = std::ranges::find(replacements, key, &Replacement::key);
    return found != replacements.end() ? &found->image : nullptr;
  };
  const ReplacementImage* const forAll = imageUnder({});
  for (std::size_t index = 0; index < rig.attachments.size(); ++index) {
    const AttachmentInfo& info = rig.attachmentInfos[index];
    if (info.slot != slot || !rig.attachments[index].drawable()) continue;
    const ReplacementImage* chosen = imageUnder(info.key);
    if (chosen == nullptr) chosen = forAll;
    if (chosen == nullptr) continue;
    // A mesh's own texture coordinates already span its untrimmed picture.
    replacedFrames.emplace_back(static_cast<std::int32_t>(index), info.kind == AttachmentKind::Mesh
                                                                      ? Frame{.page = chosen->page}
                                                                      : frameInBox(*chosen, rig.regionBoxes[index]));
  }
  if (forAll != nullptr && isLeftToTheGame(rig, slot))
    replacedFrames.emplace_back(kNone, frameInBox(*forAll, {.size = forAll->pixels}));
}

}  // namespace butai::rig
