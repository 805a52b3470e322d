#include "town_fixture.hpp"

namespace butai::test {
namespace {

class ObjectNodes : public Town {
 protected:
  ObjectNodes() : Town(Output::Offscreen) {}

  /// A red tile that is solid.
  static std::string crate(int x, const std::string& more = "") {
    return "<object id='7' name='crate' gid='2' x='" + std::to_string(x) + "' y='32' " + more + "/>";
  }
  [[nodiscard]] float stopOfARunAt(float y) const {
    return town->slide({0, y}, {90, 0}, 1, {.box = {-2, 0, 2, 2}}).position.x;
  }
};

TEST_F(ObjectNodes, AskingForOneChangesNoPixel) {
  open({"...."}, crate(32, "rotation='30' opacity='0.5'") + "<object id='8' gid='7' x='40.4' y='40.6'/>");
  const Image before = app.screenshot();
  EXPECT_EQ(town->objectNode("crate"), town->objectNode(7));
  EXPECT_EQ(app.screenshot(), before);
  EXPECT_EQ(town->objectNode(8)->position(), Vec2(40.4F, 40.6F));
  EXPECT_EQ(app.screenshot(), before);
  EXPECT_FALSE(town->objectNode(9));
  EXPECT_FALSE(town->objectNode("crat"));
}

TEST_F(ObjectNodes, ThePictureAndTheShapesGoWhereTheNodeGoes) {
  open({"...."}, crate(32));
  EXPECT_EQ(stopOfARunAt(24), 32);
  const Ref<Node> node = town->objectNode("crate");
  EXPECT_EQ(town->moveAndSlide(node, {20, 30}, 1, {.box = node->localBounds()}).position, Vec2(52, 62));
  EXPECT_EQ(app.pixel({40, 24}), kBlack);
  EXPECT_EQ(app.pixel({60, 54}), kRed);
  EXPECT_EQ(stopOfARunAt(24), 90);
  EXPECT_EQ(stopOfARunAt(54), 52);

  town->setObjectVisible(7, false);
  EXPECT_EQ(app.pixel({60, 54}), kBlack);
  EXPECT_EQ(stopOfARunAt(54), 90);
  node->setVisible(true);
  node->onClick([node] { node->remove(); });
  app.input().click({60, 54});
  app.step(2);
  EXPECT_EQ(app.pixel({60, 54}), kBlack);
  EXPECT_EQ(stopOfARunAt(54), 90);
  saveTown({"..."}, crate(32));
  reload();
  EXPECT_FALSE(town->objectNode(7));
  EXPECT_EQ(app.pixel({40, 24}), kBlack);
}

TEST_F(ObjectNodes, AReloadKeepsThemAndSetsWhatTheFileChanged) {
  const auto sign = [](const std::string& words) {
    return "<object id='9' name='sign' y='70' width='90' height='20'><text>" + words + "</text></object>";
  };
  open({"...."}, crate(32) + sign("Inn"));
  const Ref<Node> node = town->objectNode(7);
  const Ref<Text> text = town->objectNode("sign").as<Text>();
  const Ref<Node> child = node->add();
  node->setPosition({0, 50});
  saveTown({"..."}, crate(32, "opacity='0.5'") + sign("Shop"));
  reload();
  EXPECT_TRUE(child && text);
  EXPECT_EQ(node->position(), Vec2(0, 50));
  EXPECT_EQ(node->opacity(), 0.5F);
  EXPECT_EQ(text->text(), "Shop");

  saveTown({"..."}, "</objectgroup><objectgroup id='3' name='upstairs'>" + crate(64));
  reload();
  EXPECT_EQ(node->parent(), town->layerNode("upstairs").get());
  EXPECT_EQ(app.pixel({70, 24}), kRed);
  EXPECT_EQ(stopOfARunAt(24), 64);
  EXPECT_FALSE(text);
}

class MapTriggers : public Town {
 protected:
  static constexpr const char* kRooms =
      "<object id='1' name='a' type='Room' x='10' width='10' height='10' visible='0'/>"
      "<object id='2' name='b' type='Room' x='40'><polyline points='0,0 0,10'/></object>"
      "<object id='3' name='c' x='60' y='5'><point/></object>";

  void watch(std::string_view name, const TriggerOptions& options = {}) {
    town->onEnter(hero, name, [this](const tiled::Object& object) { log.push_back("+" + object.name); }, options);
    town->onLeave(hero, name, [this](const tiled::Object& object) { log.push_back("-" + object.name); }, options);
  }
  Log afterJumpTo(float x) {
    hero->setPosition({x, 5});
    app.step(2);
    return std::exchange(log, {});
  }
};

TEST_F(MapTriggers, EachEntryAndExitIsToldOnce) {
  open({"....."}, kRooms);
  watch("", {.box = {-2, -2, 4, 4}});
  EXPECT_EQ(afterJumpTo(8), Log{});
  EXPECT_EQ(afterJumpTo(9), Log{"+a"});
  saveTown({"...."}, kRooms);
  reload();
  EXPECT_EQ(afterJumpTo(15), Log{});
  EXPECT_EQ(afterJumpTo(61), (Log{"+c", "-a"}));
  town->objectNode("c")->setPosition({90, 5});
  EXPECT_EQ(afterJumpTo(61), Log{"-c"});
  town->setObjectVisible(1, false);
  EXPECT_EQ(afterJumpTo(15), Log{});
}

TEST_F(MapTriggers, AFastMoveMissesNothingOnItsWay) {
  open({"....."}, kRooms);
  watch("Room");
  EXPECT_EQ(afterJumpTo(70), Log{});
  town->moveAndSlide(hero, {-70, 0}, 1);
  EXPECT_EQ(afterJumpTo(0), (Log{"+b", "+a", "-b", "-a"}));
}

TEST_F(MapTriggers, TheDoorThatAHeroArrivesOnCanBeIgnored) {
  open({"....."}, kRooms);
  watch("a", {.ignoresStart = true});
  EXPECT_EQ(afterJumpTo(15), Log{});
  EXPECT_EQ(afterJumpTo(30), Log{});
  EXPECT_EQ(afterJumpTo(15), Log{"+a"});
}

TEST_F(MapTriggers, AHandlerMayRemoveTheVisitorOrTheMap) {
  for (const bool removesMap : {false, true}) {
    open({"....."}, kRooms);
    town->onEnter(hero, "Room", [&, held = town](const tiled::Object& object) {
      log.push_back(object.name);
      watch("");
      (removesMap ? Ref<Node>(held) : hero)->remove();
    });
    hero->setPosition({0, 5});
    town->moveAndSlide(hero, {70, 0}, 1);
    EXPECT_EQ(afterJumpTo(15), Log{"a"});
  }
}

}  // namespace
}  // namespace butai::test
