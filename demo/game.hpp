#pragma once

#include <array>
#include <initializer_list>
#include <string_view>
#include <vector>

#include <butai/app/app.hpp>

namespace demo {

using namespace butai;

/// The bindings that a player can change.
inline constexpr auto kActions =
    std::to_array<std::string_view>({"up", "down", "left", "right", "jump", "attack", "pause"});
inline constexpr float kTextSpeed = 40;
inline constexpr Transition kFade{.fade = 0.5, .color = Color::rgb(0x1f1d42)};

void bindControls(Input& input);
/// Sets the defaults, restores the player's settings, and asks for the title screen.
void startGame(App& app);

/// Adds files of one type to a stage's needs. Their names are from the demo's folder.
template <class T>
void need(std::vector<AssetRequest>& all, std::initializer_list<std::string_view> names) {
  for (const std::string_view name : names) all.push_back(asset<T>("demo/" + std::string(name)));
}

}  // namespace demo
