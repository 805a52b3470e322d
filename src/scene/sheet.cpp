#include "butai/scene/sheet.hpp"

#include <algorithm>

#include <glm/common.hpp>

#include "butai/core/internal/failure.hpp"

namespace butai {
namespace {

IVec2 sizeOnPage(const AtlasRegion& region) {
  return region.rotation % 180 != 0 ? IVec2(region.size.y, region.size.x) : region.size;
}

/// The pixel space of each page's regions. A sheet's stated size is often stale, and its engines go by the image's.
std::vector<Vec2> pageSpaces(const SpriteSheet& sheet, const std::vector<Image>& images) {
  std::vector<IVec2> reach(images.size(), IVec2(0));
  for (const SheetFrame& region : sheet.regions) {
    if (region.page < reach.size()) {
      reach[region.page] = glm::max(reach[region.page], region.position + sizeOnPage(region));
    }
  }
  std::vector<Vec2> spaces;
  for (std::size_t i = 0; i < images.size(); ++i) {
    const IVec2 stated = sheet.pages[i].size;
    const bool wasScaled =
        sheet.format == SpriteSheet::Format::Atlas || reach[i].x > images[i].width || reach[i].y > images[i].height;
    spaces.emplace_back(glm::max(wasScaled && stated.x > 0 && stated.y > 0 ? stated : images[i].size(), 1));
  }
  return spaces;
}

/// Whether any pixel just outside a region would show at its edge: one that is neither clear nor a copy of that edge.
bool touchesOthers(const AtlasRegion& region, const Image& page) {
  const IVec2 low = region.position;
  const IVec2 high = low + sizeOnPage(region) - 1;
  if (low.x < 0 || low.y < 0 || high.x < low.x || high.y < low.y || high.x >= page.width || high.y >= page.height) {
    return true;
  }
  const auto shows = [&](int x, int y) {
    const Rgba8 outside = page.at(std::clamp(x, 0, page.width - 1), std::clamp(y, 0, page.height - 1));
    return outside.a != 0 && outside != page.at(std::clamp(x, low.x, high.x), std::clamp(y, low.y, high.y));
  };
  for (int x = low.x - 1; x <= high.x + 1; ++x) {
    if (shows(x, low.y - 1) || shows(x, high.y + 1)) return true;
  }
  for (int y = low.y; y <= high.y; ++y) {
    if (shows(low.x - 1, y) || shows(high.x + 1, y)) return true;
  }
  return false;
}

/// From a region's untrimmed pixels to its page's.
Affine placementOf(const AtlasRegion& region) {
  const Vec2 across = region.rotation == 90    ? Vec2(0, -1)
                      : region.rotation == 180 ? Vec2(-1, 0)
                      : region.rotation == 270 ? Vec2(0, 1)
                                               : Vec2(1, 0);
  const Vec2 origin = region.toPage({0, 0});
  return {across.x, -across.y, across.y, across.x, origin.x, origin.y};
}

TextureRegion textureRegionOf(const SheetFrame& frame, const Image& page, Vec2 space) {
  const Affine toPage = placementOf(frame);
  const IVec2 corner(frame.trim.x, frame.originalSize.y - frame.trim.y - frame.size.y);
  TextureRegion region{.size = frame.originalSize,
                       .stored = Rect::between(corner, corner + frame.size),
                       .toUv = Affine{.a = 1 / space.x, .d = 1 / space.y} * toPage,
                       .pivot = frame.pivot,
                       .touchesOthers = space != Vec2(page.size()) || touchesOthers(frame, page)};
  if (frame.split) {
    const auto side = [&](std::size_t i) { return static_cast<float>(std::max((*frame.split)[i], 0)); };
    region.border = {.left = side(0), .top = side(2), .right = side(1), .bottom = side(3)};
  }
  if (frame.triangles.empty()) return region;
  const Affine fromPage = toPage.inverse();
  auto polygon = std::make_shared<std::vector<gfx::Vertex>>();
  for (const Vec2 point : frame.triangles) polygon->push_back({fromPage * point, point / space});
  region.polygon = std::move(polygon);
  return region;
}

}  // namespace

TexturedAtlas TexturedAtlas::from(SpriteSheet sheet, std::vector<Image> images) {
  images.resize(sheet.pages.size());
  const std::vector<Vec2> spaces = pageSpaces(sheet, images);
  TexturedAtlas textured{std::move(sheet)};
  for (const SheetFrame& frame : textured.atlas.regions) {
    const bool hasPage = frame.page < images.size() && !images[frame.page].empty();
    textured.regions.push_back(hasPage ? textureRegionOf(frame, images[frame.page], spaces[frame.page])
                                       : TextureRegion{.size = frame.originalSize});
  }
  for (std::size_t i = 0; i < images.size(); ++i) {
    const AtlasPage& page = textured.atlas.pages[i];
    textured.pages.emplace_back(std::move(images[i]), TextureOptions{page.sampling, page.premultiplied});
  }
  for (std::size_t i = 0; i < textured.regions.size(); ++i) {
    const std::uint32_t page = textured.atlas.regions[i].page;
    if (page < textured.pages.size()) textured.regions[i].texture = textured.pages[page];
  }
  return textured;
}

Result<TexturedAtlas> AssetLoader<TexturedAtlas>::load(Loading& loading) {
  return guarded(loading.path(), [&] {
    if (Image::recognizes(valueOrThrow(loading.files().read(loading.path())))) {
      throw Failure({.cause = "a picture, not a sheet or an atlas",
                     .remedy = "name its .json, .plist or .atlas; or to cut it into frames, give the flipbook a grid"});
    }
    SpriteSheet sheet = valueOrThrow(SpriteSheet::load(loading.path(), loading.files()));
    std::vector<Image> images;
    for (const AtlasPage& page : sheet.pages) {
      Result<Image> image = Image::load(page.path, loading.files());
      if (!image && image.error().remedy.empty()) image.error().remedy = "it is a page of " + loading.path();
      images.push_back(valueOrThrow(std::move(image)));
    }
    for (const Error& warning : sheet.warnings) loading.warn(warning);
    TexturedAtlas textured = TexturedAtlas::from(std::move(sheet), std::move(images));
    for (const Texture& page : textured.pages) loading.upload(page);
    return textured;
  });
}

RegionHandle::RegionHandle(Assets& assets, const SheetRegion& region)
    : sheet_(region.sheet.get(assets)), name_(region.name) {
  (void)get(assets);
}

const TextureRegion* RegionHandle::get() const {
  if (std::exchange(foundVersion_, sheet_.version()) == sheet_.version()) return found_;
  const auto named = sheet_->atlas.names.find(name_);
  const bool known = named != sheet_->atlas.names.end() && named->second < sheet_->regions.size();
  return found_ = known ? &sheet_->regions[named->second] : nullptr;
}

const TextureRegion* RegionHandle::get(const Assets& assets) const {
  if (get() != nullptr || std::exchange(warnedVersion_, sheet_.version()) == sheet_.version()) return found_;
  if (Result<std::size_t> found = sheet_->atlas.findRegion(name_); !found) {
    found.error().file = sheet_.path();
    assets.warn(found.error());
  }
  return nullptr;
}

}  // namespace butai
