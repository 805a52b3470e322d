#include <algorithm>
#include <charconv>
#include <tuple>

#include "butai/scene/flipbook.hpp"
#include "core/text.hpp"

namespace butai {
namespace {

/// A region's name, as that of a clip and a place in it.
struct NumberedName {
  std::string_view stem;
  int number = 0;
};

NumberedName numberedName(const AtlasRegion& region) {
  const std::string_view name = region.name;
  if (region.index >= 0) return {name, region.index};
  NumberedName split{name.substr(0, name.find_last_not_of("0123456789") + 1)};
  if (split.stem.size() == name.size()) return split;
  std::from_chars(name.data() + split.stem.size(), name.data() + name.size(), split.number);
  split.stem = split.stem.substr(0, split.stem.find_last_not_of("_-/. ") + 1);
  return split;
}

/// The quad of a region's stored pixels within its untrimmed picture, whose sides are 1.
gfx::Quad quadOf(const AtlasRegion& region, Vec2 pageSize) {
  const Rect part = region.storedPart();
  const Vec2 first = region.toPage(part.low()) / pageSize;
  const Vec2 last = region.toPage(part.high()) / pageSize;
  gfx::Quad quad{{part.low(), 0}, {part.width, 0, 0}, {0, part.height, 0}, Rect::between(first, last)};
  if (region.rotation % 180 != 0) std::swap(quad.across, quad.down);
  return quad;
}

Error misfit(std::string_view file, std::string cause) {
  return {.code = ErrorCode::InvalidArgument, .file = std::string(file), .cause = std::move(cause)};
}

}  // namespace

Result<TexturedAtlas> AssetLoader<TexturedAtlas>::load(Loading& loading) {
  if (const Result<Bytes> content = loading.files().read(loading.path()); content && Image::recognizes(*content)) {
    return failure({.file = loading.path(),
                    .cause = "a picture, not an atlas",
                    .remedy = "to cut it into frames, give the flipbook a grid"});
  }
  return Atlas::load(loading.path(), loading.files()).and_then([&](Atlas&& atlas) -> Result<TexturedAtlas> {
    TexturedAtlas textured{std::move(atlas)};
    for (const AtlasPage& page : textured.atlas.pages) {
      Result<Texture> texture = loading.texture(page.path, {page.sampling, page.premultiplied});
      if (!texture && texture.error().remedy.empty()) texture.error().remedy = "it is a page of " + loading.path();
      if (!texture) return failure(std::move(texture.error()));
      textured.pages.push_back(std::move(*texture));
    }
    return textured;
  });
}

Result<std::vector<Flipbook::Frame>> Flipbook::gridFrames() const {
  const FlipbookGrid grid = options_.grid.value_or(FlipbookGrid{});
  const Vec2 whole(picture_->size());
  const auto margin = static_cast<float>(grid.margin);
  const auto spacing = static_cast<float>(grid.spacing);
  Vec2 count(grid.count);
  Vec2 cell(grid.cell);
  for (int axis = 0; axis < 2; ++axis) {
    const float room = whole[axis] - (2 * margin) + spacing;
    if (count[axis] == 0) count[axis] = cell[axis] > 0 ? std::floor(room / (cell[axis] + spacing)) : 1;
    const bool derived = cell[axis] == 0;
    if (derived) cell[axis] = (room / count[axis]) - spacing;
    if (margin >= 0 && spacing >= 0 && count[axis] >= 1 && cell[axis] >= 1 &&
        (derived || count[axis] * (cell[axis] + spacing) <= room + margin)) {
      continue;
    }
    return failure(misfit(picture_.path(), "the flipbook's grid does not fit a picture of " +
                                               std::to_string(picture_->size().x) + " x " +
                                               std::to_string(picture_->size().y)));
  }
  if (count.x * count.y > 65'535) return failure(misfit(picture_.path(), "a grid may have at most 65535 frames"));
  std::vector<Frame> frames;
  for (int row = 0; row < static_cast<int>(count.y); ++row) {
    for (int column = 0; column < static_cast<int>(count.x); ++column) {
      const Vec2 corner = margin + (Vec2(column, row) * (cell + spacing));
      frames.push_back({*picture_, {.uv = Rect::between(corner / whole, (corner + cell) / whole)}, cell});
    }
  }
  return frames;
}

Result<std::vector<Flipbook::Frame>> Flipbook::atlasFrames(std::string_view name) const {
  const Atlas& atlas = atlas_->atlas;
  std::vector<const AtlasRegion*> chosen;
  for (const AtlasRegion& region : atlas.regions) {
    if (region.page >= std::min(atlas.pages.size(), atlas_->pages.size())) continue;
    if (name.empty() || region.name == name || numberedName(region).stem == name) chosen.push_back(&region);
  }
  if (chosen.empty()) {
    std::vector<std::string_view> names;
    names.reserve(atlas.regions.size() + clips_.size());
    for (const AtlasRegion& region : atlas.regions) names.push_back(numberedName(region).stem);
    for (const auto& [defined, clip] : clips_) names.emplace_back(defined);
    Error unknown = unknownName("clip", name, names);
    unknown.file = atlas_.path();
    return failure(std::move(unknown));
  }
  // Packers list regions in the order that they packed them.
  std::ranges::sort(chosen, {}, [](const AtlasRegion* region) {
    const auto [stem, number] = numberedName(*region);
    return std::tuple(stem, number, region);
  });
  std::vector<Frame> frames;
  for (const AtlasRegion* region : chosen) {
    const Texture& texture = atlas_->pages[region->page];
    const IVec2 stated = atlas.pages[region->page].size;
    frames.push_back({texture, quadOf(*region, stated != IVec2(0) ? stated : texture.size()), region->originalSize});
  }
  return frames;
}

Result<> Flipbook::cut(const FlipbookClip& clip) {
  if (!picture_ && !atlas_) {
    options_.clip = clip;  // For when the file is there.
    return {};
  }
  if (picture_ && !clip.regions.empty()) {
    std::vector<std::string_view> names;
    names.reserve(clips_.size());
    for (const auto& [defined, each] : clips_) names.emplace_back(defined);
    Error unknown = unknownName("clip", clip.regions, names);
    unknown.file = picture_.path();
    return failure(std::move(unknown));
  }
  Result<std::vector<Frame>> all = picture_ ? gridFrames() : atlasFrames(clip.regions);
  if (!all) return failure(std::move(all.error()));
  std::vector<Frame> frames;
  for (const int place : clip.frames) {
    if (place < 0 || place >= std::ssize(*all)) {
      return failure(misfit(picture_ ? picture_.path() : atlas_.path(),
                            "no frame " + std::to_string(place) + "; the last is " + std::to_string(all->size() - 1)));
    }
    frames.push_back((*all)[static_cast<std::size_t>(place)]);
  }
  frames_ = std::move(clip.frames.empty() ? *all : frames);

  const std::size_t count = frames_.size();
  const std::size_t steps = clip.mode == FlipbookMode::PingPong && count > 1 ? (2 * count) - 2 : count;
  ends_.clear();
  for (std::size_t step = 0; step < steps; ++step) {
    const std::size_t place = step < count ? step : steps - step;
    const double time = place < clip.times.size() ? static_cast<double>(clip.times[place]) : 1 / clip.fps;
    // With no least time, a loop could complete endlessly in one frame.
    ends_.push_back(duration() + (time > 0.001 ? std::min(time, 1e9) : 0.001));
  }
  options_.clip = clip;
  return {};
}

}  // namespace butai
