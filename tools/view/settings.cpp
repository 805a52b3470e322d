#include "view/settings.hpp"

#include <memory>
#include <span>

#include <SDL3/SDL_locale.h>

#include "butai/text/font.hpp"
#include "common/translation.hpp"

namespace butai::tool {
namespace {

/// Whichever of "en" and "ja" comes first among the user's languages.
std::string systemLanguage() {
  int count = 0;
  const std::unique_ptr<SDL_Locale*, decltype(&SDL_free)> locales(SDL_GetPreferredLocales(&count), SDL_free);
  for (const SDL_Locale* locale : std::span(locales.get(), static_cast<std::size_t>(count))) {
    if (std::string tag = locale->language; tag == "en" || tag == "ja") return tag;
  }
  return "en";
}

}  // namespace

ViewerSettings::ViewerSettings(const Store& store)
    : store_(store), stored_(store_.get("panels", Sizes())), offersJapanese_(!Font::installedFileFor(U'あ').empty()) {
  if (offersJapanese_ && store_.get("language", systemLanguage()) == "ja") setLanguage(Language::Japanese);
  left.chosen = stored_[0];
  right.chosen = stored_[1];
  bottom.chosen = stored_[2];
}

void ViewerSettings::switchLanguage() const {
  const bool toJapanese = language() == Language::English;
  setLanguage(toJapanese ? Language::Japanese : Language::English);
  store_.set("language", std::string(toJapanese ? "ja" : "en"));
}

Result<> ViewerSettings::save() {
  if (hasFailed_ || left.isDragged() || right.isDragged() || bottom.isDragged()) return {};
  if (const Sizes sizes = {left.chosen, right.chosen, bottom.chosen}; std::exchange(stored_, sizes) != sizes) {
    store_.set("panels", sizes);
  }
  Result<> saved = store_.changed() ? store_.commit() : Result<>();
  hasFailed_ = !saved;
  return saved;
}

}  // namespace butai::tool
