// The problems of an atlas and its pages.

#include <algorithm>

#include <fmt/format.h>

#include "butai/core/pixels.hpp"
#include "butai/rig/atlas.hpp"
#include "check/checker.hpp"

namespace butai::tool {
namespace {

/// Whether enough half-clear pixels have colour for the two readings of alpha to differ. A shadow is the same in both.
bool hasColoredSoftPixels(const Image& image) {
  std::size_t soft = 0;
  std::size_t colored = 0;
  for (const Rgba8 pixel : image.pixels) {
    if (pixel.a < 16 || pixel.a > 224) continue;
    ++soft;
    if (std::max({pixel.r, pixel.g, pixel.b}) * 2 > pixel.a) ++colored;
  }
  return colored * 20 > soft;
}

void checkAlphaFlag(Checker& checker, Error where, bool flag, AlphaEvidence evidence, const Image& image) {
  const bool seemsPremultiplied =
      evidence == AlphaEvidence::Premultiplied || (evidence == AlphaEvidence::Unclear && hasColoredSoftPixels(image));
  if (flag ? evidence != AlphaEvidence::Straight : !seemsPremultiplied) return;
  where.cause = flag ? "it is marked as premultiplied, but its pixels have straight alpha, so edges will glow"
                     : "it is not marked as premultiplied, but its pixels seem to be, so edges will be dark";
  where.remedy = flag ? "remove pma:true, or pack it again" : "give the page pma:true, or pack it again";
  checker.warning(std::move(where), "premultiplied-alpha");
}

AlphaEvidence checkPage(Checker& checker, const std::string& path, AtlasPage& page) {
  Error where{.file = path, .place = fmt::format("page \"{}\"", page.name)};
  Image image = checker.picture(page.path, path, where.place);
  if (image.empty()) return AlphaEvidence::Either;
  // As when a page is loaded, the colour under clear pixels does not count.
  std::ranges::replace_if(image.pixels, [](Rgba8 pixel) { return pixel.a == 0; }, Rgba8{});
  const AlphaEvidence evidence = examineAlpha(image.pixels, static_cast<std::size_t>(image.width));
  if (page.premultiplied) checkAlphaFlag(checker, where, *page.premultiplied, evidence, image);
  if (page.size.x == 0) page.size = image.size();
  if (page.size == image.size()) return evidence;
  where.cause = fmt::format("its size is given as {} x {}, and the image is {} x {}", page.size.x, page.size.y,
                            image.width, image.height);
  where.remedy = "that is right only if the image was scaled as a whole";
  checker.warning(std::move(where), "page-size");
  return evidence;
}

void checkRegions(Checker& checker, const std::string& path, const Atlas& atlas) {
  std::set<std::pair<std::string_view, int>> names;
  for (const AtlasRegion& region : atlas.regions) {
    const std::string place = fmt::format("region \"{}\"", region.name);
    if (!names.emplace(region.name, region.index).second) {
      checker.warning({.file = path, .place = place, .cause = "an earlier region has this name, and is the one used"},
                      "region");
    }
    const IVec2 page = atlas.pages[region.page].size;
    const IVec2 end =
        region.position + (region.rotation % 180 != 0 ? IVec2(region.size.y, region.size.x) : region.size);
    if (page.x == 0 || (std::min(region.position.x, region.position.y) >= 0 && end.x <= page.x && end.y <= page.y)) {
      continue;
    }
    checker.error(
        {.file = path, .place = place, .cause = fmt::format("it reaches outside its page of {} x {}", page.x, page.y)},
        "region");
  }
}

}  // namespace

void checkAtlas(Checker& checker, const std::string& path) {
  Result<Atlas> atlas =
      checker.files.read(path).and_then([&](const Bytes& content) { return Atlas::parse(asText(content), path); });
  if (!checker.passes(atlas)) return;
  if (atlas->pages.empty()) checker.warning({.file = path, .cause = "the atlas has no page"});
  std::vector<AlphaEvidence> evidence;
  for (AtlasPage& page : atlas->pages) evidence.push_back(checkPage(checker, path, page));
  for (const PageAlpha& reading : resolvePageAlpha(atlas->pages, evidence)) {
    if (reading.warning) checker.warning(*reading.warning, "premultiplied-alpha");
  }
  checkRegions(checker, path, *atlas);
  checker.reportLetterCase(path);
}

}  // namespace butai::tool
