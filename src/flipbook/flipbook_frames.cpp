#include <algorithm>
#include <cmath>
#include <numeric>

#include "butai/core/internal/text.hpp"
#include "butai/scene/flipbook.hpp"

namespace butai {
namespace {

constexpr double kUsualFps = 12;

Error invalidClip(std::string_view file, std::string cause) {
  return {.code = ErrorCode::InvalidArgument, .file = std::string(file), .cause = std::move(cause)};
}

}  // namespace

Result<std::vector<TextureRegion>> Flipbook::gridFrames() const {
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
    return failure(invalidClip(picture_.path(), "the flipbook's grid does not fit a picture of " +
                                                    std::to_string(picture_->size().x) + " x " +
                                                    std::to_string(picture_->size().y)));
  }
  if (count.x * count.y > 65'535) return failure(invalidClip(picture_.path(), "a grid may have at most 65535 frames"));
  std::vector<TextureRegion> frames;
  for (int row = 0; row < static_cast<int>(count.y); ++row) {
    for (int column = 0; column < static_cast<int>(count.x); ++column) {
      const Vec2 corner = margin + (Vec2(column, row) * (cell + spacing));
      frames.push_back(TextureRegion::of(*picture_, {corner.x, corner.y, cell.x, cell.y}));
      frames.back().touchesOthers = false;  // One quad for each, since a grid can be given `spacing`.
    }
  }
  return frames;
}

Error Flipbook::unknownClip(std::string_view name) const {
  const std::vector<std::string> own = atlas_ ? atlas_->atlas.clipNames() : std::vector<std::string>();
  std::vector<std::string_view> names(own.begin(), own.end());
  for (const auto& [defined, clip] : clips_) names.emplace_back(defined);
  Error unknown = unknownName("clip", name, names);
  unknown.file = picture_ ? picture_.path() : atlas_.path();
  return unknown;
}

Result<> Flipbook::setClip(const FlipbookClip& clip) {
  if (!picture_ && !atlas_) {
    options_.clip = givenClip_ = clip;  // For when the file is there.
    return {};
  }
  std::vector<TextureRegion> cells;
  std::optional<SheetClip> source;
  if (atlas_) {
    source = atlas_->atlas.clip(clip.regions);
  } else if (clip.regions.empty()) {
    Result<std::vector<TextureRegion>> grid = gridFrames();
    if (!grid) return failure(std::move(grid.error()));
    cells = std::move(*grid);
    source = SheetClip{.frames = std::vector<std::size_t>(cells.size())};
    std::iota(source->frames.begin(), source->frames.end(), std::size_t{0});
  }
  const std::vector<TextureRegion>& all = atlas_ ? atlas_->regions : cells;
  if (!source || std::ranges::any_of(source->frames, [&](std::size_t place) { return place >= all.size(); })) {
    return failure(unknownClip(clip.regions));
  }

  std::vector<std::size_t> chosen = clip.frames.empty() ? source->frames : std::vector<std::size_t>();
  for (const int place : clip.frames) {
    if (place < 0 || place >= std::ssize(source->frames)) {
      return failure(invalidClip(
          picture_ ? picture_.path() : atlas_.path(),
          "no frame " + std::to_string(place) + "; the last is " + std::to_string(source->frames.size() - 1)));
    }
    chosen.push_back(source->frames[static_cast<std::size_t>(place)]);
  }
  frames_.clear();
  for (const std::size_t place : chosen) frames_.push_back(all[place]);

  const auto timeOf = [&](std::size_t place) -> double {
    if (place < clip.times.size()) return clip.times[place];
    const bool hasOwn = !clip.fps && atlas_ && atlas_->atlas.regions[chosen[place]].duration;
    return hasOwn ? double{*atlas_->atlas.regions[chosen[place]].duration} : 1 / clip.fps.value_or(kUsualFps);
  };
  const FlipbookMode mode = clip.mode.value_or(source->mode);
  const std::size_t count = frames_.size();
  const std::size_t steps = mode == FlipbookMode::PingPong && count > 1 ? (2 * count) - 2 : count;
  ends_.clear();
  for (std::size_t step = 0; step < steps; ++step) {
    const double time = timeOf(step < count ? step : steps - step);
    // With no least time, a loop could complete endlessly in one frame.
    ends_.push_back(duration() + (time > 0.001 ? std::min(time, 1e9) : 0.001));
  }
  options_.clip = givenClip_ = clip;
  options_.clip.mode = mode;
  return {};
}

}  // namespace butai
