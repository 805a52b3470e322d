// A region of a sheet as a slot's picture. A mesh may read any part of its picture, also what the sheet has trimmed off
// and given to a neighbour. So the region is drawn onto a texture of its own, once for all of a scene's characters.

#include <algorithm>
#include <memory>
#include <utility>
#include <vector>

#include <glm/common.hpp>

#include "butai/scene/canvas.hpp"
#include "butai/scene/sheet.hpp"
#include "characters/slot_images.hpp"

namespace butai {
namespace {

class RegionSource final : public SlotImageSource {
 public:
  RegionSource(Assets& assets, const SheetRegion& region) : assets_(&assets), handle_(assets, region) {}

  [[nodiscard]] bool shows(const Asset<TexturedAtlas>& sheet, std::string_view name) const {
    return sheet && handle_.sheet().get() == sheet.get() && handle_.name() == name;
  }

  Texture texture() override {
    const TextureRegion* region = handle_.get(*assets_);
    if (region == nullptr) return {};
    if (std::exchange(version_, handle_.sheet().version()) != handle_.sheet().version()) {
      unpacked_ = Target(IVec2(glm::ceil(region->size)));
    }
    return unpacked_.texture().withSampling(region->texture.sampling());
  }

  void prepare(const Canvas& outer) override {
    const TextureRegion* region = handle_.get();
    if (region == nullptr || !unpacked_.needsDrawing()) return;
    gfx::Renderer& renderer = outer.renderer();
    const Target target = renderer.target();
    const gfx::DrawSettings settings = renderer.settings();
    renderer.setTarget(unpacked_);
    renderer.setSettings({});
    Canvas canvas(renderer, outer.layer());
    canvas.transform.y.y = -1;
    region->draw(canvas, {-1, -1, 2, 2});
    renderer.setTarget(target);
    renderer.setSettings(settings);
  }

 private:
  Assets* assets_;
  RegionHandle handle_;
  Target unpacked_;
  std::uint32_t version_ = 0;
};

class RegionSources final : public System {
 public:
  explicit RegionSources(Scene& scene) : assets_(&scene.assets()) {}

  std::shared_ptr<RegionSource> of(const SheetRegion& region) {
    const Asset<TexturedAtlas> sheet = region.sheet.get(*assets_);
    std::erase_if(sources_, [](const auto& each) { return each.expired(); });
    for (const std::weak_ptr<RegionSource>& each : sources_) {
      if (auto source = each.lock(); source->shows(sheet, region.name)) return source;
    }
    auto source = std::make_shared<RegionSource>(*assets_, SheetRegion{sheet, region.name});
    sources_.push_back(source);
    return source;
  }

 private:
  Assets* assets_;
  std::vector<std::weak_ptr<RegionSource>> sources_;
};

}  // namespace

void Character::setSlotImage(std::string_view slot, const SheetRegion& region, const SlotImageOptions& options) {
  if (alive()) slotImages().set(slot, scene().system<RegionSources>().of(region), options);
}

}  // namespace butai
