#include "butai/tilemap/tile_map.hpp"
#include "butai/ui/list.hpp"
#include "butai/ui/screen.hpp"
#include "common/preview/preview.hpp"

namespace butai::tool {
namespace {

class MapPreview final : public Preview {
 public:
  /// A picture has no camera to move, and so no parallax.
  MapPreview(Scene& scene, const Asset<TexturedMap>& map, bool interactive)
      : Preview(scene), map_(scene.root().add<TileMap>(map, {.parallax = interactive})), interactive_(interactive) {
    watchReloads(map);
  }

  [[nodiscard]] Rect bounds() const override { return map_->localBounds(); }
  [[nodiscard]] std::vector<Ref<TileMap>> maps() const override { return {map_}; }
  [[nodiscard]] std::optional<Color> background() const override {
    return interactive_ ? map_->map().background : std::nullopt;
  }

 private:
  Ref<TileMap> map_;
  bool interactive_;
};

class LayoutPreview final : public Preview {
 public:
  /// A size that is asked for is the screen's, which tries out the anchors.
  LayoutPreview(Scene& scene, const PreviewOptions& options)
      : Preview(scene),
        screen_(scene.root().add<ui::Screen>(options.file)),
        size_(options.size),
        interactive_(options.interactive) {
    watchReloads(scene.assets().get<tiled::Map>(options.file));
    followLayout();
    screen_->onReload([this] { followLayout(); });
  }

  [[nodiscard]] Rect bounds() const override { return Rect::between({0, 0}, screen_->size()); }
  [[nodiscard]] std::optional<Color> background() const override {
    return interactive_ ? screen_->layout().background : std::nullopt;
  }

 private:
  void followLayout() {
    constexpr std::size_t kSampleRows = 50;
    screen_->setSize(size_ ? Vec2(*size_) : screen_->layout().size);
    for (const tiled::WidgetData& data : screen_->layout().widgets) {
      if (const Ref<ui::List> list = screen_->widget(data.id).as<ui::List>()) list->setCount(kSampleRows);
    }
  }

  Ref<ui::Screen> screen_;
  std::optional<IVec2> size_;
  bool interactive_;
};

/// A screen only warns of what a command must fail on.
Result<> checkLayout(Assets& assets, const tiled::Map& map) {
  const Result<tiled::Layout> layout = tiled::Layout::fromMap(map);
  if (!layout) return failure(layout.error());
  for (const tiled::WidgetData& widget : layout->widgets) {
    if (widget.picture.path.empty()) continue;
    if (const auto texture = assets.load<Texture>(widget.picture.path); !texture) {
      return failure({.code = texture.error().code, .file = map.path, .cause = texture.error().message()});
    }
  }
  return {};
}

OpenedPreview openMap(Scene& scene, const PreviewOptions& options) {
  const Result<tiled::Map> plain = tiled::Map::load(options.file);
  if (!plain) return failure(plain.error());
  if (tiled::Layout::recognizes(*plain)) {
    if (const Result<> checked = checkLayout(scene.assets(), *plain); !checked) return failure(checked.error());
    return std::make_unique<LayoutPreview>(scene, options);
  }
  const Result<Asset<TexturedMap>> map = scene.assets().load<TexturedMap>(options.file);
  if (!map) return failure(map.error());
  return std::make_unique<MapPreview>(scene, *map, options.interactive);
}

}  // namespace

PreviewKind mapKind() { return {"a Tiled map", byContent<tiled::Map::recognizes>, openMap}; }

}  // namespace butai::tool
