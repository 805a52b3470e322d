#include "ui/menu_controls.hpp"

#include <algorithm>
#include <utility>

namespace butai::ui {
namespace {

/// By MenuControl.
constexpr auto kControlLists = std::to_array<std::pair<const char*, std::vector<Control> FocusControls::*>>({
    {"up", &FocusControls::up},
    {"down", &FocusControls::down},
    {"left", &FocusControls::left},
    {"right", &FocusControls::right},
    {"next", &FocusControls::next},
    {"confirm", &FocusControls::confirm},
    {"cancel", &FocusControls::cancel},
    {"pageUp", &FocusControls::pageUp},
    {"pageDown", &FocusControls::pageDown},
    {"previousTab", &FocusControls::previousTab},
    {"nextTab", &FocusControls::nextTab},
});

}  // namespace

MenuControls::MenuControls(Input& input, const FocusControls& controls) : input_(&input) {
  const FocusControls usual;
  for (std::size_t i = 0; i < sources_.size(); ++i) {
    const auto [name, list] = kControlLists.at(i);
    sources_[i].own = controls.*list;
    if (controls.bindings.empty() || controls.*list != usual.*list) continue;
    sources_[i].binding = controls.bindings + '.' + name;
    input.bindDefault(sources_[i].binding, usual.*list);
  }
}

std::span<const Control> MenuControls::controlsOf(MenuControl control) const {
  const Source& source = sources_[static_cast<std::size_t>(control)];
  return source.binding.empty() ? source.own : input_->controlsOf(source.binding);
}

bool MenuControls::pressed(MenuControl control) const {
  return sources_[static_cast<std::size_t>(control)].takenInFrame == input_->frame() ||
         std::ranges::any_of(controlsOf(control), [this](Control each) { return input_->pressed(each); });
}

bool MenuControls::held(MenuControl control) const {
  return std::ranges::any_of(controlsOf(control), [this](Control each) { return input_->state(each).held; });
}

bool MenuControls::repeated(MenuControl control) const {
  return std::ranges::any_of(controlsOf(control), [this](Control each) { return input_->state(each).repeated; });
}

void MenuControls::consume(MenuControl control) {
  if (pressed(control)) sources_[static_cast<std::size_t>(control)].takenInFrame = input_->frame();
  for (const Control each : controlsOf(control)) {
    if (input_->state(each).repeated) input_->consume(each);
  }
}

}  // namespace butai::ui
