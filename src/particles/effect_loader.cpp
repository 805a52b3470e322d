#include <map>

#include "butai/core/internal/failure.hpp"
#include "butai/core/path.hpp"
#include "particles/cocos_reader.hpp"

namespace butai {

std::string ParticleEmitter::imagePath(std::string_view file, const FileSource& files) const {
  if (image.empty() || files.exists(image)) return image;
  // cocos keeps only the last part of the name.
  std::string beside = path::join(path::folder(file), path::fileName(image));
  if (path::extension(file) == ".plist" && files.exists(beside)) return beside;
  return embeddedImage.empty() ? image : std::string();
}

Result<Image> ParticleEmitter::loadImage(std::string_view file, const FileSource& files) const {
  const std::string found = imagePath(file, files);
  Result<Image> picture = Image();
  if (!found.empty()) {
    picture = Image::load(found, files);
    if (!picture) picture.error().remedy = "it is an image of " + std::string(file);
  } else if (!embeddedImage.empty()) {
    picture = guarded(file, [&] { return particles::decodeEmbeddedImage(embeddedImage); });
    if (!picture) picture.error().place = "textureImageData";
    if (!picture) picture.error().remedy = "put the picture beside it as a PNG, under its textureFileName";
  }
  if (!picture || !squareImageAlpha) return picture;
  for (Rgba8& pixel : picture->pixels) pixel.a = static_cast<std::uint8_t>(((pixel.a * pixel.a) + 127) / 255);
  return picture;
}

Result<ParticleEffect> AssetLoader<ParticleEffect>::load(Loading& loading) {
  Result<ParticleEffect> effect = loading.files().read(loading.path()).and_then([&](const Bytes& content) {
    return ParticleEffect::parse(asText(content), loading.path());
  });
  if (!effect) return effect;
  std::map<std::pair<std::string, bool>, Texture> loaded;
  for (ParticleEmitter& emitter : effect->emitters) {
    if (emitter.image.empty() && emitter.embeddedImage.empty()) continue;
    const auto [known, isNew] = loaded.try_emplace({emitter.image, emitter.squareImageAlpha});
    if (isNew) {
      // Mipmaps would blend a grid's frames.
      const Sampling sampling = emitter.grid == IVec2(1) ? Sampling{.mipmaps = Filter::Linear} : Sampling{};
      if (Result<Image> image = emitter.loadImage(loading.path(), loading.files())) {
        known->second = Texture(std::move(*image), {.sampling = sampling});
        loading.upload(known->second);
      } else {
        loading.warn(image.error());
      }
    }
    emitter.texture = known->second;
    if (emitter.texture) continue;
    emitter.image.clear();
    emitter.grid = {1, 1};
  }
  return effect;
}

}  // namespace butai
