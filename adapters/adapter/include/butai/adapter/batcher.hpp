#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "butai/adapter/page.hpp"
#include "butai/rig/draw_list.hpp"

namespace butai::adapter::detail {

/// Turns draw lists into as few of a device's draw calls as their order allows.
template <RenderDevice Device>
class Batcher {
 public:
  using Painter = typename Device::Painter;

  /// Queues a list, and draws what was queued before wherever the two cannot be joined.
  void add(Painter& painter, const DrawList& list, std::span<const Page<Device>> pages) {
    std::size_t nextPart = 0;
    for (std::size_t i = 0; i < list.batches.size(); ++i) {
      const DrawBatch& batch = list.batches[i];
      if (batch.page >= pages.size()) continue;
      const Page<Device>& page = pages[batch.page];
      if (!batch.hasDark || !page.dark) {
        append(painter, page.light, {batch.blend, false}, list, list.colors, batch, batch);
        continue;
      }
      // A slot's second pass must come before the next slot covers it.
      for (; nextPart < list.parts.size() && list.parts[nextPart].batch <= i; ++nextPart) {
        const DrawPart& part = list.parts[nextPart];
        if (part.batch != i || part.vertexCount == 0) continue;
        const Rgba8 dark = list.darkColors[part.firstVertex];
        const bool tinted = dark.r != 0 || dark.g != 0 || dark.b != 0;
        const bool twoTerms = tinted && batch.blend == Blend::Multiply;
        append(painter, page.light, {batch.blend, twoTerms}, list, list.colors, batch, part);
        if (tinted) append(painter, *page.dark, {batch.blend, true}, list, list.darkColors, batch, part);
      }
    }
  }

  /// Draws what is queued. False if the device has refused anything since the last call.
  bool finish(Painter& painter) {
    flush(painter);
    return !std::exchange(refused_, false);
  }

 private:
  using Texture = typename Device::Texture;

  /// Direct3D 11 takes the index 65,535 for the end of a strip.
  static constexpr std::size_t kMostVertices = 65535;

  static Rgba8 negative(Rgba8 color) {
    const auto rest = [](std::uint8_t channel) { return static_cast<std::uint8_t>(255 - channel); };
    return {rest(color.r), rest(color.g), rest(color.b), color.a};
  }

  /// `range` is `batch` or one of its parts.
  template <class Range>
  void append(Painter& painter, const Texture& texture, Pass pass, const DrawList& list, std::span<const Rgba8> colors,
              const DrawBatch& batch, const Range& range) {
    if (&texture != texture_ || pass != pass_ || vertices_.size() + range.vertexCount > kMostVertices) flush(painter);
    texture_ = &texture;
    pass_ = pass;

    const std::size_t start = vertices_.size();
    const std::size_t skipped = range.firstVertex - batch.firstVertex;
    for (const std::uint16_t index : list.indices.subspan(range.firstIndex, range.indexCount)) {
      indices_.push_back(static_cast<std::uint16_t>(start + index - skipped));
    }
    for (std::size_t i = range.firstVertex; i < std::size_t{range.firstVertex} + range.vertexCount; ++i) {
      Rgba8 color = pass.term && pass.blend == Blend::Multiply ? negative(colors[i]) : colors[i];
      color.a = list.colors[i].a;
      vertices_.push_back(painter.vertex(texture, pass, list.positions[i], list.uvs[i], color));
    }
  }

  void flush(Painter& painter) {
    if (!indices_.empty() && !painter.draw(*texture_, pass_, vertices_, indices_)) refused_ = true;
    vertices_.clear();
    indices_.clear();
    texture_ = nullptr;
  }

  std::vector<typename Device::Vertex> vertices_;
  std::vector<std::uint16_t> indices_;
  const Texture* texture_ = nullptr;
  Pass pass_;
  bool refused_ = false;
};

}  // namespace butai::adapter::detail
