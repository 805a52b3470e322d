// Keeps the player's volumes, window, language and bindings in a store. A setting is stored only once the player has
// changed it, so that an update of the game may change the defaults of the rest.

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <memory>

#include "app/persistence.hpp"

namespace butai {
namespace {

/// From a change to its commit, so that dragging a slider does not write in every frame.
constexpr double kSettingsDelay = 1;
constexpr double kSettingsRetryDelay = 30;

/// The master volume, and then those of the buses in their order.
constexpr std::array kVolumeKeys = {"volume.master", "volume.effects", "volume.music", "volume.speech"};

class PlayerSettings final : public SettingsKeeper {
 public:
  PlayerSettings(App& app, const Persistence& persistence)
      : app_(app), persistence_(persistence), store_(app.store(Saves::kSettings)) {
    // The damage has been reported, and no player wants to be asked about this.
    if (store_.state() == StoreState::Damaged && !store_.restorePrevious()) store_.clear();
    restoreVolumes();
    restoreWindow();
    if (store_.has("language")) app.strings().setLanguage(store_.get("language", app.strings().chosenLanguage()));
    language_ = app.strings().chosenLanguage();
    followBindings();
  }

  void update(Seconds elapsed) override {
    follow();
    if (!store_.changed()) return;
    untilCommit_ -= elapsed;
    if (untilCommit_ <= 0) commit();
  }

  void flush() override {
    follow();
    if (store_.changed()) commit();
  }

 private:
  struct Binding {
    std::vector<Control> defaults;
    std::vector<Control> seen;
  };

  void commit() {
    const Result<> done = store_.commit();
    if (!std::exchange(isFailing_, !done) && !done) app_.assets().warn(done.error());
    untilCommit_ = done ? kSettingsDelay : kSettingsRetryDelay;
  }

  template <class T>
  void note(std::string_view key, T& seen, const T& now) {
    if (seen == now) return;
    seen = now;
    store_.set(key, now);
  }

  void follow() {
    for (std::size_t i = 0; i < volumes_.size(); ++i) note(kVolumeKeys[i], volumes_[i], volume(i));
    note("language", language_, app_.strings().chosenLanguage());
    followWindow();
    followBindings();
  }

  [[nodiscard]] float volume(std::size_t index) const {
    return index == 0 ? app_.mixer().volume() : app_.mixer().volume(static_cast<Bus>(index - 1));
  }

  void restoreVolumes() {
    for (std::size_t i = 0; i < volumes_.size(); ++i) {
      const float stored = store_.get(kVolumeKeys[i], volume(i));
      if (stored != volume(i) && i == 0) app_.mixer().setVolume(stored);
      if (stored != volume(i) && i > 0) app_.mixer().setVolume(static_cast<Bus>(i - 1), stored);
      volumes_[i] = volume(i);
    }
  }

  [[nodiscard]] IVec2 windowSize() const {
    return app_.hasWindow() ? persistence_.window->size() : persistence_.windowSize;
  }

  void restoreWindow() {
    const bool wantsFullscreen = store_.get("window.fullscreen", app_.fullscreen());
    if (!wantsFullscreen && app_.fullscreen()) app_.setFullscreen(false);
    if (const auto size = store_.get<IVec2>("window.size", {0, 0}); size.x > 0 && size.y > 0) {
      constexpr int kLargest = 16'384;
      app_.setWindowSize({std::min(size.x, kLargest), std::min(size.y, kLargest)});
    }
    if (store_.get("window.maximized", false) && app_.hasWindow() && persistence_.options.resizable) {
      persistence_.window->maximize();
    }
    if (wantsFullscreen && !app_.fullscreen()) app_.setFullscreen(true);
    fullscreen_ = app_.fullscreen();
    maximized_ = store_.get("window.maximized", false);
    size_ = windowSize();
  }

  /// The size that is kept is the one to come back to from a full screen.
  void followWindow() {
    note("window.fullscreen", fullscreen_, app_.fullscreen());
    const Window::Sizing sizing = app_.hasWindow() ? persistence_.window->sizing() : Window::Sizing::Free;
    if (fullscreen_ || sizing == Window::Sizing::Imposed) return;
    if (app_.hasWindow()) note("window.maximized", maximized_, sizing == Window::Sizing::Maximized);
    if (sizing == Window::Sizing::Free) note("window.size", size_, windowSize());
  }

  /// Controls that this game cannot name are left out, and if that is all of them, the defaults stay.
  [[nodiscard]] std::vector<Control> storedControls(const InputBinding& binding) const {
    const Result<std::vector<std::string>> names = store_.read<std::vector<std::string>>("binding." + binding.name);
    if (!names) {
      if (store_.has("binding." + binding.name)) app_.assets().warn(names.error());
      return binding.controls;
    }
    std::vector<Control> controls;
    for (const std::string& name : *names) {
      if (Result<Control> control = Control::parse(name)) {
        controls.push_back(*control);
      } else {
        control.error().place = "the setting binding." + binding.name;
        app_.assets().warn(control.error());
      }
    }
    return controls.empty() && !names->empty() ? binding.controls : controls;
  }

  /// A binding's first controls are its defaults, also where a stage or a widget makes it later.
  void followBindings() {
    Input& input = app_.input();
    // By index, since binding ends the view.
    for (std::size_t i = 0; i < input.bindings().size(); ++i) {  // NOLINT(modernize-loop-convert)
      const InputBinding& now = input.bindings()[i];
      const auto known = bindings_.find(now.name);
      if (known == bindings_.end()) {
        const auto added = bindings_.emplace(now.name, Binding{now.controls, storedControls(now)}).first;
        input.bind(added->first, added->second.seen);
      } else if (known->second.seen != now.controls) {
        known->second.seen = now.controls;
        std::vector<std::string> names(now.controls.size());
        std::ranges::transform(now.controls, names.begin(), &Control::name);
        store_.set("binding." + now.name, names);
        if (now.controls == known->second.defaults) store_.erase("binding." + now.name);
      }
    }
    if (bindings_.size() == input.bindings().size()) return;
    // What a stage unbinds is restored when it is bound again.
    std::erase_if(bindings_, [&](const auto& known) {
      return std::ranges::find(input.bindings(), known.first, &InputBinding::name) == input.bindings().end();
    });
  }

  App& app_;
  const Persistence& persistence_;
  Store store_;
  double untilCommit_ = kSettingsDelay;
  bool isFailing_ = false;
  // As they were last seen.
  std::array<float, kVolumeKeys.size()> volumes_ = {};
  std::string language_;
  bool fullscreen_ = false;
  bool maximized_ = false;
  IVec2 size_{0, 0};
  std::map<std::string, Binding> bindings_;
};

}  // namespace

Store App::keepSettings() {
  Persistence& self = persistence();
  if (!self.settings) self.settings = std::make_unique<PlayerSettings>(*this, self);
  return store(Saves::kSettings);
}

}  // namespace butai
