#include "butai/tilemap/textured_map.hpp"

#include "core/failure.hpp"
#include "tilemap/pictures.hpp"

namespace butai {

Result<TexturedMap> TexturedMap::create(tiled::Map map, const FileSource& files) {
  TexturedMap made;
  made.map_ = std::make_shared<const tiled::Map>(std::move(map));
  return guarded(made.map_->path, [&] {
    made.pictures_ = std::make_shared<const tilemap::Pictures>(*made.map_, files);
    return made;
  });
}

Result<TexturedMap> AssetLoader<TexturedMap>::load(Loading& loading) {
  Result<TexturedMap> made = AssetLoader<tiled::Map>::load(loading).and_then(
      [&](tiled::Map&& map) { return TexturedMap::create(std::move(map), loading.files()); });
  if (!made) return made;
  for (const Texture& texture : made->pictures_->textures()) loading.upload(texture);
  for (const Error& warning : made->pictures_->warnings()) loading.warn(warning);
  return made;
}

Result<tiled::Map> AssetLoader<tiled::Map>::load(Loading& loading) {
  return tiled::Map::load(loading.path(), {.files = &loading.files()});
}

}  // namespace butai
