#include "goods.hpp"

#include <butai/butai.hpp>

#include "game.hpp"
#include "goods_screen.hpp"
#include "villager.hpp"

namespace demo {

std::vector<AssetRequest> Goods::needs() const {
  std::vector all = {asset<TexturedRig>("demo/village/folk.json"), asset<Sound>("demo/village/coin.ogg")};
  need<Texture>(all, {"village/row.png", "village/row-lit.png", "village/glow.png"});
  for (const Item& item : kItems) {
    all.push_back(asset<Texture>(item.icon()));
    if (item.kind == ItemKind::Hat) all.push_back(asset<Texture>(hatPicture(item.id)));
  }
  return all;
}

void Goods::create() {
  screen_ = add<GoodsScreen>();
  screen_->heading->setPhrase({heading()});
  screen_->items->setRows(0, [this](GoodsScreen::ItemRow& row, std::size_t i) {
    row.icon->setPicture(items_[i]->icon());
    row.title->setPhrase(items_[i]->name());
    row.amount->setPhrase(amount(*items_[i]));
  });
  screen_->items->onSelect([this](std::size_t i) { describe(i); });
  screen_->items->onActivate([this](std::size_t i) {
    screen_->note->setPhrase(choose(*items_[i]));
    listItems();
  });
  screen_->back->onClick([this, coins = story_->coins] { finish(story_->coins < coins); });
  listItems();
}

void Goods::listItems() {
  items_.clear();
  for (const Item& item : kItems) {
    if (lists(item)) items_.push_back(&item);
  }
  screen_->items->setCount(items_.size());
  screen_->coins->setText(std::to_string(story_->coins));
  describe(screen_->items->selected().value_or(0));
}

void Goods::describe(std::size_t index) {
  if (index >= items_.size()) return;
  screen_->about->setPhrase({"item." + std::string(items_[index]->id) + ".about"});
  wearHat(*screen_->portrait->character(), hatAt(*items_[index]));
}

Phrase Bag::amount(const Item& item) const {
  if (item.id == story().hat) return {"bag.worn"};
  return {"bag.count", {{"count", story().count(item.id)}}};
}

Phrase Bag::choose(const Item& item) {
  if (item.kind == ItemKind::Hat) story().hat = item.id == story().hat ? std::string_view() : item.id;
  if (item.kind != ItemKind::Snack) return {};
  if (story().hearts == kMostHearts) return {"bag.full"};
  ++story().hearts;
  --story().bag[std::string(item.id)];
  return {"bag.eaten"};
}

bool Shop::soldOut(const Item& item) const { return item.kind != ItemKind::Snack && story().count(item.id) > 0; }

Phrase Shop::amount(const Item& item) const {
  return {soldOut(item) ? "shop.owned" : "shop.price", {{"count", item.price}}};
}

std::string_view Shop::hatAt(const Item& item) const {
  return item.kind == ItemKind::Hat ? item.id : Goods::hatAt(item);
}

Phrase Shop::choose(const Item& item) {
  if (soldOut(item)) return {};
  if (story().coins < item.price) return {"shop.poor"};
  story().coins -= item.price;
  ++story().bag[std::string(item.id)];
  audio().play("demo/village/coin.ogg");
  return {"shop.bought", {{"item", item.name()}}};
}

}  // namespace demo
