#include "pack/references.hpp"

#include <memory>
#include <tuple>
#include <vector>

#include "butai/assets/assets.hpp"
#include "butai/assets/textured_rig.hpp"
#include "butai/core/path.hpp"
#include "butai/gfx/renderer.hpp"
#include "butai/scene/particle_effect.hpp"
#include "butai/scene/sheet.hpp"
#include "butai/scene/text.hpp"
#include "butai/space/model_loaders.hpp"
#include "butai/text/bitmap_font.hpp"
#include "butai/tilemap/textured_map.hpp"
#include "butai/tilemap/tile_world.hpp"
#include "common/folders.hpp"

namespace butai::tool {
namespace {

class RecordingFiles final : public FileSource {
 public:
  [[nodiscard]] Result<Bytes> read(std::string_view file) const override {
    Result<Bytes> content = diskFiles().read(file);
    if (content) seen.insert(spelling(file));
    return content;
  }
  [[nodiscard]] bool exists(std::string_view file) const override { return diskFiles().exists(file); }
  [[nodiscard]] std::vector<std::string> list(std::string_view folder) const override {
    return diskFiles().list(folder);
  }
  [[nodiscard]] std::vector<std::string> listFolders(std::string_view folder) const override {
    return diskFiles().listFolders(folder);
  }
  [[nodiscard]] std::string spelling(std::string_view file) const override { return diskFiles().spelling(file); }

  mutable std::set<std::string> seen;
};

/// Loads it as a game would, if it is of a kind that names other files. Kinds with a weak signature come last.
void loadByKind(Assets& assets, const std::string& name, ByteView content) {
  if (ParticleEffect::recognizes(content)) {
    std::ignore = assets.get<ParticleEffect>(name);
  } else if (tiled::Map::recognizes(content)) {
    std::ignore = assets.get<TexturedMap>(name);
  } else if (tiled::World::recognizes(content, name)) {
    std::ignore = assets.get<tiled::World>(name);
  } else if (Rig::recognizes(content)) {
    std::ignore = assets.get<TexturedRig>(name);
  } else if (isNamedAsAtlas(name) || SpriteSheet::recognizes(content)) {
    std::ignore = assets.get<TexturedAtlas>(name);
  } else if (BitmapFont::recognizes(content)) {
    std::ignore = assets.get<Font>(name);
  } else if (model::Description::recognizes(content, name)) {
    std::ignore = assets.get<TexturedModel>(name);
  }
}

}  // namespace

std::set<std::string> referencesOf(const std::string& folder, const std::string& name, ByteView content) {
  const std::string whole = path::absolute(folder);
  const auto files = std::make_shared<RecordingFiles>();
  gfx::Renderer renderer(gfx::Backend::None);
  // What is wrong with a file is for `butai check` to say.
  Assets assets(renderer, {.folders = {whole}, .files = files, .onWarning = [](const Error& /*warning*/) {}});
  loadByKind(assets, name, content);
  std::set<std::string> names;
  for (const std::string& file : files->seen) names.insert(path::relative(whole, file));
  names.erase(name);
  return names;
}

}  // namespace butai::tool
