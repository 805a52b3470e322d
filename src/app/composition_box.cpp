// `App::setTextInput`, apart from the rest so that only a game that calls it links the Text node.

#include "butai/app/app.hpp"
#include "butai/scene/canvas.hpp"
#include "butai/scene/text.hpp"

namespace butai {
namespace {

/// Shows the composition in the screen's bottom left corner, for a game that has told of no caret.
class CompositionBox final : public Node {
 public:
  explicit CompositionBox(Scene& scene) : Node(scene), text_(add<Text>("", {.anchor = {0, 1}})) {}

 protected:
  void drawTree(Canvas& canvas) override {
    const Input& input = scene().input();
    if (input.composition().text.empty() || input.textCaret()) return;
    constexpr float kMargin = 6;
    text_->setText(input.composition().text);
    text_->setPosition({kMargin, scene().screenSize().y - kMargin});
    const Rect box = text_->worldBounds();
    canvas.drawRect({.tint = Color::rgb(0x101418, 0.9F)}, Rect::between(box.low() - kMargin, box.high() + kMargin));
    Node::drawTree(canvas);
  }

 private:
  Ref<Text> text_;
};

}  // namespace

void App::setTextInput(bool accepted) {
  Scene* overlay = setTextInputScene(accepted);
  if (overlay != nullptr && !overlay->root().hasChildren()) overlay->root().add<CompositionBox>();
}

}  // namespace butai
