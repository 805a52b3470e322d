// A puppet's own draw list.

#include "rig_c/objects.hpp"

namespace butai::capi {
namespace {

static_assert(sizeof(Vec2) == 2 * sizeof(float) && sizeof(Rgba8) == 4);

/// A list's counts are far below 2^31.
std::int32_t asCount(std::size_t count) { return static_cast<std::int32_t>(count); }

}  // namespace

ButaiDrawList PuppetObject::drawList() {
  const DrawList list = puppet.drawList();
  if (batchesRevision != list.revision) {
    batches.clear();
    for (const DrawBatch& batch : list.batches) {
      batches.push_back({rig, asCount(batch.page), static_cast<std::int32_t>(batch.blend), batch.hasDark ? 1 : 0,
                         asCount(batch.firstVertex), asCount(batch.vertexCount), asCount(batch.firstIndex),
                         asCount(batch.indexCount)});
    }
    batchesRevision = list.revision;
    ++revision;
  }
  return {
      .revision = revision,
      .vertex_count = asCount(list.positions.size()),
      .index_count = asCount(list.indices.size()),
      .batch_count = asCount(batches.size()),
      .part_count = asCount(list.parts.size()),
      .positions = reinterpret_cast<const float*>(list.positions.data()),
      .uvs = reinterpret_cast<const float*>(list.uvs.data()),
      .colors = reinterpret_cast<const std::uint8_t*>(list.colors.data()),
      .dark_colors = list.darkColors.empty() ? nullptr : reinterpret_cast<const std::uint8_t*>(list.darkColors.data()),
      .indices = list.indices.data(),
      .batches = batches.data()};
}

extern "C" {

int32_t butai_puppet_draw_list(ButaiPuppet puppet, ButaiDrawList* list) {
  return call([&] { SizedOutput(list, "the draw list").add(get<PuppetObject>(puppet).drawList()); });
}

int32_t butai_puppets_draw_lists(const ButaiPuppet* puppets, int32_t count, ButaiDrawList* lists) {
  return call([&] {
    const std::span ids = arrayOf(puppets, count, "the puppets");
    if (ids.empty()) return;
    SizedOutput out(lists, "the first draw list");
    for (const ButaiPuppet id : ids) {
      auto* object = find<PuppetObject>(id);
      out.add(object != nullptr ? object->drawList() : ButaiDrawList{});
    }
  });
}

int32_t butai_puppet_draw_parts(ButaiPuppet puppet, ButaiPart* parts, int32_t capacity) {
  return call([&] {
    const Puppet& drawn = puppetOf(puppet);
    const std::span<const DrawPart> all = drawn.drawList().parts;
    return fill(parts, capacity, all.size(), [&](std::size_t i) -> ButaiPart {
      const DrawPart& part = all[i];
      return {asCount(part.slot),        part.attachment.empty() ? -1 : attachmentOf(drawn.slot(part.slot)),
              asCount(part.batch),       part.clipped ? 1 : 0,
              asCount(part.firstVertex), asCount(part.vertexCount),
              asCount(part.firstIndex),  asCount(part.indexCount)};
    });
  });
}
}

}  // namespace butai::capi
