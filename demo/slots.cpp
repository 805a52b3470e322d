#include "slots.hpp"

#include <butai/butai.hpp>

#include "game.hpp"
#include "menus.hpp"
#include "slots_screen.hpp"
#include "village.hpp"

namespace demo {
namespace {

constexpr std::size_t kSlots = 3;

void describe(SlotsScreen::SlotRow& row, std::size_t number, const Store& slot) {
  if (!slot.exists()) {
    row.title->setPhrase({slot.status() ? "slot.empty" : "slot.unreadable", {{"number", number}}});
    return;
  }
  const auto story = slot.get<Story>("story");
  row.title->setPhrase({"slot.title", {{"number", number}, {"name", story.name}}});
  row.goal->setPhrase(story.goal());
  row.time->setText(slot.timeText());
  if (const Image picture = slot.thumbnail(); !picture.empty()) row.thumbnail->setPicture(Texture(picture));
}

}  // namespace

std::vector<AssetRequest> Slots::needs() const {
  return {asset<Texture>("demo/village/row.png"), asset<Texture>("demo/village/row-lit.png")};
}

Store Slots::slotAt(std::size_t index) const { return app().store("slot" + std::to_string(index + 1)); }

void Slots::create() {
  screen_ = add<SlotsScreen>();
  screen_->slots->setRows(kSlots,
                          [this](SlotsScreen::SlotRow& row, std::size_t i) { describe(row, i + 1, slotAt(i)); });
  screen_->slots->onActivate([this](std::size_t i) { run(choose(slotAt(i))); });
  screen_->back->onClick([this] { app().pop(); });

  const std::vector<Store> latestFirst = app().saves().list("slot");
  for (std::size_t i = 0; i < kSlots && !latestFirst.empty(); ++i) {
    if (slotAt(i).name() == latestFirst.front().name()) screen_->slots->setSelected(i);
  }
}

void LoadSlots::create() {
  Slots::create();
  screen()->heading->setPhrase({"title.load"});
}

Script LoadSlots::choose(Store slot) {
  if (slot.state() == StoreState::Damaged && slot.previous().exists()) {
    const Phrase question{"ask.restore", {{"time", slot.previous().timeText()}}};
    if (co_await app().ask<Question>({}, question) != true) co_return;
    if (const Result<> restored = slot.restorePrevious(); !restored) assets().warn(restored.error());
  }
  if (slot.exists()) app().change<Village>(kFade, std::make_shared<Story>(slot.get<Story>("story")), "");
}

Script SaveSlots::choose(Store slot) {
  if (slot.exists()) {
    const Phrase question{"ask.overwrite"};
    if (co_await app().ask<Question>({}, question) != true) co_return;
  }
  slot.clear();
  slot.set("story", *story_);
  slot.setThumbnail(app().screenshot(*pictured_), {200, 112});
  if (const Result<> saved = slot.commit()) {
    screen()->note->setPhrase({"slot.saved"});
    app().audio().play("demo/village/bell.ogg");
  } else {
    screen()->note->setPhrase({"slot.failed", {{"cause", saved.error().cause}}});
    slot.reload();
  }
  screen()->slots->refresh();
}

}  // namespace demo
