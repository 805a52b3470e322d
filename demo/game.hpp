#pragma once

#include <vector>

#include <butai/app/app.hpp>

namespace demo {

using namespace butai;

/// Names the controls and the string table, and asks for the title screen.
void startGame(App& app);

/// A stage of this game: it begins once its files have loaded, so that play never waits for them. These are the menus'.
class GameStage : public Stage {
 protected:
  [[nodiscard]] std::vector<AssetRequest> needs() const override;

  /// Shows a layout in a layer of its own that stays put when the camera moves.
  template <class Layout>
  Ref<Layout> show() {
    return add<Layer>()->template add<Layout>();
  }
};

inline constexpr Transition kFade{.fade = 0.5, .color = Color::rgb(0x1f1d42)};

}  // namespace demo
