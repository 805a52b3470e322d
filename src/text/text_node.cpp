#include "butai/scene/text.hpp"

#include <algorithm>
#include <cmath>

#include "butai/core/internal/optional_library.hpp"
#include "butai/scene/handlers.hpp"
#include "butai/strings/strings.hpp"
#include "text/text_mesh.hpp"
#include "text/typewriter.hpp"

namespace butai {
namespace {

float finiteOr(float value, float fallback) { return std::isfinite(value) ? value : fallback; }

std::optional<float> ifFinite(std::optional<float> value) {
  return value && std::isfinite(*value) ? value : std::nullopt;
}

text::LayoutStyle layoutStyleOf(const TextOptions& options, const Font& font) {
  float size = std::max(finiteOr(options.size, 0), 0.0F);
  if (options.size == kOwnFontSize) {
    size = font.bitmap() != nullptr ? static_cast<float>(font.bitmap()->size) : TextOptions().size;
  }
  return {.size = size,
          .width = ifFinite(options.width),
          .height = ifFinite(options.height),
          .wrap = options.wrap,
          .align = options.align,
          .lineSpacing = finiteOr(options.lineSpacing, 1),
          .letterSpacing = finiteOr(options.letterSpacing, 0),
          .bold = options.bold,
          .kerning = options.kerning,
          .weight = options.weight,
          .vertical = options.vertical,
          .direction = options.direction,
          .paged = options.paged,
          .minScale = options.shrink ? std::max(finiteOr(options.minScale, 1), 0.01F) : 1,
          .rubyRoom = options.rubyRoom,
          .uprightDigits = options.uprightDigits};
}

TextTag tagOf(const text::StyledText::Cue& cue, const text::TextLayout& layout) {
  return {cue.name, cue.value, static_cast<int>(layout.shaped.lettersBefore(cue.at)),
          static_cast<int>(layout.shaped.lettersBefore(cue.end.value_or(cue.at)))};
}

Rect movedBy(const Rect& box, Vec2 offset) { return {box.x + offset.x, box.y + offset.y, box.width, box.height}; }

}  // namespace

struct Text::Impl {
  Impl(Scene& scene, const Options& options) : assets(scene), mesh(layout, assets, options) {}

  [[nodiscard]] bool types() const { return typewriter.state() != Typing::Finished; }

