#pragma once

#include <vector>

#include <butai/app/app.hpp>

#include "language.hpp"

namespace demo {

/// Names the controls, and asks for the title screen.
void startGame(App& app, Language& language);

/// A stage of this game: it begins once all the game's files have loaded, so that play never waits for the disk.
class GameStage : public Stage {
 public:
  explicit GameStage(Language& language) : language_(&language) {}

 protected:
  [[nodiscard]] std::vector<AssetRequest> needs() const override;
  [[nodiscard]] Language& language() const { return *language_; }

  /// Shows a layout in the player's language, in a layer of its own that stays put when the camera moves.
  template <class Layout>
  Ref<Layout> show() {
    const Ref<Layout> screen = add<Layer>()->template add<Layout>();
    language().translate(*screen);
    return screen;
  }

 private:
  Language* language_;
};

inline constexpr Transition kFade{.fade = 0.5, .color = Color::rgb(0x1f1d42)};

}  // namespace demo
