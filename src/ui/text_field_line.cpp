#include "ui/text_field_line.hpp"

#include <algorithm>
#include <cmath>

#include "ui/look.hpp"

namespace butai::ui {
namespace {

constexpr std::string_view kMaskDot = "•";
constexpr float kPlaceholderOpacity = 0.45F;

}  // namespace

FieldLine::FieldLine(Scene& scene) : Node(scene), label_(add<butai::Text>()), placeholder_(add<butai::Text>()) {
  placeholder_->setOpacity(kPlaceholderOpacity);
}

void FieldLine::setLook(TextOptions options, Vec2 box, bool masked) {
  alignment_ = options.align == Align::Center                                 ? 0.5F
               : options.align == Align::Right || options.align == Align::End ? 1
                                                                              : 0;
  options.width = options.height = std::nullopt;
  options.wrap = options.markup = options.vertical = options.shrink = false;
  options.anchor = {0, 0.5F};
  label_->setOptions(options);
  placeholder_->setOptions(options);
  masked_ = masked;
  const float padding = std::min(std::round(box.y / 4), box.x / 4);
  room_ = {padding, 0, box.x - (2 * padding), box.y};
  setClipRect(Rect{padding / 2, 0, box.x - padding, box.y});
}

void FieldLine::show(const LineEditor& editor, const TextComposition& composition) {
  std::string shown = editor.text();
  const std::size_t start = editor.selectionStart();
  if (composition.text.empty()) {
    composed_ = {};
    marked_ = {start, editor.selectionEnd()};
    caret_ = editor.caret();
  } else {
    shown.replace(start, editor.selection().size(), composition.text);
    composed_ = {start, start + composition.text.size()};
    marked_ = {start + composition.clauseStart, start + composition.clauseEnd};
    caret_ = marked_.end;
  }
  placeholder_->setVisible(shown.empty());
  if (masked_) {
    maskedStops_ = caretStops(shown);
    for (std::size_t* offset : {&composed_.start, &composed_.end, &marked_.start, &marked_.end, &caret_}) {
      *offset = kMaskDot.size() *
                static_cast<std::size_t>(std::ranges::lower_bound(maskedStops_, *offset) - maskedStops_.begin());
    }
    shown.clear();
    for (std::size_t i = 1; i < maskedStops_.size(); ++i) shown += kMaskDot;
  }
  label_->setText(shown);
}

void FieldLine::scroll(bool toCaret) {
  const float end = label_->caretBox(label_->text().size()).x;
  const float spare = room_.width - std::max(label_->size().x, end);
  if (spare >= 0) {
    scrolled_ = -std::round(spare * (alignment_ == 0 && rightToLeft() ? 1 : alignment_));
  } else {
    // As much of a clause as fits, from its start.
    const std::size_t last = toCaret ? caret_ : 0;
    for (const std::size_t offset : {last, composed_.empty() ? last : marked_.start}) {
      const float x = label_->caretBox(offset).x;
      scrolled_ = std::min(std::max(scrolled_, std::ceil(x - room_.width)), std::floor(x));
    }
    scrolled_ = std::clamp(scrolled_, 0.0F, std::ceil(-spare));
  }
  const float middle = std::round(room_.height / 2);
  label_->setPosition({room_.x - scrolled_, middle});
  placeholder_->setPosition(
      {room_.x + std::round(std::max(room_.width - placeholder_->size().x, 0.0F) * alignment_), middle});
}

std::size_t FieldLine::offsetAt(Vec2 point, bool ofLetter) const {
  const Vec2 onLine{point.x - label_->position().x, 0};
  const std::optional<int> letter = ofLetter ? label_->letterAt(onLine) : std::nullopt;
  const std::size_t offset = letter ? label_->letter(*letter).begin : label_->offsetAt(onLine);
  return masked_ ? maskedStops_[std::min(offset / kMaskDot.size(), maskedStops_.size() - 1)] : offset;
}

Rect FieldLine::caretBoxAt(std::size_t shownOffset) const {
  const Rect box = label_->caretBox(shownOffset);
  return {box.x + label_->position().x, box.y + label_->position().y, box.width, box.height};
}

void FieldLine::draw(Canvas& canvas) {
  const Color ink = options().color;
  const float stroke = std::max(1.0F, std::round(options().size / 20));
  const Span span = !composed_.empty() ? composed_ : showsSelection ? marked_ : Span();
  for (int i = label_->lettersBefore(span.start); !span.empty() && i < label_->length(); ++i) {
    const TextLetter letter = label_->letter(i);
    if (letter.begin >= span.end) break;
    const Rect box = Rect::between(letter.box.low() + label_->position(), letter.box.high() + label_->position());
    const bool isMarked = marked_.holds(letter);
    if (isMarked) canvas.drawRect({.tint = kAccentColor.withAlpha(0.45F)}, box);
    if (!composed_.holds(letter)) continue;
    // As input methods draw it: a thin line under all, and a thick one under the clause.
    const float top = std::round(std::min(box.high().y, room_.height - (2 * stroke)));
    canvas.drawRect({.tint = ink}, {box.x, top, box.width, isMarked ? 2 * stroke : stroke});
  }
  if (!showsCaret || (!composed_.empty() && !marked_.empty())) return;
  const Rect caret = caretBoxAt(caret_);
  canvas.drawRect({.tint = ink},
                  {std::round(caret.x - (stroke / 2)), std::round(caret.y), stroke, std::round(caret.height)});
}

}  // namespace butai::ui
