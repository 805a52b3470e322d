// Finding out how a page stores its alpha.

#include "butai/core/limits.hpp"
#include "butai/core/pixels.hpp"
#include "rig_c/objects.hpp"

namespace butai::capi {
namespace {

static_assert(static_cast<int>(AlphaEvidence::Unclear) == BUTAI_ALPHA_UNCLEAR);

template <class Pixel>
std::span<Pixel> pixelsOf(Pixel* first, std::int32_t width, std::int32_t height) {
  const auto side = [](std::int32_t pixels) -> std::int64_t {
    return choiceOf(pixels, static_cast<int>(limits::kImageSide), "an image's side");
  };
  return arrayOf(first, side(width) * side(height), "the pixels");
}

}  // namespace

extern "C" {

int32_t butai_examine_alpha(const void* pixels, int32_t width, int32_t height) {
  return call([&] { return examineAlpha(pixelsOf(static_cast<const Rgba8*>(pixels), width, height), width); });
}

int32_t butai_rig_page_alpha(ButaiRig rig, int32_t page, const int32_t* evidence, int32_t count, const char** warning) {
  return call([&] {
    const std::span<const AtlasPage> pages = rigOf(rig).pages();
    const std::size_t index = indexIn(pages.size(), page, "page");
    std::vector<AlphaEvidence> known;
    for (const int32_t each : arrayOf(evidence, count, "the evidence"))
      known.push_back(static_cast<AlphaEvidence>(choiceOf(each, BUTAI_ALPHA_UNCLEAR, "a ButaiAlphaEvidence")));
    const PageAlpha alpha = resolvePageAlpha(pages, known)[index];
    if (warning != nullptr) *warning = alpha.warning ? keepWarning(alpha.warning->message()) : nullptr;
    return alpha.premultiplied;
  });
}

int32_t butai_premultiply(void* pixels, int32_t width, int32_t height) {
  return call([&] { premultiply(pixelsOf(static_cast<Rgba8*>(pixels), width, height)); });
}
}

}  // namespace butai::capi
