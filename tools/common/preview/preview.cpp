#include "common/preview/preview.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <glm/common.hpp>

#include "butai/core/internal/number.hpp"
#include "butai/core/limits.hpp"

namespace butai::tool {
namespace {

/// Time is simulated step by step, so a slip of the finger must not ask for days of it.
constexpr double kLatestTime = 3600;
constexpr double kPreviewStep = 1.0 / 60;

std::optional<int> parseSide(std::string_view text) {
  const int side = parseNumber<int>(text).value_or(0);
  return side >= 1 && side <= static_cast<int>(limits::kImageSide) ? std::optional(side) : std::nullopt;
}

/// "640x480", or "512" for a square.
std::optional<IVec2> parseSize(std::string_view text) {
  const std::size_t cross = text.find_first_of("xX");
  const std::optional<int> width = parseSide(text.substr(0, cross));
  const std::optional<int> height = cross == std::string_view::npos ? width : parseSide(text.substr(cross + 1));
  return width && height ? std::optional(IVec2(*width, *height)) : std::nullopt;
}

}  // namespace

IVec2 Preview::naturalSize() const {
  const Rect area = bounds();
  return area.empty() ? IVec2(1) : IVec2(glm::min(glm::ceil(area.size()), 1e9F));
}

void Preview::lookAt(const Rect& area) {
  const Vec2 zooms = area.empty() ? Vec2(1) : scene().screenSize() / area.size();
  scene().root().camera().setCenter(area.center());
  scene().root().camera().setZoom(std::min(zooms.x, zooms.y));
}

void Preview::drag(Vec2 motion) {
  Camera& camera = scene().root().camera();
  camera.setCenter(camera.center() - motion / camera.zoom());
}

void Preview::zoom(float factor, Vec2 screenPoint) {
  Camera& camera = scene().root().camera();
  const Vec2 held = camera.screenToWorld(screenPoint);
  camera.setZoom(std::clamp(camera.zoom() * factor, 1e-4F, 1e3F));
  camera.setCenter(camera.center() + held - camera.screenToWorld(screenPoint));
}

std::vector<Option> PreviewArguments::options() {
  return {
      {"--atlas", "A rig's atlas, if it is not the one beside it", &given_.atlas},
      {"--animation", "The animation to play", &given_.animation},
      {"--skin", "A skin to wear; give several to combine them", &given_.skins},
      {"--clips", "A further file that a model takes clips from; may be given several times", &given_.clips},
      {"--placeholders", "Load a rig that lacks regions or pages, and show those as checks", &given_.placeholders},
      {"--alpha", "How a rig's pages are stored, whatever its atlas says: straight or premultiplied", &alpha_},
      {"--time", "The moment to show, or to begin at, in seconds", &given_.time},
      {"--size", "WIDTHxHEIGHT in pixels, or one number for a square", &size_},
      {"--background", "RRGGBB, RRGGBBAA or transparent", &background_},
  };
}

Result<PreviewOptions> PreviewArguments::checked() const {
  PreviewOptions options = given_;
  if (options.time && !(*options.time >= 0 && *options.time <= kLatestTime)) {
    return usageError(fmt::format("--time must be from 0 to {} seconds", kLatestTime));
  }
  if (!alpha_.empty()) {
    if (alpha_ != "straight" && alpha_ != "premultiplied") return usageError("--alpha is straight or premultiplied");
    options.premultiplied = alpha_ == "premultiplied";
  }
  if (!size_.empty()) {
    options.size = parseSize(size_);
    if (!options.size) {
      return usageError(
          fmt::format("--size \"{}\" is not WIDTHxHEIGHT with sides from 1 to {}", size_, limits::kImageSide));
    }
  }
  if (!background_.empty()) {
    options.background = background_ == "transparent" ? Color{0, 0, 0, 0} : Color::parse(background_);
    if (!options.background) {
      return usageError(fmt::format("--background \"{}\" is not RRGGBB, RRGGBBAA or transparent", background_));
    }
  }
  return options;
}

void advance(Scene& scene, Seconds time) {
  const auto steps = static_cast<int>(std::ceil((time / kPreviewStep) - 1e-6));
  for (int i = 0; i < steps; ++i) scene.update(std::min(kPreviewStep, time - (i * kPreviewStep)));
}

}  // namespace butai::tool
