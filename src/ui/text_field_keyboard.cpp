#include "ui/text_field_keyboard.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "butai/core/internal/text.hpp"
#include "butai/scene/scene.hpp"
#include "ui/look.hpp"

namespace butai::ui {
namespace {

constexpr int kCapColumns = 13;
constexpr int kCapRows = 6;
constexpr float kCapMargin = 0.25F;
constexpr char32_t kHiraganaToKatakana = 0x60;

// The fifty sounds stand in their usual columns.
constexpr std::u32string_view kKanaCaps =
    U"あかさたなはまやらわぁゃ゛"
    U"いきしちにひみ・りをぃゅ゜"
    U"うくすつぬふむゆるんぅょー"
    U"えけせてねへめ、れ！ぇっ〜"
    U"おこそとのほもよろ？ぉゎ。";
constexpr std::u32string_view kLatinCaps =
    U"ABCDEFGHIJKLM"
    U"NOPQRSTUVWXYZ"
    U"abcdefghijklm"
    U"nopqrstuvwxyz"
    U"0123456789-.'";
constexpr std::u32string_view kSymbolCaps =
    U"!?,:;\"@#$%&*+"
    U"=/_~^|\\()[]<>"
    U"àáâäãåæçèéêëì"
    U"íîïñòóôöõøùúû"
    U"üßÀÁÄÅÇÉÑÖØÜÈ";
constexpr std::array<std::string_view, 4> kPageLabels = {"かな", "カナ", "ABC", "#"};

bool isHiragana(char32_t c) { return c >= U'ぁ' && c <= U'ゖ'; }

}  // namespace

std::string withVoicingMark(std::string_view kana, std::string_view mark) {
  constexpr std::array<std::u32string_view, 3> kByMark = {U"はひふへほかきくけこさしすせそたちつてとう",
                                                          U"ばびぶべぼがぎぐげござじずぜぞだぢづでどゔ", U"ぱぴぷぺぽ"};
  const std::size_t wanted = mark == "゛" ? 1 : mark == "゜" ? 2 : 0;
  const char32_t given = kana.empty() ? 0 : takeCharacter(kana).value_or(0);
  const char32_t shift = isHiragana(given) ? 0 : kHiraganaToKatakana;
  for (std::size_t has = 0; has < kByMark.size() && wanted > 0 && kana.empty(); ++has) {
    const std::size_t sound = kByMark[has].find(static_cast<char32_t>(given - shift));
    const std::u32string_view result = kByMark[has == wanted ? 0 : wanted];
    if (sound < result.size()) return utf8Of(result[sound] + shift);
  }
  return {};
}

ScreenKeyboard::ScreenKeyboard(Scene& scene, const TextOptions& look, float keySize, Page first, Page shown)
    : Node(scene),
      look_{.font = look.font, .size = std::round(keySize * 0.55F)},
      keySize_(keySize),
      first_(first),
      page_(shown) {
  setName("screenKeyboard");
  onPointer([this](const PointerEvent& event) { follow(event); });
  build();
}

void ScreenKeyboard::build() {
  removeChildren();
  caps_.clear();
  const std::u32string_view letters = page_ == Page::Latin     ? kLatinCaps
                                      : page_ == Page::Symbols ? kSymbolCaps
                                                               : kKanaCaps;
  IVec2 cell{0, 0};
  for (const char32_t letter : letters) {
    const std::string text =
        utf8Of(page_ == Page::Katakana && isHiragana(letter) ? letter + kHiraganaToKatakana : letter);
    addCap({.cell = cell, .text = text}, text);
    if (++cell.x == kCapColumns) cell = {0, cell.y + 1};
  }
  for (auto page = static_cast<std::size_t>(first_); page < kPageLabels.size(); ++page) {
    const int width = static_cast<Page>(page) == Page::Symbols ? 1 : 2;
    addCap({.cell = cell, .width = width, .command = Command::Turn, .page = static_cast<Page>(page)},
           kPageLabels[page]);
    cell.x += width;
  }
  addCap({.cell = cell, .width = kCapColumns - 4 - cell.x, .text = " "}, {});
  addCap({.cell = {kCapColumns - 4, cell.y}, .width = 2, .command = Command::Delete}, {});
  addCap({.cell = {kCapColumns - 2, cell.y}, .width = 2, .command = Command::Done}, "OK");
}

void ScreenKeyboard::addCap(Cap cap, std::string_view label) {
  if (!label.empty()) add<butai::Text>(label, look_)->setPosition(boxOf(cap).center());
  caps_.push_back(std::move(cap));
}

const ScreenKeyboard::Cap* ScreenKeyboard::capAt(IVec2 cell) const {
  const auto found = std::ranges::find_if(caps_, [cell](const Cap& cap) {
    return cell.y == cap.cell.y && cell.x >= cap.cell.x && cell.x < cap.cell.x + cap.width;
  });
  return found != caps_.end() ? &*found : nullptr;
}

Rect ScreenKeyboard::boxOf(const Cap& cap) const {
  const Vec2 corner = (Vec2(cap.cell) + kCapMargin) * keySize_;
  return {corner.x, corner.y, static_cast<float>(cap.width) * keySize_, keySize_};
}

void ScreenKeyboard::move(IVec2 direction) {
  const Cap* from = capAt(cursor_);
  do {
    cursor_ = {(cursor_.x + direction.x + kCapColumns) % kCapColumns, (cursor_.y + direction.y + kCapRows) % kCapRows};
  } while (direction.x != 0 && capAt(cursor_) == from);
}

void ScreenKeyboard::turnPage(int pages) {
  const int first = static_cast<int>(first_);
  const int count = static_cast<int>(kPageLabels.size()) - first;
  page_ = static_cast<Page>(first + ((static_cast<int>(page_) - first + pages + count) % count));
  build();
}

void ScreenKeyboard::press() {
  const Cap cap = *capAt(cursor_);
  if (cap.command == Command::Turn) turnPage(static_cast<int>(cap.page) - static_cast<int>(page_));
  onKey(cap.command, cap.text);
}

void ScreenKeyboard::follow(const PointerEvent& event) {
  if (event.type == PointerEvent::Type::Down) scene().input().consumePointer(event.pointer);
  if (event.type == PointerEvent::Type::Enter || event.type == PointerEvent::Type::Leave || !event.hit.node) return;
  // A finger may slide to the right key before it lifts.
  const Vec2 point = (screenToLocal(event.position) / keySize_) - kCapMargin;
  const IVec2 cell(std::floor(point.x), std::floor(point.y));
  if (capAt(cell) == nullptr) return;
  cursor_ = cell;
  if (event.type == PointerEvent::Type::Up) press();
}

void ScreenKeyboard::draw(Canvas& canvas) {
  const float gap = std::max(1.0F, std::round(keySize_ / 24));
  canvas.drawRect({.tint = kPanelColor.withAlpha(1)}, localBounds());
  drawEdge(canvas, localBounds(), 1, kEdgeColor);
  for (const Cap& cap : caps_) {
    const Rect box = inset(boxOf(cap), gap);
    const bool isLit = cap.command == Command::Done || (cap.command == Command::Turn && cap.page == page_);
    canvas.drawRect({.tint = isLit ? kButtonColor : kHoverWash}, box);
    // These two are drawn, so that they need no font and no language.
    const Vec2 middle = box.center();
    const float unit = keySize_ / 5;
    if (cap.text == " ") canvas.drawRect({}, {middle.x - (2 * unit), middle.y + unit, 4 * unit, gap});
    if (cap.command != Command::Delete) continue;
    const auto at = [middle, unit](float x, float y) { return middle + (Vec2(x, y) * unit); };
    drawConvex(canvas, {at(-2, 0), at(-1, -1), at(1.8F, -1), at(1.8F, 1), at(-1, 1)}, {});
    drawConvex(canvas, {at(-0.3F, -0.4F), at(-0.1F, -0.6F), at(0.9F, 0.4F), at(0.7F, 0.6F)}, kPanelColor);
    drawConvex(canvas, {at(0.7F, -0.6F), at(0.9F, -0.4F), at(-0.1F, 0.6F), at(-0.3F, 0.4F)}, kPanelColor);
  }
  drawFocus(canvas, inset(boxOf(*capAt(cursor_)), gap));
}

}  // namespace butai::ui
