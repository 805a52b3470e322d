#include "language.hpp"

#include <butai/ui/widgets.hpp>

namespace demo {

void Language::translate(const Ref<Text>& text, std::string_view english, std::string_view japanese) {
  // A handle tests false once its stage has ended.
  std::erase_if(phrases_, [](const Phrase& phrase) { return !phrase.text; });
  phrases_.push_back({text, std::string(english), std::string(japanese)});
  text->setText(japanese_ ? japanese : english);
}

void Language::translate(const ui::Screen& screen) {
  for (const tiled::WidgetData& data : screen.layout().widgets) {
    const Ref<ui::Text> widget = screen.widget(data.id).as<ui::Text>();
    if (widget && data.properties["ja"].exists()) {
      translate(widget->label(), data.caption(), data.properties["ja"].text());
    }
  }
}

void Language::toggle() {
  japanese_ = !japanese_;
  for (const Phrase& phrase : phrases_) phrase.text->setText(japanese_ ? phrase.japanese : phrase.english);
}

}  // namespace demo