  text::TextAssets assets;
  text::TextLayout layout;
  text::TextMesh mesh;
  Phrase phrase;
  PhraseSubscription subscription;
  bool isRead = false;
  std::size_t page = 0;  ///< While it does not type. Any past the last stands for that.
  std::optional<int> revealed;
  text::Typewriter typewriter;
  std::uint32_t typings = 0;
  detail::Handlers<int> letterHandlers;
  detail::Handlers<const TextTag&> tagHandlers;
};

Text::Text(Scene& scene, std::string_view text, const Options& options)
    : Node(scene), text_(text), impl_(std::make_unique<Impl>(scene, options_)) {
  setOptions(options);
}

Text::~Text() = default;

void Text::setText(std::string_view text) {
  impl_->subscription.reset();
  takeText(text);
}

void Text::setPhrase(Phrase phrase) {
  if (!alive()) return;
  impl_->subscription.reset();
  impl_->phrase = phrase;
  impl_->subscription = scene().strings().follow(std::move(phrase), options_.markup, [this](const std::string& line) {
    // In a change of language, a line that is being typed starts again.
    const bool retypes = impl_->subscription && impl_->types();
    takeText(line);
    if (retypes) typeOut(impl_->typewriter.lettersPerSecond);
  });
}

void Text::takeText(std::string_view text) {
  if (text == text_) return;
  text_ = text;
  impl_->isRead = false;
  impl_->page = 0;
  impl_->typewriter.stop();
}

void Text::setOptions(const Options& options) {
  const bool readsOtherwise = options.markup != options_.markup;
  options_ = options;
  impl_->assets.setFont(options_.font);
  if (readsOtherwise) impl_->isRead = false;
  if (readsOtherwise && impl_->subscription) setPhrase(impl_->phrase);
}

Text::Impl& Text::laidOut() const {
  text::TextLayout& layout = impl_->layout;
  const bool reads = !std::exchange(impl_->isRead, true);
  if (reads) {
    layout.text.read(text_, options_.markup);
    impl_->assets.takeNames(layout.text);
  }
  if (!impl_->assets.refresh() && !reads) return *impl_;
  layout.arrange(impl_->assets.fonts, impl_->assets.boxes, layoutStyleOf(options_, impl_->assets.fonts[0]));
  impl_->mesh.invalidate();
  if (!alive()) return *impl_;
  scene().warnOnce(layout.text.mistakes);
  if (layout.shaped.missing) scene().system<GlyphCache>().reportMissing(*layout.shaped.missing);
  if (layout.shaped.lacksBidi) scene().warnOnce({{leftOut("right-to-left text", "BUTAI_WITH_SHEENBIDI")}});
  return *impl_;
}

Vec2 Text::size() const { return laidOut().layout.size; }
int Text::lineCount() const { return static_cast<int>(laidOut().layout.lines.size()); }
float Text::fittedScale() const { return laidOut().layout.scale; }
int Text::length() const { return static_cast<int>(laidOut().layout.shaped.letters.size()); }

Rect Text::localBounds() const {
  const Vec2 box = size();
  return {-options_.anchor.x * box.x, -options_.anchor.y * box.y, box.x, box.y};
}

Vec2 Text::originOf(std::size_t page) const {
  const Rect box = localBounds();
  const float spare = (options_.vertical ? box.width : box.height) - impl_->layout.pages[page].depth;
  const float before = spare * static_cast<float>(options_.verticalAlign) / 2;
  return options_.vertical ? Vec2(box.high().x - before, box.y) : Vec2(box.x, box.y + before);
}

TextLetter Text::letter(int index) const {
  if (index < 0 || index >= length()) return {};
  const text::TextLayout& layout = impl_->layout;
  const text::Letter& own = layout.shaped.letters[static_cast<std::size_t>(index)];
  const std::size_t onPage = layout.lines[own.line].page;
  return {movedBy(layout.boxOf(own), originOf(onPage)),
          layout.beginOf(own),
          layout.endOf(own),
          static_cast<int>(own.line),
          static_cast<int>(onPage),
          own.rightToLeft()};
}

std::optional<int> Text::letterAt(Vec2 point) const {
  const text::TextLayout& layout = laidOut().layout;
  const text::TextLayout::Page& shown = layout.pages[shownPage()];
  point -= originOf(shownPage());
  for (std::size_t i = shown.firstLetter; i < shown.endLetter; ++i) {
    if (layout.boxOf(layout.shaped.letters[i]).contains(point)) return static_cast<int>(i);
  }
  return {};
}

int Text::lettersBefore(std::size_t offset) const { return static_cast<int>(laidOut().layout.lettersBefore(offset)); }

Rect Text::caretBox(std::size_t offset) const {
  const text::TextLayout& layout = laidOut().layout;
  return movedBy(layout.caretBox(offset), originOf(layout.lineAt(offset).page));
}

std::size_t Text::offsetAt(Vec2 point) const {
  const text::TextLayout& layout = laidOut().layout;
  return layout.offsetAt(point - originOf(shownPage()), layout.pages[shownPage()]);
}

int Text::pageCount() const { return static_cast<int>(laidOut().layout.pages.size()); }
int Text::page() const { return static_cast<int>(shownPage()); }

std::size_t Text::shownPage() const {
  const text::TextLayout& layout = laidOut().layout;
  return impl_->types() ? impl_->typewriter.page(layout) : std::min(impl_->page, layout.pages.size() - 1);
}

void Text::setPage(int page) {
  impl_->typewriter.stop();
  impl_->page = static_cast<std::size_t>(std::max(page, 0));
}

std::optional<int> Text::revealed() const {
  return impl_->types() ? std::optional(static_cast<int>(impl_->typewriter.typed())) : impl_->revealed;
}

void Text::setRevealed(std::optional<int> count) {
  if (impl_->types()) setPage(page());
  impl_->revealed = count;
}

void Text::typeOut(float lettersPerSecond) {
  setTypingSpeed(lettersPerSecond);
  impl_->typewriter.start();
  ++impl_->typings;
  // What it shows once it has finished.
  impl_->revealed.reset();
  impl_->page = std::numeric_limits<std::size_t>::max();
  setUpdating(true);
}

Typing Text::typing() const { return impl_->typewriter.state(); }
void Text::setTypingSpeed(float lettersPerSecond) { impl_->typewriter.lettersPerSecond = lettersPerSecond; }

bool Text::advance() {
  const Typing before = typing();
  if (before == Typing::Waiting) impl_->typewriter.resume();
  if (before == Typing::Running) type(true);
  return before != Typing::Finished;
}

void Text::update(Seconds elapsed) {
  if (typing() != Typing::Running) return;
  impl_->typewriter.addTime(elapsed);
  type(false);
}

void Text::type(bool hurried) {
  // A handler may remove it, or start another text, which is not to be hurried.
  const Ref<Text> held(*this);
  for (const std::uint32_t typings = impl_->typings; alive() && typings == impl_->typings;) {
    const std::optional<text::Typewriter::Step> step = impl_->typewriter.next(laidOut().layout, hurried);
    if (!step) return;
    if (step->event != nullptr) {
      impl_->tagHandlers.call(*this, tagOf(*step->event, impl_->layout));
    } else {
      impl_->letterHandlers.call(*this, static_cast<int>(step->letter));
    }
  }
}

void Text::onLetter(std::function<void(int)> handler) { impl_->letterHandlers.add(*this, std::move(handler)); }
void Text::onTag(std::function<void(const TextTag&)> handler) { impl_->tagHandlers.add(*this, std::move(handler)); }

std::vector<TextTag> Text::tags() const {
  const text::TextLayout& layout = laidOut().layout;
  std::vector<TextTag> all;
  for (const text::StyledText::Cue& cue : layout.text.cues) {
    if (cue.kind == text::StyledText::Cue::Kind::Event) all.push_back(tagOf(cue, layout));
  }
  return all;
}

void Text::removed() {
  impl_->subscription.reset();
  impl_->letterHandlers.clear();
  impl_->tagHandlers.clear();
}

void Text::draw(Canvas& canvas) {
  const std::size_t shown = shownPage();
  Canvas placed = canvas;
  placed.transform.origin = canvas.transform * Vec3(originOf(shown), 0);
  impl_->mesh.draw(placed, shown, static_cast<std::size_t>(std::max(revealed().value_or(length()), 0)));
}

}  // namespace butai
