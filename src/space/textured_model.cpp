#include "butai/space/textured_model.hpp"

#include <algorithm>
#include <map>

#include "butai/model/instance.hpp"
#include "space/pass/model_resources.hpp"

namespace butai {
namespace {

/// Turns a model's pictures into textures, each once for every way in which it is used.
class PictureCache {
 public:
  PictureCache(const model::Description& model, const FileSource& files, std::vector<Error>& warnings)
      : model_(&model), files_(&files), warnings_(&warnings), failed_(model.pictures.size()) {}

  struct Loaded {
    Texture texture;  ///< Empty if the picture is missing or damaged.
    bool opaque = true;
  };

  /// Alpha that is not wanted is dropped before it can darken the colour by premultiplication.
  enum class Content : std::uint8_t { Color, ColorAndAlpha, Mask };

  Loaded load(const model::TextureUse& use, Content content = Content::Color) {
    if (use.picture == model::kNone) return {};
    const auto [entry, added] = loaded_.try_emplace({use.picture, content});
    if (added) entry->second = decode(use.picture, content);
    return {entry->second.texture.withSampling(use.sampling), entry->second.opaque};
  }

 private:
  static bool isOpaque(const Image& image) {
    return std::ranges::all_of(image.pixels, [](Rgba8 pixel) { return pixel.a == 255; });
  }

  static Loaded maskOf(Image image) {
    const bool byBrightness = isOpaque(image);
    bool opaque = true;
    for (Rgba8& pixel : image.pixels) {
      const auto level = byBrightness ? static_cast<std::uint8_t>((pixel.r + pixel.g + pixel.b) / 3) : pixel.a;
      pixel = {level, level, level, 255};
      opaque = opaque && level == 255;
    }
    return {Texture(std::move(image), {.premultiplied = true}), opaque};
  }

  Loaded decode(model::Index index, Content content) {
    const model::Picture& picture = model_->pictures[index];
    if (picture.missing || failed_[index]) return {};
    Result<Image> image = picture.embedded.empty() ? Image::load(picture.path, *files_)
                                                   : Image::fromMemory(picture.embedded, picture.path);
    if (!image) {
      failed_[index] = true;
      warnings_->push_back(std::move(image.error()));
      warnings_->back().remedy = "a placeholder is shown";
      return {};
    }
    if (content == Content::Mask) return maskOf(std::move(*image));
    if (content == Content::Color) {
      for (Rgba8& pixel : image->pixels) pixel.a = 255;
    }
    const bool opaque = isOpaque(*image);
    return {Texture(std::move(*image), {.premultiplied = opaque}), opaque};
  }

  const model::Description* model_;
  const FileSource* files_;
  std::vector<Error>* warnings_;
  std::vector<bool> failed_;
  std::map<std::pair<model::Index, Content>, Loaded> loaded_;
};

Texture missingTextureChecks() {
  Image image = Image::filled({8, 8}, {255, 0, 255, 255});
  for (int y = 0; y < image.height; ++y) {
    for (int x = y % 2; x < image.width; x += 2) image.at(x, y) = {96, 96, 96, 255};
  }
  return Texture(std::move(image), {{.magnify = Filter::Nearest, .repeatX = true, .repeatY = true}});
}

/// For each material, whether it is on a mesh that `passes`.
std::vector<bool> materialsOn(const model::Description& model, bool (*passes)(const model::Mesh&)) {
  std::vector<bool> ofMesh(model.meshes.size());
  std::transform(model.meshes.begin(), model.meshes.end(), ofMesh.begin(), passes);
  std::vector<bool> ofMaterial(model.materials.size());
  for (const model::Part& part : model.parts) {
    if (ofMesh[part.mesh]) ofMaterial[part.material] = true;
  }
  return ofMaterial;
}

}  // namespace

gfx::MeshVertex gfx::vertexOf(const model::Mesh& mesh, std::uint32_t index) {
  return {.position = mesh.positions[index],
          .normal = mesh.normals.empty() ? Vec3(0) : mesh.normals[index],
          .uv = mesh.uvs.empty() ? Vec2(0) : mesh.uvs[index],
          .color = mesh.colors.empty() ? Rgba8{255, 255, 255, 255} : mesh.colors[index],
          .influences = mesh.influences.empty() ? model::Influences{} : mesh.influences[index],
          .source = index};
}

gfx::MeshTriangles gfx::trianglesOf(const model::Mesh& mesh) {
  MeshTriangles triangles{.indices = mesh.indices};
  triangles.vertices.reserve(mesh.positions.size());
  for (std::uint32_t i = 0; i < mesh.positions.size(); ++i) triangles.vertices.push_back(vertexOf(mesh, i));
  return triangles;
}

TexturedModel::TexturedModel(model::Prototype prototype, const FileSource& files)
    : resources_(std::make_shared<gfx::ModelResources>(gfx::ModelResources{std::move(prototype)})) {
  const model::Description& model = resources_->prototype.description();
  resources_->warnings = model.warnings;
  resources_->restBounds = model::Instance(resources_->prototype).bounds();
  for (const model::Mesh& mesh : model.meshes) resources_->meshes.push_back({&mesh, gfx::trianglesOf(mesh)});

  PictureCache pictures(model, files, resources_->warnings);
  const std::vector<bool> vertexAlpha = materialsOn(model, [](const model::Mesh& mesh) {
    return std::ranges::any_of(mesh.colors, [](Rgba8 color) { return color.a < 255; });
  });
  const std::vector<bool> mapped = materialsOn(model, [](const model::Mesh& mesh) { return !mesh.uvs.empty(); });
  for (std::size_t i = 0; i < model.materials.size(); ++i) {
    const model::Material& source = model.materials[i];
    using Content = PictureCache::Content;
    const auto [texture, opaque] =
        pictures.load(source.texture, source.alpha == model::Alpha::Opaque ? Content::Color : Content::ColorAndAlpha);
    const PictureCache::Loaded mask = pictures.load(source.mask, Content::Mask);
    // Exporters mark whole characters as blended, which would cost them their depth.
    const bool needsAlpha = !opaque || !mask.opaque || source.color.a < 1 || vertexAlpha[i];
    // With no texture coordinates, checks would be one flat colour that spoils the mesh's own.
    const bool showsChecks = !texture && source.texture.picture != model::kNone && mapped[i];
    resources_->materials.push_back({
        .color = source.color,
        .texture = showsChecks ? missingTextureChecks() : texture,
        .normalMap = pictures.load(source.normalMap).texture,
        .emission = source.emission,
        .emissionMap = pictures.load(source.emissionMap).texture,
        .alpha = needsAlpha ? source.alpha : model::Alpha::Opaque,
        .cutoff = source.cutoff,
        .doubleSided = source.doubleSided,
        .unlit = source.unlit,
        .mask = mask.opaque ? Texture() : mask.texture,
        .glow = source.glow,
    });
    Material& material = resources_->materials.back();
    if (source.emissionMap.picture != model::kNone && !material.emissionMap) material.emission = {0, 0, 0, 1};
  }
}

const model::Prototype& TexturedModel::prototype() const { return resources_->prototype; }
std::span<const Material> TexturedModel::materials() const { return resources_->materials; }
const Box& TexturedModel::restBounds() const { return resources_->restBounds; }
std::span<const Error> TexturedModel::warnings() const { return resources_->warnings; }

}  // namespace butai
