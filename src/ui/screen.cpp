#include "butai/ui/screen.hpp"

#include <algorithm>
#include <set>
#include <tuple>

#include <fmt/format.h>

#include "butai/scene/canvas.hpp"
#include "butai/scene/handlers.hpp"
#include "butai/scene/scene.hpp"
#include "ui/focus.hpp"
#include "ui/layout_file.hpp"

namespace butai::ui {
namespace {

/// An object keeps its widget for as long as these stay.
using WidgetKey = std::tuple<int, tiled::WidgetKind, std::string, std::string>;

WidgetKey keyOf(const tiled::WidgetData& data) { return {data.id, data.kind, data.className, data.variant}; }

std::map<int, const tiled::WidgetData*> byId(const tiled::Layout& layout) {
  std::map<int, const tiled::WidgetData*> widgets;
  for (const tiled::WidgetData& widget : layout.widgets) {
    if (widget.id > 0 || !widget.name.empty()) widgets.emplace(widget.id, &widget);
  }
  return widgets;
}

bool haveSameFields(const tiled::Properties& a, const tiled::Properties& b) {
  return std::ranges::equal(a, b, [](const tiled::Property& p, const tiled::Property& q) {
    return p.name == q.name && p.value.type() == q.value.type();
  });
}

/// What a generated class lacks of a newer layout, or nothing.
std::string whatIsOutdated(const tiled::Layout& compiled, const tiled::Layout& saved) {
  std::string changes;
  const auto note = [&](const tiled::WidgetData& widget, std::string_view change) {
    changes += fmt::format("{}object {}{} {}", changes.empty() ? "" : ", ", widget.id,
                           widget.name.empty() ? "" : " \"" + widget.name + '"', change);
  };
  std::map<int, const tiled::WidgetData*> known = byId(compiled);
  for (const auto& [id, widget] : byId(saved)) {
    const auto old = known.extract(id);
    if (!old) {
      note(*widget, "was added");
    } else if (keyOf(*old.mapped()) != keyOf(*widget)) {
      note(*widget, "has another class");
    } else if (old.mapped()->name != widget->name) {
      note(*widget, "was renamed");
    } else if (!widget->name.empty() && !haveSameFields(old.mapped()->properties, widget->properties)) {
      note(*widget, "has other properties");
    }
  }
  for (const auto& [id, widget] : known) note(*widget, "was removed");
  return changes;
}

}  // namespace

struct Screen::Impl {
  Impl(Screen& screen, Options given)
      : options(std::move(given)), focus(std::make_shared<Focus>(screen, options.controls)) {}

  void reportOutdated(const Scene& scene) {
    if (!compiled) return;
    const std::string changes = whatIsOutdated(*compiled, layout);
    if (std::exchange(outdated, changes) == changes || changes.empty()) return;
    scene.warn({ErrorCode::UnknownName,
                std::string(file->path()),
                {},
                changes + ", so the code needs regenerating",
                "run butai gen, or build again"});
  }

  Options options;
  std::shared_ptr<Focus> focus;
  bool navigation = true;
  tiled::Layout layout;
  Vec2 placedSize{0, 0};
  std::map<WidgetKey, Ref<Widget>> widgets;
  std::map<int, Ref<Widget>> byId;
  Ref<Node> unusedWidgets;  // Hides the widgets whose objects are gone, which Tiled's undo may bring back.
  std::optional<LayoutFile> file;
  std::optional<tiled::Layout> compiled;
  std::string outdated;
  detail::Handlers<> reloadHandlers;
};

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
bool Screen::navigation() const { return impl_->navigation; }
void Screen::setNavigation(bool navigation) { impl_->navigation = navigation; }
void Screen::onReload(std::function<void()> handler) { impl_->reloadHandlers.add(*this, std::move(handler)); }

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

void Screen::build(tiled::Layout layout) {
  Impl& self = *impl_;
  if (self.file) self.compiled = layout;
  std::optional<tiled::Layout> saved = self.file ? self.file->takeNews() : std::nullopt;
  if (!saved) {
    apply(std::move(layout));
    return;
  }
  apply(std::move(*saved));
  // The class's members need their widgets, even those that the file has lost.
  for (const tiled::WidgetData& data : layout.widgets) {
    if (data.name.empty()) continue;
    Ref<Widget>& made = self.widgets[keyOf(data)];
    if (!made) made = kinds().make(*self.unusedWidgets, data);
    self.byId[data.id] = made;
  }
  self.reportOutdated(scene());
}

void Screen::reportWrongKind(int id) const {
  scene().warn({.code = ErrorCode::InvalidArgument,
                .cause = fmt::format("the widget of object {} is not of the type that its generated member has", id),
                .remedy = "derive the kind from that type, or give its class a Type snippet"});
}

void Screen::apply(tiled::Layout next) {
  Impl& self = *impl_;
  if (self.file && !self.unusedWidgets) {
    self.unusedWidgets = add();
    self.unusedWidgets->setVisible(false);
  }
  const tiled::Layout before = std::exchange(self.layout, std::move(next));
  std::set<WidgetKey> gone;
  for (const tiled::WidgetData& data : before.widgets) gone.insert(keyOf(data));
  // Below 0, so that what the game adds to the screen is in front.
  int order = -static_cast<int>(self.layout.widgets.size());
  for (const tiled::WidgetData& data : self.layout.widgets) {
    const auto [entry, isNew] = self.widgets.try_emplace(keyOf(data));
    if (isNew) entry->second = kinds().make(*this, data);
    const Ref<Widget> made = self.byId[data.id] = entry->second;
    if (gone.erase(entry->first) == 0 && !isNew) made->setParent(*this);
    if (made) made->takeData(data);
    if (made->parent() == this) made->setOrder(order);
    ++order;
  }
  for (const WidgetKey& key : gone) {
    if (self.unusedWidgets) self.widgets[key]->setParent(*self.unusedWidgets);
  }
  placeWidgets();

  const tiled::Properties& now = self.layout.properties;
  if (now["navigation"] != before.properties["navigation"]) self.navigation = now["navigation"].flag(true);
  if (now["firstFocus"] != before.properties["firstFocus"]) self.focus->setNear(widget(now["firstFocus"].integer()));
}

void Screen::placeWidgets() {
  impl_->placedSize = size();
  const Vec2 growth = size() - layout().size;
  for (const auto& [key, each] : impl_->widgets) {
    if (each) each->takePlace(each->data().anchor.apply(each->data().box, growth));
  }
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
  if (alive()) self.focus->update();
}

void Screen::drawTree(Canvas& canvas) {
  // A stage under an overlay is drawn, and not updated.
  if (impl_->placedSize != size()) placeWidgets();
  if (layout().background && layout().properties["fillBackground"].flag()) {
    canvas.drawRect({.tint = *layout().background}, Rect::between({0, 0}, size()));
  }
  Node::drawTree(canvas);
}

void Screen::removed() { impl_->reloadHandlers.clear(); }

}  // namespace butai::ui
