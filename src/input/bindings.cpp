#include <algorithm>
#include <utility>

#include "butai/core/internal/text.hpp"
#include "input/input_state.hpp"

namespace butai {
namespace {

/// Keyboard and mouse count as one device.
auto firstOn(InputDevice device, auto& controls) {
  return std::ranges::find_if(controls, [device](Control each) {
    return (each.device() == InputDevice::Gamepad) == (device == InputDevice::Gamepad);
  });
}

}  // namespace

InputBinding* Input::Impl::find(std::string_view name) {
  const auto found = std::ranges::find(bindings, name, &InputBinding::name);
  return found != bindings.end() ? &*found : nullptr;
}

std::span<const Control> Input::Impl::bound(std::string_view name) {
  if (const InputBinding* binding = find(name)) return binding->controls;
  if (onMisuse && std::ranges::find(unknownBindings, name) == unknownBindings.end()) {
    unknownBindings.emplace_back(name);
    std::vector<std::string_view> names;
    names.reserve(bindings.size());
    for (const InputBinding& binding : bindings) names.emplace_back(binding.name);
    onMisuse(unknownName("input binding", name, names));
  }
  return {};
}

void Input::setMisuseHandler(std::function<void(const Error&)> handler) { impl_->onMisuse = std::move(handler); }

void Input::bind(std::string_view name, std::vector<Control> controls) {
  if (InputBinding* binding = impl_->find(name)) {
    binding->controls = std::move(controls);
  } else {
    impl_->bindings.push_back({std::string(name), std::move(controls)});
  }
}

void Input::bindDefault(std::string_view name, std::vector<Control> controls) {
  if (impl_->find(name) == nullptr) bind(name, std::move(controls));
}

void Input::rebind(std::string_view name, Control control, std::span<const std::string_view> swapsWith) {
  const std::span<const Control> before = controlsOf(name);
  std::vector<Control> controls(before.begin(), before.end());
  const auto replaced = firstOn(control.device(), controls);
  for (const std::string_view other : swapsWith) {
    InputBinding* rival = other != name ? impl_->find(other) : nullptr;
    if (rival == nullptr) continue;
    const auto taken = [control](Control each) { return each.overlaps(control); };
    const auto first = std::ranges::find_if(rival->controls, taken);
    if (first != rival->controls.end() && replaced != controls.end()) *first = *replaced;
    std::erase_if(rival->controls, taken);
  }
  if (replaced == controls.end()) {
    controls.push_back(control);
  } else {
    *replaced = control;
    controls.erase(std::remove(replaced + 1, controls.end(), control), controls.end());
  }
  bind(name, std::move(controls));
}

void Input::unbind(std::string_view name) {
  const auto found = std::ranges::find(impl_->bindings, name, &InputBinding::name);
  if (found != impl_->bindings.end()) impl_->bindings.erase(found);
}

std::span<const InputBinding> Input::bindings() const { return impl_->bindings; }

std::span<const Control> Input::controlsOf(std::string_view binding) const {
  const InputBinding* found = impl_->find(binding);
  return found != nullptr ? found->controls : std::span<const Control>();
}

std::vector<std::string> Input::bindingsOf(Control control) const {
  std::vector<std::string> names;
  for (const auto& [name, controls] : impl_->bindings) {
    if (std::ranges::any_of(controls, [control](Control each) { return each.overlaps(control); }))
      names.push_back(name);
  }
  return names;
}

std::string Input::label(std::string_view binding, std::optional<InputDevice> device) const {
  const std::span<const Control> controls = impl_->bound(binding);
  const auto first = firstOn(device.value_or(lastDevice()), controls);
  return first != controls.end() ? label(*first) : std::string();
}

bool Input::pressed(std::string_view binding) const { return impl_->shown(binding).pressed; }
bool Input::held(std::string_view binding) const { return impl_->shown(binding).held; }
bool Input::released(std::string_view binding) const { return impl_->shown(binding).released; }
bool Input::repeated(std::string_view binding) const { return impl_->shown(binding).repeated; }
float Input::strength(std::string_view binding) const { return impl_->shown(binding).strength; }

float Input::axis(std::string_view negative, std::string_view positive) const {
  return strength(positive) - strength(negative);
}

ControlState Input::state(std::string_view binding) const {
  return impl_->combined(impl_->bound(binding), &ControlSlot::real, impl_->touchSlotOf(binding));
}

void Input::consume(std::string_view binding) {
  for (const Control control : impl_->bound(binding)) consume(control);
  for (ControlSlot& slot : impl_->touchSlotOf(binding)) slot.hide();
}

}  // namespace butai
