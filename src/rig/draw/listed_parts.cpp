#include "rig/draw/listed_parts.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <span>
#include <utility>

namespace butai::rig {
namespace {

/// Four at a time, where std::fill would go byte by byte.
void fillColors(Rgba8* colors, std::size_t count, std::uint32_t word) {
  const std::array block = {word, word, word, word};
  if (count < block.size()) return std::fill(colors, colors + count, std::bit_cast<Rgba8>(word));
  for (std::size_t at = 0; at + block.size() < count; at += block.size())
    std::memcpy(static_cast<void*>(colors + at), block.data(), sizeof block);
  std::memcpy(static_cast<void*>(colors + count - block.size()), block.data(), sizeof block);
}

}  // namespace

void ListedParts::reserve(const DrawSizes& sizes, bool dark) {
  colors_.reserve(sizes.vertices);
  darkColors_.reserve(dark ? sizes.vertices : 0);
  listed_.reserve(sizes.parts);
}

void ListedParts::forget() {
  listed_.clear();
  vertexCount_ = indexCount_ = 0;
  log_.touch();
}

std::size_t ListedParts::compareParts(const RigData& rig, const TriangleList& triangles) {
  const auto shapeOf = [&](const PartSource& source) {
    return source.attachment == kNone ? kNone : rig.attachments[source.attachment].shape;
  };
  const auto listedAt = [&](std::size_t i) {
    const DrawPart& part = triangles.parts[i];
    return Listed{triangles.sources[i], part.firstVertex - triangles.batches[part.batch].firstVertex};
  };
  const std::size_t count = triangles.parts.size();
  std::size_t kept = 0;
  for (const std::size_t common = std::min(listed_.size(), count); kept < common; ++kept) {
    const Listed now = listedAt(kept), old = std::exchange(listed_[kept], now);
    if (now.source.clipSlot != kNone || old.source.clipSlot != kNone || now.base != old.base) break;
    if (now.source.attachment != old.source.attachment || now.source.frame != old.source.frame ||
        now.source.slot != old.source.slot) {
      if (shapeOf(now.source) != shapeOf(old.source)) break;
      log_.note({triangles.parts[kept].firstVertex, triangles.parts[kept].vertexCount});
    } else if (now.source.place != old.source.place) {
      log_.touch();
    }
  }
  if (kept < count) {
    log_.cut(triangles.parts[kept].firstVertex, triangles.parts[kept].firstIndex);
  } else if (kept < listed_.size()) {
    log_.cut(triangles.vertexCount, triangles.indexCount);
  }
  listed_.resize(count);
  for (std::size_t i = kept; i < count; ++i) listed_[i] = listedAt(i);
  return kept;
}

void ListedParts::update(const RigData& rig, const TriangleList& triangles, const SlotColors& colors, Change change) {
  log_.open(std::exchange(vertexCount_, triangles.vertexCount), std::exchange(indexCount_, triangles.indexCount));
  const std::span<const DrawPart> parts = triangles.parts;
  const std::size_t kept = change == Change::Parts ? compareParts(rig, triangles) : parts.size();
  const auto paint = [&](Pooled<Rgba8>& array, const auto& colorOf) {
    growWithin(array, vertexCount_);
    Rgba8* const vertices = array.data();
    // Neighbours that change together make one range.
    VertexRange changed;
    for (std::size_t i = 0; i < parts.size(); ++i) {
      const std::uint32_t first = parts[i].firstVertex, count = parts[i].vertexCount, color = colorOf(parts[i].slot);
      if (count == 0 || (i < kept && std::bit_cast<std::uint32_t>(vertices[first]) == color)) continue;
      fillColors(vertices + first, count, color);
      if (i >= kept) continue;
      if (changed.first + changed.count != first) {
        if (changed.count > 0) log_.note(changed);
        changed = {first, 0};
      }
      changed.count += count;
    }
    if (changed.count > 0) log_.note(changed);
  };
  paint(colors_, [&](std::size_t slot) { return colors.light(slot); });
  if (rig.hasDark && change != Change::Tint)
    paint(darkColors_, [&](std::size_t slot) { return colors.dark(rig, slot); });
  log_.close(vertexCount_);
}

DrawList ListedParts::list(const RigData& rig, const TriangleList& triangles, const Vec2* positions) const {
  return {{positions, vertexCount_},
          {triangles.uvs.data(), vertexCount_},
          {colors_.data(), vertexCount_},
          {darkColors_.data(), rig.hasDark ? vertexCount_ : 0},
          {triangles.indices.data(), indexCount_},
          triangles.batches,
          triangles.parts,
          log_.revision(),
          log_.changes()};
}

}  // namespace butai::rig
