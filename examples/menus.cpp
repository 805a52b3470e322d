// Lists, options and a modal question. While this runs, edit assets/menus/inventory.tmx in Tiled and save.

#include <string>

#include <butai/butai.hpp>

#include "inventory.hpp"  // Written by `butai gen`: see butai_add_layout in CMakeLists.txt.
#include "question.hpp"

int main() {
  butai::App app({.title = "Menus"});
  app.audio().setMenuSounds({.move = "fox/footstep.wav", .accept = "demo/click.ogg", .cancel = "demo/throw.ogg"});
  const auto ui = app.stage().add<Inventory>();

  const auto nameOf = [ui](std::size_t index) {
    const bool isKey = ui->tabs->selected() == 0 ? index % 3 == 2 : ui->tabs->selected() == 2;
    return (isKey ? "Key " : "Herb ") + std::to_string(index + 1);
  };
  // Only the rows in view exist, so the count costs nothing.
  ui->items->setRows(100'000, [nameOf](Inventory::ItemRow& row, std::size_t index) {
    row.name->setText(nameOf(index));
    row.price->setText(std::to_string(10 + (index * 35 % 400)) + " G");
  });
  ui->tabs->onChange([ui](std::size_t /*tab*/) { ui->items->refresh(); });
  ui->items->onActivate([&app, nameOf](std::size_t index) {
    const auto box = app.stage().add<Question>();
    box->question->setText("Use " + nameOf(index) + "?");
    box->yes->onClick([box] { box->remove(); });
    box->no->onClick([box] { box->remove(); });
  });
  ui->runes->setRows(
      26, [](auto& row, std::size_t index) { row.rune->setText(std::string(1, static_cast<char>('A' + index))); });

  ui->volume->onChange([&app](float volume) { app.mixer().setVolume(butai::Bus::Effects, volume); });
  ui->fullscreen->onChange([&app](bool on) { app.setFullscreen(on); });
  ui->quit->onClick([&app] { app.quit(); });
  ui->portrait->setClipRect(butai::Rect{0, 0, 304, 167});  // Only the head shows.
  return app.run();
}
