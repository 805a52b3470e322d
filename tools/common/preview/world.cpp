#include "butai/tilemap/tile_world.hpp"
#include "common/preview/preview.hpp"

namespace butai::tool {
namespace {

class WorldPreview final : public Preview {
 public:
  /// Parallax would pull the layers of maps that are seen all at once over their neighbours.
  WorldPreview(Scene& scene, const Asset<tiled::World>& world)
      : Preview(scene), world_(scene.root().add<TileWorld>(world, {.maps = {.parallax = false}, .streams = false})) {
    watchReloads(world);
  }

  [[nodiscard]] Rect bounds() const override { return world_->localBounds(); }
  [[nodiscard]] std::vector<Ref<TileMap>> maps() const override { return world_->maps(); }

  /// A map that fails is a warning and a gap, unless there is no other.
  [[nodiscard]] Result<> showsAnything() const {
    const std::vector<Ref<TileMap>> all = maps();
    for (const Ref<TileMap>& map : all) {
      if (map->asset()) return {};
    }
    return failure({.code = ErrorCode::NotFound,
                    .file = world_->world().path,
                    .cause = all.empty() ? "the world has no maps" : "none of the world's maps can be loaded"});
  }

 private:
  Ref<TileWorld> world_;
};

OpenedPreview openWorld(Scene& scene, const PreviewOptions& options) {
  const Result<Asset<tiled::World>> world = scene.assets().load<tiled::World>(options.file);
  if (!world) return failure(world.error());
  auto preview = std::make_unique<WorldPreview>(scene, *world);
  if (const Result<> shows = preview->showsAnything(); !shows) return failure(shows.error());
  return preview;
}

}  // namespace

PreviewKind worldKind() { return {"a Tiled world", tiled::World::recognizes, openWorld}; }

}  // namespace butai::tool
