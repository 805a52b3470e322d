#include <algorithm>
#include <utility>

#include <glm/common.hpp>

#include "ui/look.hpp"
#include "ui/message_box_impl.hpp"

namespace butai::ui {
namespace {

constexpr std::size_t kLongestBacklog = 200;
constexpr float kBacklogScale = 0.8F;
constexpr float kEntryMargin = 0.4F;  // In ems.

/// One line of the backlog. Pressing it plays its voice again.
class BacklogEntry final : public Widget {
 public:
  BacklogEntry(Scene& scene, float em, std::function<void()> replay)
      : Widget(scene, {}), em_(em), replay_(std::move(replay)) {
    makeInteractive();
    onClick([this] { activate(); });
  }

  [[nodiscard]] bool focusable() const override { return true; }

 protected:
  void activate() override {
    if (replay_) replay_();
  }

  void drawTree(Canvas& canvas) override {
    if (!canvas.visibleArea().overlaps(localBounds())) return;
    if (focused() || lit()) drawRounded(canvas, localBounds(), em_ / 4, kHoverWash);
    const auto at = [this](float x, float y) { return Vec2(x, y) * em_; };
    if (replay_) drawConvex(canvas, {at(0.3F, 0.75F), at(0.75F, 1), at(0.3F, 1.25F)}, kAccentColor);
    Widget::drawTree(canvas);
  }

 private:
  float em_;
  std::function<void()> replay_;
};

}  // namespace

const std::vector<BacklogLine>& Message::backlog() const { return impl_->backlog; }

void Message::setBacklog(std::span<const BacklogLine> lines) {
  lines = lines.last(std::min(lines.size(), kLongestBacklog));
  impl_->backlog = std::vector(lines.begin(), lines.end());
  if (showsBacklog()) impl_->showBacklog();
}

void Message::Impl::record(const BacklogLine& line) {
  if (backlog.size() == kLongestBacklog) backlog.erase(backlog.begin());
  backlog.push_back(line);
  if (backlogArea) showBacklog();
}

bool Message::showsBacklog() const { return static_cast<bool>(impl_->backlogArea); }

void Message::setShowsBacklog(bool shows) {
  Impl& self = *impl_;
  if (shows == showsBacklog() || !alive()) return;
  if (self.choiceArea) self.choiceArea->setVisible(!shows);
  if (shows) {
    self.skipping = false;
    self.label->setTypingSpeed(0);
    if (self.arrangedFor != self.screenArea()) self.arrange();
    return self.showBacklog();
  }
  self.latestEntry = {};
  std::exchange(self.backlogArea, {})->remove();
  self.waited = 0;
  self.keepFocus();
}

void Message::Impl::showBacklog() {
  if (backlogArea) backlogArea->remove();
  latestEntry = {};
  backlogArea =
      box->add<ScrollArea>(tiled::WidgetData{.box = room, .properties = {{"color", panelColor().withAlpha(1)}}});
  const float width = backlogArea->viewport().width, em = label->options().size * kBacklogScale;
  float top = 0;
  for (const BacklogLine& line : backlog) {
    std::function<void()> replay;
    if (line.voice) replay = [this, sound = *line.voice] { playVoice(sound); };
    latestEntry = backlogArea->content()->add<BacklogEntry>(em, std::move(replay));
    float height = kEntryMargin * em;
    const auto addText = [&](const Phrase& phrase, Color color, bool markup) {
      TextOptions options = sideOptions();
      options.size = em;
      options.color = color;
      options.width = width - (2 * em);
      options.markup = options.markup && markup;
      const Ref<butai::Text> text = latestEntry->add<butai::Text>("", options);
      text->setPhrase(phrase);
      text->setPosition(Vec2(em, height));
      if (text->length() > 0) height += text->size().y;
    };
    addText(line.speaker, speaker->options().color, !line.speaker.key.empty());
    addText(line.text, line.isChoice ? kAccentColor : label->options().color, true);
    latestEntry->setPosition(Vec2(0, top));
    latestEntry->setSize(glm::ceil(Vec2(width, height + (kEntryMargin * em))));
    top += latestEntry->size().y;
  }
  backlogArea->setContentSize({width, top});
  backlogArea->setScroll(backlogArea->scrollLimit());
  keepFocus();
}

}  // namespace butai::ui
