// Pictures that a game asks for between frames: of the screen, a stage or a node.

#include <cmath>

#include "app/app_impl.hpp"
#include "butai/core/internal/scoped_flag.hpp"
#include "butai/scene/canvas.hpp"

namespace butai {

Image App::screenshot() {
  impl_->draw();
  return impl_->renderer.read(impl_->screen);
}

Rgba8 App::pixel(Vec2 point) {
  impl_->draw();
  const Vec2 at = point * Vec2(impl_->screen.size()) / screenSize();
  const Image image = impl_->renderer.read(impl_->screen, Rect{std::floor(at.x), std::floor(at.y), 1, 1});
  return image.empty() ? Rgba8{} : image.pixels.front();
}

Image App::screenshot(const Stage& stage) {
  Impl& self = *impl_;
  if (const ScopedFlag drawing(self.isDrawing); !drawing.wasSet()) {
    self.renderer.beginFrame(self.screen, self.time);
    self.renderer.clear(self.options.background);
    stage.scene().draw(self.renderer);
  }
  return self.renderer.read(self.screen);
}

void App::drawInto(const Target& target, const Ref<Node>& node, const Rect& area) {
  Impl& self = *impl_;
  const ScopedFlag drawing(self.isDrawing);
  const char* fault = drawing.wasSet()                       ? "drawInto does nothing while nodes are being drawn"
                      : !target                              ? "drawInto needs a Target that has a size"
                      : !(area.width > 0 && area.height > 0) ? "drawInto needs an area that has a size"
                                                             : nullptr;
  if (fault != nullptr) return assets().warn({.code = ErrorCode::InvalidArgument, .cause = fault});
  self.renderer.beginFrame(target, self.time);
  self.renderer.clear({0, 0, 0, 0});
  if (node) {
    const Vec2 scale = Vec2(target.size()) / area.size();
    Canvas canvas(self.renderer, node->layer() != nullptr ? *node->layer() : node->scene().root());
    // Drawing the node applies its own transform, which this undoes.
    canvas.transform = Affine3::from(Affine::from(-area.low() * scale, 0, scale)) * node->localTransform().inverse();
    canvas.drawChild(*node);
  }
  self.renderer.setTarget(self.screen);
}

}  // namespace butai
