// Bounds and hit tests.

#include "rig_c/objects.hpp"

namespace butai::capi {
namespace {

void writeRect(ButaiRect* out, const Rect& rect) {
  required(out, "the bounds") = {rect.x, rect.y, rect.width, rect.height};
}

bool writeHit(std::int32_t* out, const Slot& hit) {
  if (hit && out != nullptr) *out = static_cast<std::int32_t>(hit.index());
  return static_cast<bool>(hit);
}

}  // namespace

extern "C" {

int32_t butai_puppet_bounds(ButaiPuppet puppet, int32_t kind, ButaiRect* bounds) {
  return call([&] {
    const Puppet& measured = puppetOf(puppet);
    switch (kind) {
      case BUTAI_BOUNDS_DRAWN:
        return writeRect(bounds, measured.bounds());
      case BUTAI_BOUNDS_LOOSE:
        return writeRect(bounds, measured.looseBounds());
      case BUTAI_BOUNDS_SETUP:
        return writeRect(bounds, measured.setupBounds());
      default:
        refuseValue("a ButaiBoundsKind", kind);
    }
  });
}

int32_t butai_puppet_animation_bounds(ButaiPuppet puppet, int32_t animation, ButaiRect* bounds) {
  return call([&] { writeRect(bounds, puppetOf(puppet).animationBounds(byIndex(animation))); });
}

int32_t butai_puppet_hit_box(ButaiPuppet puppet, float x, float y, int32_t* slot) {
  return call([&] { return writeHit(slot, puppetOf(puppet).hitBoundingBox({x, y})); });
}

int32_t butai_puppet_hit_segment(ButaiPuppet puppet, float x1, float y1, float x2, float y2, int32_t* slot) {
  return call([&] { return writeHit(slot, puppetOf(puppet).hitBoundingBox({x1, y1}, {x2, y2})); });
}

int32_t butai_puppet_hit_triangles(ButaiPuppet puppet, float x, float y, int32_t* slot) {
  return call([&] { return writeHit(slot, puppetOf(puppet).hitTriangles({x, y})); });
}
}

}  // namespace butai::capi
