#include "butai/tilemap/textured_map.hpp"

#include "butai/core/internal/failure.hpp"
#include "tilemap/map_textures.hpp"

namespace butai {

Result<TexturedMap> TexturedMap::create(tiled::Map map, const FileSource& files) {
  return create(std::move(map), files, nullptr);
}

Result<TexturedMap> TexturedMap::create(tiled::Map map, const FileSource& files, tilemap::TilePageCache* cache) {
  TexturedMap made;
  made.map_ = std::make_shared<const tiled::Map>(std::move(map));
  return guarded(made.map_->path, [&] {
    made.textures_ = std::make_shared<const tilemap::MapTextures>(*made.map_, files, cache);
    return made;
  });
}

Result<TexturedMap> AssetLoader<TexturedMap>::load(Loading& loading, const Options& options) {
  Result<TexturedMap> made = AssetLoader<tiled::Map>::load(loading).and_then(
      [&](tiled::Map&& map) { return TexturedMap::create(std::move(map), loading.files(), options.pages.get()); });
  if (!made) return made;
  for (const Texture& texture : made->textures_->all()) loading.upload(texture);
  for (const Error& warning : made->textures_->warnings()) loading.warn(warning);
  return made;
}

Result<tiled::Map> AssetLoader<tiled::Map>::load(Loading& loading) {
  Result<tiled::Map> map = tiled::Map::load(loading.path(), {.files = &loading.files()});
  if (!map) return map;
  for (const Error& warning : map->warnings) loading.warn(warning);
  return map;
}

}  // namespace butai
