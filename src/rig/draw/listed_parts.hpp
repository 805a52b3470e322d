#pragma once

#include <cstdint>

#include "rig/draw/change_log.hpp"
#include "rig/draw/slot_colors.hpp"
#include "rig/draw/triangle_list.hpp"
#include "rig/pose/fetch_queue.hpp"

namespace butai::rig {

/// What only the reader of a DrawList needs, and is made when one is asked for: a colour for each vertex, and how the
/// list differs from the one that was asked for before.
class ListedParts {
 public:
  /// The most that can have changed since the last list. Each takes in those before it.
  enum class Change : std::uint8_t { Tint, Colors, Parts };

  explicit ListedParts(ArrayPool* pool) : colors_(pool), darkColors_(pool), listed_(pool) {}

  void reserve(const DrawSizes& sizes, bool dark);
  /// The next list has nothing in common with the last.
  void forget();
  HWY_INLINE void prefetchColors() const { prefetch(colors_.data(), vertexCount_ * sizeof(Rgba8)); }
  void update(const RigData& rig, const TriangleList& triangles, const SlotColors& colors, Change change);
  [[nodiscard]] DrawList list(const RigData& rig, const TriangleList& triangles, const Vec2* positions) const;

 private:
  struct Listed {
    PartSource source;
    std::uint32_t base;  ///< The number of its first vertex within its batch.
  };

  /// Returns how many of the first parts have the indices that they had.
  std::size_t compareParts(const RigData& rig, const TriangleList& triangles);

  ChangeLog log_;
  std::uint32_t vertexCount_ = 0, indexCount_ = 0;
  Pooled<Rgba8> colors_, darkColors_;
  Pooled<Listed> listed_;
};

}  // namespace butai::rig
