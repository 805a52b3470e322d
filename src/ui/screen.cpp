#include "butai/ui/screen.hpp"

#include <limits>

#include <fmt/format.h>

#include "butai/scene/canvas.hpp"
#include "butai/scene/scene.hpp"
#include "ui/screen_impl.hpp"

namespace butai::ui {
namespace {

/// Lies behind a modal screen's widgets, and is everywhere.
class ModalBackdrop final : public Node {
 public:
  ModalBackdrop(Scene& scene, const Screen& screen) : Node(scene), screen_(&screen) {
    setOrder(std::numeric_limits<int>::min());
    onPointer([&scene](const PointerEvent& event) {
      if (event.type == PointerEvent::Type::Down) scene.input().consumePointer(event.pointer);
    });
    onWheel([](const WheelEvent& /*event*/) { return true; });
  }

  [[nodiscard]] bool contains(Vec2 /*point*/) const override { return true; }

 protected:
  void draw(Canvas& canvas) override {
    canvas.drawRect({.tint = screen_->layout().properties["dimColor"].color({0, 0, 0, 0.5F})}, canvas.visibleArea());
  }

 private:
  const Screen* screen_;
};

}  // namespace

void Screen::Impl::reportOutdated(const Scene& scene) {
  if (!compiled) return;
  const std::string changes = whatIsOutdated(*compiled, layout);
  if (std::exchange(outdated, changes) == changes || changes.empty()) return;
  scene.warn({ErrorCode::UnknownName,
              std::string(file->path()),
              {},
              changes + ", so the code needs regenerating",
              "run butai gen, or build again"});
}

Focus& Focus::of(const Screen& screen) { return *screen.impl_->focus; }

Screen::Screen(Scene& scene, Options options) : Node(scene), impl_(std::make_unique<Impl>(*this, std::move(options))) {
  // A callback, so that a subclass is free to override `update`.
  onUpdate([this](Seconds /*elapsed*/) { updateFrame(); });
  setUpdating(true);
  scene.system<FocusSystem>().add(impl_->focus);
}

Screen::Screen(Scene& scene, std::string_view file, Options options) : Screen(scene, std::move(options)) {
  if (auto saved = impl_->file.emplace(scene.assets(), file, impl_->options.layout).takeNews()) {
    apply(std::move(*saved));
  }
}

Screen::Screen(Scene& scene, tiled::Layout layout, Options options) : Screen(scene, std::move(options)) {
  apply(std::move(layout));
}

Screen::~Screen() = default;

const tiled::Layout& Screen::layout() const { return impl_->layout; }
const Error* Screen::error() const { return impl_->file ? impl_->file->error() : nullptr; }
WidgetKinds& Screen::kinds() { return impl_->options.kinds; }
Vec2 Screen::size() const { return impl_->options.size.value_or(scene().screenSize()); }
Ref<Widget> Screen::focus() const { return impl_->focus->widget(); }
void Screen::setFocus(const Ref<Widget>& widget) { impl_->focus->set(widget); }
bool Screen::navigation() const { return impl_->focus->navigation; }
void Screen::setNavigation(bool navigation) { impl_->focus->navigation = navigation; }
bool Screen::wrapsAround() const { return impl_->focus->wrapsAround; }
void Screen::setWrapsAround(bool wraps) { impl_->focus->wrapsAround = wraps; }
bool Screen::isModal() const { return impl_->focus->modal; }
void Screen::onCancel(std::function<void()> handler) { impl_->focus->cancelHandlers.add(*this, std::move(handler)); }
void Screen::onReload(std::function<void()> handler) { impl_->reloadHandlers.add(*this, std::move(handler)); }

void Screen::onFocusChange(std::function<void(const Ref<Widget>&)> handler) {
  impl_->focus->changeHandlers.add(*this, std::move(handler));
}

void Screen::setModal(bool modal) {
  impl_->focus->modal = modal;
  if (modal && !impl_->modalBackdrop) impl_->modalBackdrop = add<ModalBackdrop>(*this);
  if (impl_->modalBackdrop) impl_->modalBackdrop->setVisible(modal);
}

Ref<Widget> Screen::widget(int id) const {
  const auto found = impl_->byId.find(id);
  return found != impl_->byId.end() ? found->second : Ref<Widget>();
}

void Screen::setSize(std::optional<Vec2> size) {
  impl_->options.size = size;
  placeWidgets();
}

void Screen::watch(std::string_view header, std::string_view path, std::string_view asset,
                   std::optional<std::string> prototypes) {
  if (const std::optional<std::string> name = LayoutFile::locate(scene().assets(), header, path, asset)) {
    impl_->file.emplace(scene().assets(), *name, tiled::LayoutOptions{std::move(prototypes)});
    if (*name != asset) impl_->file->standFor(asset);
  }
}

void Screen::reportWrongKind(int id) const {
  scene().warn({.code = ErrorCode::InvalidArgument,
                .cause = fmt::format("the widget of object {} is not of the type that its generated member has", id),
                .remedy = "derive the kind from that type, or give its class a Type snippet. If the class only shares "
                          "its name with a built-in one, give the object the bool property builtIn, set to false"});
}

void Screen::updateFrame() {
  Impl& self = *impl_;
  if (std::optional<tiled::Layout> saved = self.file ? self.file->takeNews() : std::nullopt) {
    apply(std::move(*saved));
    self.reportOutdated(scene());
    loaded();
    self.reloadHandlers.call(*this);
  }
  if (self.placedSize != size()) placeWidgets();
  if (alive()) scene().system<FocusSystem>().readControls();
}

void Screen::drawTree(Canvas& canvas) {
  // A stage under an overlay is drawn, and not updated.
  if (impl_->placedSize != size()) placeWidgets();
  if (layout().background && layout().properties["fillBackground"].flag()) {
    canvas.drawRect({.tint = *layout().background}, Rect::between({0, 0}, size()));
  }
  Node::drawTree(canvas);
}

void Screen::removed() {
  impl_->reloadHandlers.clear();
  impl_->focus->cancelHandlers.clear();
  impl_->focus->changeHandlers.clear();
}

}  // namespace butai::ui
