#include "common/export/palette.hpp"

#include <algorithm>
#include <array>
#include <span>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace butai::tool {
namespace {

constexpr int kRefinements = 4;
/// Dithering between entries further apart than this would show as speckles.
constexpr float kWidestDither = 28;

float squared(Vec3 v) { return (v.x * v.x) + (v.y * v.y) + (v.z * v.z); }

}  // namespace

/// Bins that share an entry.
struct Palette::Group {
  explicit Group(std::span<Bin*> members) : bins(members) {
    Bin all;
    for (const Bin* bin : bins) {
      all.sum += bin->sum;
      all.count += bin->count;
    }
    mean = all.mean();
    for (const Bin* bin : bins) spread += glm::dvec3((bin->mean() - mean) * (bin->mean() - mean)) * bin->count;
  }

  [[nodiscard]] double error() const { return bins.size() > 1 ? spread.x + spread.y + spread.z : 0; }

  std::span<Bin*> bins;
  Vec3 mean{0};
  glm::dvec3 spread{0};
};

std::size_t Palette::binOf(Rgba8 color) {
  return (std::size_t{color.r} >> 2 << 12) | (std::size_t{color.g} >> 2 << 6) | (std::size_t{color.b} >> 2);
}

void Palette::count(Rgba8 color) {
  Bin& bin = bins_[binOf(color)];
  bin.sum += glm::dvec3(color.r, color.g, color.b);
  ++bin.count;
}

std::uint8_t Palette::nearestTo(Vec3 color) const {
  std::size_t best = 0;
  float least = squared(colors_[0] - color);
  for (std::size_t i = 1; i < colors_.size(); ++i) {
    if (const float distance = squared(colors_[i] - color); distance < least) {
      least = distance;
      best = i;
    }
  }
  return static_cast<std::uint8_t>(best);
}

/// Cuts the group with the most error across its widest channel, again and again.
void Palette::split(std::vector<Bin*>& used, std::size_t most) {
  std::vector<Group> groups = {Group(used)};
  while (groups.size() < most) {
    Group& worst = *std::ranges::max_element(groups, {}, &Group::error);
    if (!(worst.error() > 0)) break;
    const glm::dvec3 spread = worst.spread;
    const int axis = spread.x >= std::max(spread.y, spread.z) ? 0 : spread.y >= spread.z ? 1 : 2;
    const std::span<Bin*> bins = worst.bins;
    const auto upper =
        std::ranges::partition(bins, [&](const Bin* bin) { return bin->mean()[axis] < worst.mean[axis]; });
    const std::size_t cut = std::clamp<std::size_t>(bins.size() - upper.size(), 1, bins.size() - 1);
    worst = Group(bins.first(cut));
    groups.emplace_back(bins.subspan(cut));
  }
  for (const Group& group : groups) colors_.push_back(group.mean);
}

/// Moves each entry to the middle of the colours that are nearest to it.
void Palette::refine(const std::vector<Bin*>& used) {
  std::vector<Bin> followers(colors_.size());
  for (const Bin* bin : used) {
    Bin& all = followers[nearestTo(bin->mean())];
    all.sum += bin->sum;
    all.count += bin->count;
  }
  for (std::size_t i = 0; i < colors_.size(); ++i) {
    if (followers[i].count > 0) colors_[i] = glm::round(followers[i].mean());
  }
}

void Palette::choose(std::size_t most) {
  std::vector<Bin*> used;
  for (Bin& bin : bins_) {
    if (bin.count > 0) used.push_back(&bin);
  }
  if (used.empty()) return;
  split(used, most);
  for (int round = 0; round < kRefinements; ++round) refine(used);
  for (Bin* bin : used) {
    bin->nearest = nearestTo(bin->mean());
    const std::uint8_t beyond = nearestTo(bin->mean() + (2.0F * (bin->mean() - colors_[bin->nearest])));
    bin->partner = glm::distance(colors_[beyond], colors_[bin->nearest]) <= kWidestDither ? beyond : bin->nearest;
  }
}

std::uint8_t Palette::indexOf(Rgba8 color, int x, int y) const {
  constexpr std::array<float, 16> kBayer = {0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5};
  const Bin& bin = bins_[binOf(color)];
  if (bin.partner == bin.nearest) return bin.nearest;
  const Vec3 across = colors_[bin.partner] - colors_[bin.nearest];
  const float along = glm::dot(Vec3(color.r, color.g, color.b) - colors_[bin.nearest], across);
  const float threshold = (kBayer[(static_cast<std::size_t>(y % 4) * 4) + static_cast<std::size_t>(x % 4)] + 0.5F) / 16;
  return along > threshold * squared(across) ? bin.partner : bin.nearest;
}

}  // namespace butai::tool
