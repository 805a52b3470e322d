// As in a development build.
#undef BUTAI_LIVE_LAYOUTS
#define BUTAI_LIVE_LAYOUTS 1

#include "live.hpp"

#include <algorithm>
#include <chrono>

#include "support/screen_fixture.hpp"

namespace butai::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class LiveLayout : public DrawnGame {
 protected:
  LiveLayout() { save("live.tmx", text); }

  /// Saves the layout, by renaming, with one change more.
  void edit(std::string_view from, std::string_view to) {
    save("live.tmx", text.replace(text.find(from), from.size(), to));
  }

  std::string text = readText(sourcePath("tests/ui/data/live.tmx"));
};

TEST_F(LiveLayout, AFollowedSourceGivesFilePropertiesAsAssetNames) {
  struct Followed : ui::Screen {
    Followed(Scene& scene, const std::string& header) : Screen(scene, ui::ScreenOptions()) {
      watch(header, "assets/ui/a.tmx", "ui/a.tmx");
      build({});
    }
  };
  const TempFolder sources;
  sources.write("assets/ui/a.tmx",
                layoutWith(object(1, "Area", {},
                                  property("next", "../caves/b.tmx", "file") + property("fresh", "new.txt", "file"))));
  sources.write("assets/caves/b.tmx", "");
  save("caves/b.tmx", "");
  const std::string notCopiedYet = sources.write("assets/ui/new.txt", "");
  const Ref<ui::Widget> door = stage().add<Followed>(sources.path("a.hpp"))->widget(1);
  EXPECT_EQ(door->properties()["next"].text(), "caves/b.tmx");
  EXPECT_EQ(door->properties()["fresh"].text(), notCopiedYet);
}

TEST_F(LiveLayout, ARunningGameSeesTheButtonMoveWithinHalfASecondAndClicksItThere) {
  using Clock = std::chrono::steady_clock;
  const auto screen = stage().add<Live>();
  screen->start->onClick([this] { log.emplace_back("start"); });
  app.runFrame();
  ASSERT_EQ(app.pixel({20, 20}), kRed);

  // Several saves, so that one stall of a busy machine is not taken for the delay.
  Clock::duration fastest = Clock::duration::max();
  for (int x = 10; x < 70; x += 20) {
    const Clock::time_point saved = Clock::now();
    edit("Button\" x=\"" + std::to_string(x), "Button\" x=\"" + std::to_string(x + 20));
    while (app.pixel({x + 30, 20}) != kRed && Clock::now() - saved < 30s) app.runFrame();
    fastest = std::min(fastest, Clock::now() - saved);
    ASSERT_EQ(app.pixel({x + 10, 20}), kBlack);
  }
  RecordProperty("milliseconds", static_cast<int>(fastest / 1ms));
  EXPECT_LT(fastest, 500ms);

  app.input().click({20, 20});
  app.runFrame();
  EXPECT_EQ(log, Log{});
  app.input().click({80, 20});
  app.runFrame();
  EXPECT_EQ(log, Log{"start"});
  EXPECT_EQ(warnings, Log{});
}

TEST_F(LiveLayout, ASaveChangesValuesAndKeepsTheGamesState) {
  const auto screen = stage().add<Live>();
  screen->score->setText("120");
  screen->setFocus(screen->start);
  EXPECT_EQ(screen->start.lives, 3);
  edit("value=\"3\"", "value=\"5\"");
  edit("y=\"80\"", "y=\"70\"");
  reload();
  EXPECT_EQ(screen->start.lives, 5);
  EXPECT_EQ(screen->score->position(), Vec2(10, 70));
  EXPECT_EQ(screen->score->text(), "120");
  EXPECT_EQ(screen->focus(), screen->start);
}

TEST_F(LiveLayout, ABrokenSaveKeepsTheLastGoodLayout) {
  const auto screen = stage().add<Live>();
  save("live.tmx", text.substr(0, text.size() / 2));
  reload();
  EXPECT_EQ(app.pixel({20, 20}), kRed);
  EXPECT_NE(screen->error(), nullptr);
  edit("name=\"lives\"", "name=\"anchor\"");
  reload();
  EXPECT_EQ(screen->start.lives, 3);
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("live.tmx: line"), HasSubstr("is not an anchor")));
  edit("name=\"anchor\"", "name=\"lives\"");
  reload();
  EXPECT_EQ(screen->error(), nullptr);
}

