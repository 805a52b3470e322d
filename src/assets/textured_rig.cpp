#include "butai/assets/textured_rig.hpp"

#include "butai/core/path.hpp"
#include "butai/core/pixels.hpp"

namespace butai {
namespace {

Texture placeholderPage() {
  constexpr int kSide = 8;
  Image checks = Image::filled({kSide, kSide}, {255, 0, 255, 255});
  for (int y = 0; y < kSide; ++y) {
    for (int x = y % 2; x < kSide; x += 2) checks.at(x, y) = {64, 0, 64, 255};
  }
  return Texture(std::move(checks), {.sampling = {.minify = Filter::Nearest, .magnify = Filter::Nearest}});
}

/// WebP encoders and PNG optimisers put any colour that suits them under clear pixels. On a premultiplied page it
/// would glow, and would make the page look straight.
void blackenClearPixels(Image& image) {
  for (Rgba8& pixel : image.pixels) {
    if (pixel.a == 0) pixel = {};
  }
}

}  // namespace

Result<TexturedRig> AssetLoader<TexturedRig>::load(Loading& loading, const Options& options) {
  RigOptions own = options;
  own.files = &loading.files();
  if (!own.onMisuse) own.onMisuse = loading.warningHandler();
  if (!own.atlas.empty() && !own.files->exists(own.atlas)) {
    std::string beside = path::join(path::folder(loading.path()), own.atlas);
    if (own.files->exists(beside)) own.atlas = std::move(beside);
  }
  return Rig::load(loading.path(), own).and_then([&](const Rig& rig) {
    rig.prepare();
    return withPages(loading, rig, options);
  });
}

Result<TexturedRig> AssetLoader<TexturedRig>::withPages(Loading& loading, const Rig& rig, const Options& options) {
  for (const Error& warning : rig.warnings()) loading.warn(warning);
  std::vector<AtlasPage> pages(rig.pages().begin(), rig.pages().end());
  std::vector<Image> images;
  std::vector<AlphaEvidence> evidence;
  for (AtlasPage& page : pages) {
    if (options.premultiplied) page.premultiplied = options.premultiplied;
    Result<Image> image = page.path.empty() ? Image() : Image::load(page.path, loading.files());
    if (!image) {
      Error error = image.error();
      if (error.remedy.empty()) error.remedy = "it is a page of " + rig.atlasPath();
      if (!options.allowMissingRegions || error.code != ErrorCode::NotFound) return failure(std::move(error));
      loading.warn(std::move(error));
    }
    Image& kept = images.emplace_back(std::move(image).value_or(Image()));
    blackenClearPixels(kept);
    evidence.push_back(page.premultiplied ? AlphaEvidence::Either
                                          : examineAlpha(kept.pixels, static_cast<std::size_t>(kept.width)));
  }

  const std::vector<PageAlpha> readings = resolvePageAlpha(pages, evidence);
  TexturedRig textured{.rig = rig, .premultiplied = true};
  for (std::size_t i = 0; i < pages.size(); ++i) {
    if (images[i].empty()) {
      textured.pages.push_back(placeholderPage());
      continue;
    }
    const auto& [premultiplied, warning] = readings[i];
    if (warning) loading.warn(*warning);
    textured.premultiplied &= premultiplied;
    loading.upload(textured.pages.emplace_back(std::move(images[i]), TextureOptions{pages[i].sampling, premultiplied}));
  }
  return textured;
}

template AssetRequest asset<TexturedRig>(std::string_view name);

}  // namespace butai
