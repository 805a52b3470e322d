#include "tilemap/draw_queue.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "tilemap/layer_node.hpp"

namespace butai::tilemap {

void DrawQueue::begin(LayerNode* layer, const Canvas& guests, const Canvas& content, float top) {
  sources_.push_back({layer, guests, content, top});
}

void DrawQueue::add(Item item) {
  item.source = static_cast<std::uint32_t>(sources_.size() - 1);
  item.y += sources_.back().top;
  if (std::isnan(item.y)) item.y = 0;
  items_.push_back(item);
}

void DrawQueue::draw() {
  std::ranges::sort(items_, [](const Item& a, const Item& b) {
    return std::tie(a.order, a.y, a.kind, a.source, a.place) < std::tie(b.order, b.y, b.kind, b.source, b.place);
  });
  for (auto item = items_.begin(); item != items_.end();) {
    const std::uint32_t index = item->source;
    Source& source = sources_[index];
    if (item->kind == Item::Kind::Guest) {
      source.guests.drawChild(*(item++)->node);
      continue;
    }
    // A run of the layer's own things, in its blend mode, which guests do not share.
    const gfx::DrawSettings before = source.layer->beginContent(source.content);
    MapState& state = source.layer->state();
    for (; item != items_.end() && item->source == index && item->kind != Item::Kind::Guest; ++item) {
      if (item->node != nullptr) {
        state.mesh.flush(source.content);
        source.content.drawChild(*item->node);
      } else if (item->object != nullptr) {
        state.addObject(source.content, *item->object, item->object->opacity);
      } else {
        state.addCell(source.content, item->cell, item->tile);
      }
    }
    source.layer->endContent(source.content, before);
  }
  items_.clear();
  sources_.clear();
}

}  // namespace butai::tilemap
