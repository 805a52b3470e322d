#include "options.hpp"

#include <butai/butai.hpp>

#include "game.hpp"
#include "options_screen.hpp"
#include "press_screen.hpp"

namespace demo {
namespace {

Phrase actionName(std::size_t action) { return {"action." + std::string(kActions[action])}; }

void controlVolume(const Ref<ui::Slider>& slider, Mixer& mixer, Bus bus) {
  slider->setValue(mixer.volume(bus));
  slider->onChange([&mixer, bus](float volume) { mixer.setVolume(bus, volume); });
}

}  // namespace

std::vector<AssetRequest> Options::needs() const {
  std::vector<AssetRequest> all;
  need<Texture>(
      all, {"village/row.png", "village/row-lit.png", "village/track.png", "village/fill.png", "village/knob.png"});
  return all;
}

void Options::create() {
  screen_ = add<OptionsScreen>();
  controlVolume(screen_->music, app().mixer(), Bus::Music);
  controlVolume(screen_->effects, app().mixer(), Bus::Effects);
  screen_->effects->onChange([this](float) { audio().play("demo/click.ogg"); });

  const Store settings = app().store("settings");
  screen_->textSpeed->setValue(settings.get("textSpeed", kTextSpeed));
  screen_->textSpeed->onChange([settings](float speed) { settings.set("textSpeed", speed); });
  screen_->language->setSelected(strings().language() == "ja" ? 1 : 0);
  screen_->language->onChange([this](std::size_t chosen) { strings().setLanguage(chosen == 1 ? "ja" : "en"); });
  screen_->fullscreen->setOn(app().fullscreen());
  screen_->fullscreen->onChange([this](bool on) { app().setFullscreen(on); });

  screen_->controls->setRows(kActions.size(), [this](OptionsScreen::ControlRow& row, std::size_t i) {
    row.title->setPhrase(actionName(i));
    row.key->setText(input().label(kActions[i], InputDevice::Keyboard));
    row.pad->setText(input().label(kActions[i], InputDevice::Gamepad));
  });
  screen_->controls->onActivate([this](std::size_t i) { run(rebind(i)); });
  screen_->reset->onClick([this] {
    bindControls(input());
    screen_->controls->refresh();
  });
  screen_->back->onClick([this] { app().pop(); });
}

Script Options::rebind(std::size_t action) {
  const Phrase name = actionName(action);
  const std::optional<Control> control = co_await app().ask<ControlPrompt>({}, name);
  if (control) input().rebind(kActions[action], *control, kActions);
  screen_->controls->refresh();
}

void ControlPrompt::create() {
  const auto screen = add<PressScreen>();
  screen->question->setPhrase({"options.press", {{"action", action_}}});
  screen->cancel->onClick([this] { app().pop(); });
}

void ControlPrompt::update(Seconds /*elapsed*/) {
  const std::optional<Control> control = input().pressedControl();
  if (!control || control->device() == InputDevice::Mouse) return;
  input().consume(*control);
  finish(*control);
}

}  // namespace demo
