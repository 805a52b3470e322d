// The App's window: its size, title, icon and cursor, the focus, and typing.

#include <algorithm>
#include <utility>

#include "app/app_impl.hpp"

namespace butai {

std::unique_ptr<Window> App::Impl::openWindow() {
  if (!status || options.output == Output::None) return nullptr;
  Result<std::unique_ptr<Window>> opened = Window::open(options);
  if (opened) return std::move(*opened);
  status = failure(std::move(opened.error()));
  return nullptr;
}

Result<Image> App::Impl::loadImage(std::string_view name) const {
  Result<Image> image = Image::load(assets.resolve(name), assets.files());
  if (!image) assets.warn(image.error());
  return image;
}

void App::Impl::showIcon() {
  if (Result<Image> icon = loadImage(options.icon)) window->setIcon(std::move(*icon));
}

void App::Impl::fitViewport() {
  if (isShown()) windowSize = window->pixelSize();
  viewport = Viewport::fit(options.size, options.scaling, windowSize, isShown() ? window->displayScale() : 1);
  services.screenSize = viewport.logicalSize;
  if (screen.size() != viewport.targetSize) screen = Target(viewport.targetSize);
}

void App::Impl::followFullscreen() {
  const bool isFull = isShown() && window->isFullscreen();
  if (std::exchange(wasFullscreen, isFull) != isFull) options.fullscreen = isFull;
}

void App::Impl::tellOfWindow() {
  if (const bool focused = input.windowFocused(); std::exchange(wasFocused, focused) != focused) {
    // Handlers are called through copies, since one may add or replace them.
    for (const auto& handler : std::vector(focusHandlers)) handler(focused);
    stages.tellWindowFocus(focused);
  }
  if (!input.closeRequested()) return;
  const std::function<bool()> mayClose = closeHandler;
  if ((!mayClose || mayClose()) && !exitStatus) exitStatus = 0;
}

bool App::hasWindow() const { return impl_->isShown(); }
Vec2 App::screenSize() const { return impl_->services.screenSize; }

void App::setWindowSize(IVec2 size) {
  if (hasWindow()) impl_->window->resize(size);
  impl_->windowSize = size;
  impl_->fitViewport();
}

bool App::fullscreen() const { return impl_->options.fullscreen; }

void App::setFullscreen(bool fullscreen) {
  if (!hasWindow() || impl_->window->requestFullscreen(fullscreen)) impl_->options.fullscreen = fullscreen;
}

void App::setTitle(const std::string& title) {
  if (hasWindow()) impl_->window->setTitle(title);
}

void App::setBackground(Color color) { impl_->options.background = color; }

Scene* App::setTextInputScene(bool accepted) {
  Scene::Owner& scene = impl_->textInputScene;
  if (accepted && !scene) scene = Scene::create(impl_->services);
  if (!accepted && scene) {
    scene.reset();
    if (!input().textCaret()) input().cancelComposition();
  }
  return scene.get();
}

void App::setCursorImage(CursorShape shape, std::string_view image, IVec2 hotSpot) {
  Result<Image> loaded = impl_->loadImage(image);
  if (!loaded || loaded->empty() || !impl_->devices || shape == CursorShape::Hidden) return;
  hotSpot = {std::clamp(hotSpot.x, 0, loaded->width - 1), std::clamp(hotSpot.y, 0, loaded->height - 1)};
  impl_->devices->setCursorImage(shape, std::move(*loaded), hotSpot);
}

void App::onWindowFocus(std::function<void(bool)> handler) {
  if (handler) impl_->focusHandlers.push_back(std::move(handler));
}

void App::setCloseHandler(std::function<bool()> handler) { impl_->closeHandler = std::move(handler); }

}  // namespace butai
