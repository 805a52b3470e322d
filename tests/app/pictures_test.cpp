// Drawing a node into a target.

#include "support/small_app.hpp"

namespace butai::test {
namespace {

using DrawingInto = SmallApp;

TEST_F(DrawingInto, AnAreaOfTheNodesOwnSpaceFillsTheTargetWhereverTheNodeIs) {
  const Ref<Node> hidden = stage().add();
  hidden->setVisible(false);
  const Ref<Node> board = hidden->add();
  board->setPosition({900, 900});
  board->setRotation(30);
  board->setScale(3);
  const Ref<Sprite> piece = board->add<Sprite>(solid(kRed));
  piece->setPosition({-10, 10});
  const Target target({40, 20});
  stage().add<Sprite>(target.texture())->setPosition({20, 10});
  board->onUpdate([&](Seconds /*elapsed*/) { app.drawInto(target, board, {-40, -20, 80, 40}); });
  app.step();
  EXPECT_EQ(boxOf(kRed), (Rect{10, 10, 10, 10}));

  piece->setPosition({10, -10});
  piece->setClipRect(Rect{0, -10, 10, 20});
  piece->setEffect(Flash{1, {0, 1, 0, 1}});
  app.step();
  EXPECT_EQ(inked(), (Rect{25, 0, 5, 10}));
  EXPECT_EQ(app.pixel({27, 5}), kGreen);

  board->remove();
  app.drawInto(target, board, {0, 0, 1, 1});
  EXPECT_EQ(inked(), Rect{});
  app.drawInto(target, hidden, hidden->localBounds());
  EXPECT_TRUE(warnedOf("an area that has a size"));
}

}  // namespace
}  // namespace butai::test
