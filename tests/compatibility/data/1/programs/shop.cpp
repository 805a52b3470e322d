// Uses generated headers and the edits that were made to them.

#include <butai/butai.hpp>

#include "plain_shop.hpp"
#include "shop.hpp"
#include "slider.hpp"

int main() {
  butai::App app({.output = butai::Output::None});
  const auto shop = app.stage().add<Shop>();
  const auto slider = app.stage().add<Slider>();
  shop->buy->click();
  app.step(2);
  const PlainShop plain;
  const bool edits = shop->sold == 1 && shop->frames == 2 && plain.twoCost() == 60;
  return edits && shop->purse->value() == 70 && slider->volume->focusable() ? 0 : 1;
}