TEST_F(LiveLayout, AnAddedOrRemovedObjectAsksForRegenerating) {
  const auto screen = stage().add<Live>();
  screen->start->onClick([this] { log.emplace_back("start"); });
  edit("id=\"1\" name=\"start\" type=\"Button\"", "id=\"9\" name=\"back\" type=\"Frame\"");
  reload();
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("object 9 \"back\" was added, object 1 \"start\" was removed, so the "
                                              "code needs regenerating")));
  app.input().click({20, 20});
  app.step();
  EXPECT_EQ(log, Log{});
  EXPECT_TRUE(stage().add<Live>()->start);

  edit("id=\"9\" name=\"back\" type=\"Frame\"", "id=\"1\" name=\"start\" type=\"Button\"");
  reload();
  screen->setOrder(1);
  app.input().click({20, 20});
  app.step();
  EXPECT_EQ(log, Log{"start"});
}

TEST_F(LiveLayout, TheMemberForAPartThatARowHasLostStaysSafe) {
  const std::string list =
      object(1, "List", {0, 0, 99, 99}, property("row", "2", "object")) + object(2, "Area", {200, 0, 50, 20});
  struct Listing : ui::Screen {
    Listing(Scene& scene, tiled::Layout compiled) : Screen(scene, Options()) {
      watch("none.hpp", "a.tmx", "a.tmx");
      build(std::move(compiled));
    }
  };
  save("a.tmx", layoutWith(list + object(3, "Text", {200, 0, 20, 20})));
  const auto screen = stage().add<Listing>(tiled::Layout::load(folder.path("a.tmx")).value());
  Ref<ui::Text> member;
  screen->widget(1).as<ui::List>()->setRows(1, [&](ui::Row& row, std::size_t /*index*/) { row.bind(member, 3); });
  EXPECT_EQ(member->shownOpacity(), 1);
  save("a.tmx", layoutWith(list));
  reload();
  ASSERT_TRUE(member);
  EXPECT_EQ(member->shownOpacity(), 0);
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("\"Text3\" was removed")));
}

TEST_F(LiveLayout, TemplatesAndTilesetsAreFollowedToo) {
  const auto saveTemplate = [&](const std::string& side) {
    save("icon.tx", "<template><tileset firstgid='1' source='icons.tsx'/><object gid='1' width='" + side +
                        "' height='" + side + "'/></template>");
  };
  const auto saveTileset = [&](const std::string& image, Rgba8 color) {
    save(image, pngOf(color));
    save("icons.tsx", "<tileset><tile id='0'><image source='" + image + "'/></tile></tileset>");
  };
  saveTemplate("10");
  saveTileset("red.png", kRed);
  save("a.tmx", layoutWith("<object id='1' template='icon.tx' x='0' y='100'/>"));
  stage().add<ui::Screen>("a.tmx");
  EXPECT_EQ(app.pixel({50, 50}), kBlack);
  saveTemplate("90");
  reload();
  EXPECT_EQ(app.pixel({50, 50}), kRed);
  saveTileset("blue.png", kBlue);
  reload();
  EXPECT_EQ(app.pixel({50, 50}), kBlue);
}

TEST_F(LiveLayout, TheSourceIsFollowedRatherThanTheBuildsCopy) {
  struct FromSource : ui::Screen {
    FromSource(Scene& scene, const std::string& header) : Screen(scene, Options()) {
      watch(header, "../art/live.tmx", "live.tmx");
      build({});
    }
  };
  const TempFolder project;
  project.write("art/live.tmx", layoutWith(object(5, "Frame", {})));
  EXPECT_TRUE(stage().add<FromSource>(project.path("src/live.hpp"))->widget(5));
}

}  // namespace
}  // namespace butai::test
