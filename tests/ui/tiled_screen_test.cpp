// A screen of 1920 x 1080 that is paved with 16-pixel tiles.

#include "paved.hpp"
#include "plain_paved.hpp"
#include "support/process.hpp"
#include "support/screen_fixture.hpp"

namespace butai::test {
namespace {

constexpr std::size_t kPavedTiles = (120 * 68) + 300;

std::string pavedFile() { return sourcePath("tests/tiled/data/layouts/paved.tmx"); }

TEST(PavedScreen, CompiledAndLoadedItHasThePixelsOfTheMap) {
  App app({.size = {1920, 1080},
           .output = Output::Offscreen,
           .assets = {.folders = {sourcePath("tests/tiled/data/layouts")}}});
  const tiled::Layout loaded = tiled::Layout::load(pavedFile()).value().relativeTo(path::folder(pavedFile()));
  ASSERT_EQ(loaded.widgets.size(), kPavedTiles + 2);
  const Ref<Paved> screen = app.stage().add<Paved>();
  EXPECT_TRUE(screen->layout() == loaded);
  screen->setSize(loaded.size);
  EXPECT_EQ(screen->start->position(), Vec2(100, 200));
  const Image picture = app.screenshot();
  screen->remove();
  app.stage().add<TileMap>("paved.tmx");
  EXPECT_TRUE(app.screenshot() == picture);
}

TEST(PavedScreen, ThePlainStructDrawsEachTileInOrder) {
  const tiled::Layout loaded = tiled::Layout::load(pavedFile()).value();
  plain_paved screen;
  std::size_t count = 0;
  screen.load([&](const auto& /*widget*/) { return static_cast<int>(count++); });
  EXPECT_EQ(count, kPavedTiles);
  screen.unload([&](int /*handle*/) { --count; });
  screen.draw([&](const auto& widget) {
    const tiled::WidgetData& wanted = loaded.widgets.at(count++);
    ASSERT_EQ(std::tuple(widget.id, Rect{widget.x, widget.y, widget.width, widget.height}, widget.rotation,
                         widget.flipX, Vec2(widget.imageX, widget.imageY)),
              std::tuple(wanted.id, wanted.box, wanted.rotation, wanted.picture.flipX, wanted.picture.source.low()));
  });
  EXPECT_EQ(count, loaded.widgets.size());
}

TEST(PavedScreen, SnippetsThatKnowNoTablesStillMeetEveryTile) {
  const TempFolder folder;
  folder.write("my.snippets", "//@Snippet Count.before\n{{ length(widgets) }} widgets\n");
  const std::string own = folder.write("my.template", "//@Snippets my.snippets\n//@Count @Start\n//@End\n");
  ASSERT_EQ(
      runProgram({programPath("butai"), "gen", pavedFile(), "--template", own, "-o", folder.path("a.hpp")}).status, 0);
  EXPECT_THAT(readText(folder.path("a.hpp")), testing::HasSubstr(std::to_string(kPavedTiles + 2) + " widgets"));
}

}  // namespace
}  // namespace butai::test
