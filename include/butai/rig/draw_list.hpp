#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "butai/core/color.hpp"
#include "butai/core/math.hpp"

namespace butai {

/// Triangles that one draw call can take. There are at most 65,535 vertices.
struct DrawBatch {
  std::uint32_t page = 0;  ///< An index into `Rig::pages()`, or the page of a LooseImage.
  Blend blend = Blend::Normal;
  bool hasDark = false;  ///< Whether some slot in it has a dark colour.
  std::uint32_t firstVertex = 0, vertexCount = 0;
  std::uint32_t firstIndex = 0, indexCount = 0;
};

/// What one slot drew. Unless it is clipped, its vertices and triangles are in the file's order.
struct DrawPart {
  std::string_view attachment = {};  ///< The attachment's own name.
  std::uint32_t slot = 0;
  std::uint32_t order = 0;  ///< The slot's place in the draw order.
  std::uint32_t batch = 0;  ///< The batch that holds it.
  std::uint32_t firstVertex = 0, vertexCount = 0;
  std::uint32_t firstIndex = 0, indexCount = 0;
  bool clipped = false;
};

/// Consecutive vertices of a DrawList.
struct VertexRange {
  std::uint32_t first = 0, count = 0;
};

/// All that differs between a puppet's DrawList and an earlier one, besides positions, batches and parts.
struct DrawChanges {
  std::uint64_t since = 0;                     ///< The earlier list's revision.
  std::uint32_t keptIndices = 0;               ///< How many of the first indices are as they were.
  std::span<const VertexRange> vertices = {};  ///< Those whose UVs or colours may be new. The ranges can overlap.
};

/// A posed puppet as indexed triangles, back to front, for any renderer. Draw them without depth test or face culling.
/// The spans last until the puppet is next changed or updated.
///
/// For a premultiplied texel (c, a), the premultiplied result is
///   rgb = color.a * (c * color.rgb + (a - c) * dark.rgb),  alpha = color.a * a.
struct DrawList {
  std::span<const Vec2> positions = {};
  std::span<const Vec2> uvs = {};               ///< From 0 to 1, with v down the page.
  std::span<const Rgba8> colors = {};           ///< With straight alpha.
  std::span<const Rgba8> darkColors = {};       ///< Empty if no slot of the rig has one; black for slots without.
  std::span<const std::uint16_t> indices = {};  ///< Counted from their batch's first vertex.
  std::span<const DrawBatch> batches = {};
  std::span<const DrawPart> parts = {};

  /// For one puppet: while this stays the same, only `positions` has changed, so a renderer may keep the rest.
  std::uint64_t revision = 0;
  /// A renderer that has kept the revision `changes.since` need send no more than this.
  DrawChanges changes = {};
};

}  // namespace butai
