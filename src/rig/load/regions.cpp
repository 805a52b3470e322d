#include "rig/load/regions.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "butai/core/internal/number.hpp"
#include "butai/core/internal/text.hpp"
#include "rig/data/trigonometry.hpp"

namespace butai {

const AtlasRegion* Atlas::find(std::string_view name) const {
  const auto found = std::ranges::find(regions, name, &AtlasRegion::name);
  return found == regions.end() ? nullptr : &*found;
}

Rect AtlasRegion::storedPart() const {
  if (originalSize.x == 0 || originalSize.y == 0) return {0, 0, 1, 1};
  const Vec2 low = Vec2(trim.x, originalSize.y - trim.y - size.y);
  return Rect::between(low / Vec2(originalSize), (low + Vec2(size)) / Vec2(originalSize));
}

Vec2 AtlasRegion::toPage(Vec2 point) const {
  const Vec2 stored = (point * Vec2(originalSize)) - Vec2(trim.x, originalSize.y - trim.y - size.y);
  const Vec2 mirrored = Vec2(size) - stored;
  const Vec2 turned = rotation == 90    ? Vec2(stored.y, mirrored.x)
                      : rotation == 180 ? mirrored
                      : rotation == 270 ? Vec2(mirrored.y, stored.x)
                                        : stored;
  return Vec2(position) + turned;
}

}  // namespace butai

namespace butai::rig {
namespace {

Frame frameFor(const ImageRequest& request, AttachmentKind kind, const AtlasRegion& region, IVec2 pageSize) {
  const Rect stored = region.storedPart();
  const Rect part = kind == AttachmentKind::Region ? stored : Rect{0, 0, 1, 1};
  const auto uvAt = [&](Vec2 point) { return region.toPage(point) / Vec2(pageSize); };
  const Vec2 origin = uvAt(part.low());
  const Vec2 across = uvAt({part.high().x, part.y}) - origin;
  const Vec2 down = uvAt({part.x, part.high().y}) - origin;
  Frame frame{.toUv = {across.x, down.x, across.y, down.y, origin.x, origin.y}, .page = region.page};
  if (kind == AttachmentKind::Region) {
    frame.corners = cornersOf(portableAffine(request.position, request.rotation, request.scale),
                              request.size * Vec2(stored.x - 0.5F, 0.5F - stored.high().y),
                              request.size * Vec2(stored.high().x - 0.5F, 0.5F - stored.y));
  }
  return frame;
}

class RegionBinder {
 public:
  RegionBinder(RigData& rig, const Atlas& atlas) : rig_(rig), regions_(atlas) {
    for (const AtlasRegion& region : atlas.regions)
      std::ignore = checkedIndex(region.page, atlas.pages.size(), "atlas page");
    rig.pages = atlas.pages;
    rig.frames.clear();
    rig.regionBoxes.resize(rig.attachments.size());
  }

  void bind(const ImageRequest& request) {
    // A damaged count must not cost more than the atlas could have held.
    constexpr int kMostMissingFrames = 100;
    Attachment& attachment = rig_.attachments[request.attachment];
    attachment.firstFrame = static_cast<std::uint32_t>(rig_.frames.size());
    rig_.regionBoxes[request.attachment] = {portableAffine(request.position, request.rotation, request.scale),
                                            request.size};
    int missingFrames = 0;
    for (std::int64_t i = 0; i < attachment.frameCount && missingFrames < kMostMissingFrames; ++i) {
      const std::string numbered = request.sequence ? fmt::format("{}{:0{}}", request.path, request.sequence->start + i,
                                                                  request.sequence->digits)
                                                    : std::string();
      const AtlasRegion& region = regionNamed(request.sequence ? numbered : request.path);
      if (&region == &placeholder_) ++missingFrames;
      rig_.frames.push_back(frameFor(request, attachment.kind, region, rig_.pages[region.page].size));
    }
    attachment.storedFrames = static_cast<std::uint32_t>(rig_.frames.size()) - attachment.firstFrame;
  }

  std::vector<std::string> missing() && { return std::move(missing_); }

 private:
  const AtlasRegion& regionNamed(const std::string& name) {
    if (const AtlasRegion* region = regions_.find(name)) return *region;
    if (missing_.empty()) {
      constexpr IVec2 kSize = {8, 8};
      placeholder_ = {.page = static_cast<std::uint32_t>(rig_.pages.size()), .size = kSize, .originalSize = kSize};
      rig_.pages.push_back({.size = kSize, .premultiplied = true});
    }
    const auto fresh = static_cast<std::int32_t>(missing_.size());
    if (missingNames_.add(name, fresh) == fresh) missing_.push_back(name);
    return placeholder_;
  }

  RigData& rig_;
  RegionIndex regions_;
  NameIndex missingNames_;
  AtlasRegion placeholder_;
  std::vector<std::string> missing_;
};

}  // namespace

RegionIndex::RegionIndex(const Atlas& atlas) : atlas_(atlas) {
  for (std::size_t i = 0; i < atlas.regions.size(); ++i) {
    const AtlasRegion& region = atlas.regions[i];
    names_.add(region.name, static_cast<std::int32_t>(i));
    if (region.index >= 0) names_.add(region.name, static_cast<std::int32_t>(i), std::uint64_t{1} + region.index);
  }
}

const AtlasRegion* RegionIndex::find(std::string_view name) const {
  std::int32_t found = names_.find(name);
  // An atlas's lines lose the spaces at their ends, and a skeleton's names do not.
  name = trimmed(name);
  if (found == kNone) found = names_.find(name);
  // The packer can store the image "puff_02" as "puff" with the index 2.
  if (const std::size_t cut = name.rfind('_'); found == kNone && cut != std::string_view::npos) {
    if (const auto index = parseNumber<std::uint32_t>(name.substr(cut + 1))) {
      found = names_.find(trimmed(name.substr(0, cut)), std::uint64_t{1} + *index);
    }
  }
  return found == kNone ? nullptr : &atlas_.regions[found];
}

std::array<float, kBlockFloats> cornersOf(const Affine& placement, Vec2 low, Vec2 high) {
  std::array<float, kBlockFloats> corners = {};
  std::size_t at = 0;
  for (const Vec2 corner : {low, Vec2(low.x, high.y), high, Vec2(high.x, low.y)}) {
    const Vec2 placed = placement * corner;
    corners[at++] = placed.x;
    corners[at++] = placed.y;
  }
  return corners;
}

std::vector<std::string> bindRegions(UnboundRig& rig, const Atlas& atlas) {
  RegionBinder binder(*rig.data, atlas);
  rig.data->frames.reserve(rig.images.size());
  for (const ImageRequest& request : rig.images) binder.bind(request);
  return std::move(binder).missing();
}

}  // namespace butai::rig
