// The part of Builder that takes skins and attachments.

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "butai/core/limits.hpp"
#include "rig/compile/skinning.hpp"
#include "rig/load/builder.hpp"

namespace butai::rig {
namespace {

std::uint64_t entryScope(std::size_t skin, std::uint32_t slot) { return (std::uint64_t{skin} << 32) | slot; }

void checkSequence(const ImageRequest::Sequence& sequence) {
  constexpr std::int32_t kMostFrames = 32'767;
  constexpr std::int32_t kMostDigits = 255;
  if (sequence.count > kMostFrames) {
    refuse(fmt::format("a sequence has more images than the limit of {}", kMostFrames), ErrorCode::LimitExceeded);
  }
  if (sequence.count < 1 || sequence.setup < 0 || sequence.digits < 0 || sequence.digits > kMostDigits) {
    refuse("a sequence's count, setup frame or digits is out of range");
  }
}

void checkShape(const AttachmentDraft& draft) {
  const Shape& shape = draft.shape;
  const auto fault = [&](std::string_view what, ErrorCode code = ErrorCode::Malformed) {
    refuse(fmt::format("attachment \"{}\" {}", draft.name, what), code);
  };
  if (shape.vertexCount > limits::kAttachmentVertices) {
    fault(fmt::format("has more vertices than the limit of {}", limits::kAttachmentVertices), ErrorCode::LimitExceeded);
  }
  if (shape.triangles.size() % 3 != 0) fault("has triangle indices that do not come in threes");
  if (draft.attachment.kind == AttachmentKind::Path) {
    if (shape.vertexCount % 3 != 0) fault("is a path whose vertices do not come in threes");
    if (shape.curveLengths.size() < shape.vertexCount / 3) fault("is a path with too few lengths");
  }
}

}  // namespace

Skin& Builder::addSkin(std::string_view name) {
  RigData& rig = data();
  const std::int32_t index = rig.skinNames.add(name, static_cast<std::int32_t>(rig.skins.size()));
  if (name == "default" || (name.empty() && rig.defaultSkin == kNone)) rig.defaultSkin = index;
  rig.skinInfos.push_back({std::string(name)});
  return rig.skins.emplace_back();
}

std::int32_t Builder::findSkin(std::string_view name) const {
  const std::int32_t index = rig_.data->skinNames.find(name);
  return index == kNone && (name.empty() || name == "default") ? rig_.data->defaultSkin : index;
}

void Builder::addShape(AttachmentDraft& draft) {
  checkShape(draft);
  Shape& shape = draft.shape;
  if (scale_ != 1) {
    for (float& coordinate : shape.points) coordinate = scaled(coordinate);
    for (float& length : shape.curveLengths) length = scaled(length);
    for (Influence& influence : shape.influences) {
      influence.x = scaled(influence.x);
      influence.y = scaled(influence.y);
    }
  }
  layOutForSkinning(shape, skinningScratch_);
  draft.attachment.shape = static_cast<std::int32_t>(data().shapes.size());
  data().shapes.push_back(std::move(shape));
}

void Builder::addAttachment(std::uint32_t slot, AttachmentDraft draft) {
  RigData& rig = data();
  const auto index = static_cast<std::int32_t>(rig.attachments.size());
  const std::size_t skin = rig.skins.size() - 1;
  Attachment& attachment = draft.attachment;
  attachment.timelineSource = index;
  attachment.point.position = {scaled(attachment.point.position.x), scaled(attachment.point.position.y)};
  std::size_t vertexCount = draft.shape.vertexCount;
  if (draft.link) {
    links_.emplace_back(index, std::move(*draft.link));
  } else if (attachment.kind == AttachmentKind::Region) {
    vertexCount = kBlockVertices;
  } else if (attachment.kind != AttachmentKind::Point) {
    addShape(draft);
  }
  if (attachment.drawable()) {
    ImageRequest& image = draft.image;
    image.attachment = index;
    image.position = {scaled(image.position.x), scaled(image.position.y)};
    image.size = {scaled(image.size.x), scaled(image.size.y)};
    if (image.sequence) {
      checkSequence(*image.sequence);
      attachment.frameCount = image.sequence->count;
      attachment.setupFrame = image.sequence->setup;
    }
    rig_.images.push_back(std::move(image));
  }
  std::vector<Skin::Entry>& entries = rig.skins.back().entries;
  const auto fresh = static_cast<std::int32_t>(entries.size());
  if (const std::int32_t entry = skinEntries_.add(draft.key, fresh, entryScope(skin, slot)); entry == fresh) {
    entries.push_back({placeholder(slot, draft.key), index});
  } else {
    entries[entry].attachment = index;
    rig.warnings.push_back(
        {.place = fmt::format("slot \"{}\"", rig.slotInfos[slot].name),
         .cause = fmt::format("a skin has two attachments named \"{}\", and the later one counts", draft.key)});
  }
  rig.attachmentInfos.push_back(
      {std::string(draft.key), std::string(draft.name), attachment.kind, skin, slot, vertexCount});
  rig.attachments.push_back(std::move(attachment));
}

std::int32_t Builder::attachmentIn(std::uint32_t skin, std::uint32_t slot, std::string_view key) const {
  const std::int32_t entry = skinEntries_.find(key, entryScope(skin, slot));
  if (entry == kNone) {
    refuse(fmt::format("skin \"{}\" has no attachment \"{}\" in slot \"{}\"", rig_.data->skinInfos[skin].name, key,
                       rig_.data->slotInfos[slot].name),
           ErrorCode::NotFound);
  }
  return rig_.data->skins[skin].entries[entry].attachment;
}

void Builder::resolveLinks() {
  RigData& rig = data();
  std::vector<std::int32_t> parentOf(rig.attachments.size(), kNone);
  const auto fault = [&](std::int32_t mesh, std::string_view what) {
    refuse(fmt::format("linked mesh \"{}\" {}", rig.attachmentInfos[mesh].name, what));
  };
  for (const auto& [mesh, link] : links_) {
    const std::int32_t skin =
        link.skinName ? findSkin(*link.skinName) : (link.skin != kNone ? link.skin : rig.defaultSkin);
    if (skin < 0 || static_cast<std::size_t>(skin) >= rig.skins.size()) fault(mesh, "names a skin that does not exist");
    const std::int32_t parent = attachmentIn(skin, link.slot, link.key);
    if (rig.attachments[parent].kind != AttachmentKind::Mesh) fault(mesh, "has a parent that is not a mesh");
    parentOf[mesh] = parent;
    if (!link.inheritsTimelines) continue;
    rig.attachments[mesh].timelineSource = parent;
    const auto slot = static_cast<std::uint32_t>(rig.attachmentInfos[mesh].slot);
    std::vector<std::uint32_t>& extra = rig.attachments[parent].extraSlots;
    if (slot != link.slot && std::ranges::find(extra, slot) == extra.end()) extra.push_back(slot);
  }

  std::vector<std::int32_t> chain;
  for (const auto& [mesh, link] : links_) {
    std::int32_t source = mesh;
    for (chain.clear(); rig.attachments[source].shape == kNone; source = parentOf[source]) {
      if (chain.size() == links_.size()) fault(mesh, "is part of a cycle of linked meshes");
      chain.push_back(source);
    }
    for (const std::int32_t linked : chain) {
      rig.attachments[linked].shape = rig.attachments[source].shape;
      rig.attachmentInfos[linked].vertexCount = rig.attachmentInfos[source].vertexCount;
    }
  }
}

void Builder::finishSkins() {
  resolveLinks();
  deformDistances_.assign(data().attachments.size(), -1);
}

void Builder::noteDeform(std::int32_t attachment, float distance) {
  deformDistances_[attachment] = std::max(deformDistances_[attachment], distance);
}

void Builder::layOutDeforms() {
  RigData& rig = data();
  for (std::size_t i = 0; i < rig.attachments.size(); ++i) {
    const Attachment& attachment = rig.attachments[i];
    if (deformDistances_[attachment.timelineSource] < 0) continue;
    SlotData& slot = rig.slots[rig.attachmentInfos[i].slot];
    if (slot.deform == kNone) {
      slot.deform = static_cast<std::int32_t>(rig.deformSizes.size());
      rig.deformSizes.push_back(0);
    }
    const auto size = static_cast<std::uint32_t>(rig.shapes[attachment.shape].deformSize());
    rig.deformSizes[slot.deform] = std::max(rig.deformSizes[slot.deform], size);
  }
}

void Builder::measureReach() {
  // A curve's overshoot and a mix's extrapolation can take a deform past its keys.
  constexpr float kDeformMargin = 2;
  RigData& rig = data();
  std::vector<float> slack(rig.shapes.size(), -1);
  std::vector<float> pointReach(rig.shapes.size(), 0);
  const auto widen = [](float& reach, float x, float y, float extra) {
    reach = std::max(reach, std::sqrt((x * x) + (y * y)) + extra);
  };
  for (const Attachment& attachment : rig.attachments) {
    if (attachment.kind != AttachmentKind::Mesh) continue;
    slack[attachment.shape] =
        std::max({slack[attachment.shape], 0.0F, kDeformMargin * deformDistances_[attachment.timelineSource]});
  }
  for (std::size_t i = 0; i < rig.shapes.size(); ++i) {
    if (slack[i] < 0) continue;
    const Shape& shape = rig.shapes[i];
    for (const Influence& pull : shape.influences) widen(rig.bones[pull.bone].reach, pull.x, pull.y, slack[i]);
    for (std::size_t at = 0; at < shape.points.size(); at += 2) {
      widen(pointReach[i], shape.points[at], shape.points[at + 1], slack[i]);
    }
  }
  for (std::size_t i = 0; i < rig.attachments.size(); ++i) {
    const Attachment& attachment = rig.attachments[i];
    if (attachment.kind != AttachmentKind::Mesh || rig.shapes[attachment.shape].weighted()) continue;
    widen(rig.bones[rig.slots[rig.attachmentInfos[i].slot].bone].reach, 0, 0, pointReach[attachment.shape]);
  }
}

}  // namespace butai::rig
