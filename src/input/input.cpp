#include "butai/input/input.hpp"

#include <algorithm>
#include <utility>

#include "butai/core/internal/text.hpp"

namespace butai {

Input::State Input::combined(std::span<const Control> controls) const {
  State all;
  for (const Control& control : controls) {
    for (int i = 0; i < control.count_; ++i) {
      const State& state = states_[static_cast<std::size_t>(control.first_) + static_cast<std::size_t>(i)];
      all.strength = std::max(all.strength, state.strength);
      all.held |= state.held;
      all.pressed |= state.pressed;
      all.released |= state.released;
      all.wasHeld |= state.wasHeld && !state.released;
    }
  }
  // While one control is held throughout, another that comes or goes changes nothing.
  if (all.wasHeld) all.pressed = all.released = false;
  return all;
}

Input::State Input::combined(std::string_view binding) const {
  const auto found = bindings_.find(binding);
  if (found != bindings_.end()) return combined(found->second);
  if (onMisuse_ && !unknownBindings_.contains(binding)) {
    unknownBindings_.emplace(binding);
    std::vector<std::string_view> names;
    names.reserve(bindings_.size());
    for (const auto& [name, controls] : bindings_) names.emplace_back(name);
    onMisuse_(unknownName("input binding", binding, names));
  }
  return {};
}

bool Input::pressed(Control control) const { return combined({&control, 1}).pressed; }
bool Input::held(Control control) const { return combined({&control, 1}).held; }
bool Input::released(Control control) const { return combined({&control, 1}).released; }
float Input::strength(Control control) const { return combined({&control, 1}).strength; }

void Input::bind(std::string_view name, std::vector<Control> controls) {
  bindings_.insert_or_assign(std::string(name), std::move(controls));
}

bool Input::pressed(std::string_view binding) const { return combined(binding).pressed; }
bool Input::held(std::string_view binding) const { return combined(binding).held; }
bool Input::released(std::string_view binding) const { return combined(binding).released; }
float Input::strength(std::string_view binding) const { return combined(binding).strength; }

float Input::axis(std::string_view negative, std::string_view positive) const {
  return strength(positive) - strength(negative);
}

bool Input::hasGamepad(int gamepad) const {
  return gamepad >= 0 && gamepad < Control::kGamepads && gamepads_[static_cast<std::size_t>(gamepad)];
}

void Input::tap(Control control) {
  press(control);
  release(control);
}

void Input::setStrength(Control control, float strength) {
  if (control.count_ == 0) return;
  State& state = states_[static_cast<std::size_t>(control.first_)];
  state.strength = strength > 0 ? std::min(strength, 1.0F) : 0;
  // A stick that trembles at the threshold must not press again and again.
  const bool down = state.strength >= (state.held ? 0.4F : 0.5F);
  if (std::exchange(state.held, down) == down) return;
  (down ? state.pressed : state.released) = true;
  if (control.first_ == Control(Mouse::Left).first_) {
    changes_.push_back({down ? PointerChange::Type::Down : PointerChange::Type::Up, 0, mouse_});
  }
}

void Input::moveMouse(Vec2 position) {
  if (std::exchange(hasMouse_, true) || held(Mouse::Left)) motion_ += position - mouse_;
  if (std::exchange(mouse_, position) != position) changes_.push_back({PointerChange::Type::Move, 0, position});
}

void Input::click(Vec2 position, Mouse button) {
  moveMouse(position);
  tap(button);
}

void Input::touch(int id, Vec2 position) {
  if (id <= 0) return;
  const auto found = std::ranges::find(touches_, id, &Touch::id);
  changes_.push_back({found != touches_.end() ? PointerChange::Type::Move : PointerChange::Type::Down, id, position});
  if (found != touches_.end()) {
    found->position = position;
  } else {
    touches_.push_back({id, position});
  }
}

void Input::lift(int id) {
  const auto found = std::ranges::find(touches_, id, &Touch::id);
  if (found == touches_.end()) return;
  changes_.push_back({PointerChange::Type::Up, id, found->position});
  touches_.erase(found);
}

void Input::setGamepadConnected(int gamepad, bool connected) {
  if (gamepad < 0 || gamepad >= Control::kGamepads) return;
  gamepads_[static_cast<std::size_t>(gamepad)] = connected;
  if (connected) return;
  for (int control = 0; control <= static_cast<int>(Gamepad::RightStickDown); ++control) {
    release({static_cast<Gamepad>(control), gamepad});
  }
}

void Input::endFrame() {
  for (State& state : states_) state = {.strength = state.strength, .held = state.held, .wasHeld = state.held};
  motion_ = wheel_ = {0, 0};
  changes_.clear();
  text_.clear();
  dropped_.clear();
  ++frame_;
}

}  // namespace butai
