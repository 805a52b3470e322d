// The headers that this includes are written by `butai gen` in the build.

#include <algorithm>
#include <memory>

#include "awkward_names.hpp"
#include "every_value.hpp"
#include "inventory.hpp"
#include "options_1_11.hpp"
#include "plain_awkward_names.hpp"
#include "plain_every_value.hpp"
#include "plain_inventory.hpp"
#include "plain_options_1_11.hpp"
#include "plain_status_2015.hpp"
#include "slider.hpp"
#include "status_2015.hpp"
#include "support/process.hpp"
#include "support/screen_fixture.hpp"
#include "unaware_inventory.hpp"

namespace butai::test {
namespace {

/// The disk, with a note of what was read.
struct LoggedFiles : FileSource {
  [[nodiscard]] Result<Bytes> read(std::string_view path) const override {
    names += path;
    return diskFiles().read(path);
  }
  [[nodiscard]] std::vector<std::string> list(std::string_view path) const override { return diskFiles().list(path); }
  mutable std::string names;
};

class Generated : public testing::Test {
 protected:
  template <class Compiled>
  void expectSameAsLoaded(const char* file) {
    const Ref<Compiled> compiled = app.stage().add<Compiled>();
    const Image picture = app.screenshot();
    EXPECT_TRUE(BUTAI_LIVE_LAYOUTS || !mentions(files->names, file));
    EXPECT_GT(std::ranges::count_if(picture.pixels, [&](Rgba8 pixel) { return pixel != picture.pixels[0]; }), 1000);
    compiled->remove();
    const auto loaded = app.stage().add<ui::Screen>(file);
    EXPECT_TRUE(loaded->layout() == compiled->layout()) << file;
    EXPECT_TRUE(app.screenshot() == picture) << file;
    loaded->remove();
  }

  std::shared_ptr<LoggedFiles> files = std::make_shared<LoggedFiles>();
  App app{
      {.size = {320, 240},
       .output = Output::Offscreen,
       .assets = {
           .folders = {sourcePath("tests/tiled/data/layouts")}, .files = files, .onWarning = [](const Error& warning) {
             // One text has an emoji, which the machine may lack a font for.
             EXPECT_THAT(warning.message(), testing::HasSubstr("U+1F642"));
           }}}};
};

TEST_F(Generated, ACompiledScreenHasThePixelsOfALoadedOne) {
  expectSameAsLoaded<Status2015>("status_2015.tmx");
  expectSameAsLoaded<Options1_11>("options_1_11.tmx");
  expectSameAsLoaded<AwkwardNames>("awkward_names.tmx");
}

TEST_F(Generated, MembersAndPropertiesHaveTheirTypes) {
  const auto status = app.stage().add<Status2015>();
  EXPECT_EQ(status->見出し->text(), "ぼうけんの持ち物");
  EXPECT_TRUE(status->戻るボタン->enabled());
  EXPECT_EQ(status->戻るボタン.効果音, "cancel");

  const auto options = app.stage().add<Options1_11>();
  EXPECT_TRUE(options->properties.modal);
  EXPECT_EQ(options->volume.align, Options1_11::Types::Align::Right);
  EXPECT_TRUE(options->volume.edges.Bottom);
  EXPECT_FALSE(options->volume.edges.Left);
  EXPECT_EQ(options->volume.style.padding.x, 6);
  EXPECT_EQ(options->volume.knob, "img/星.png");
  EXPECT_EQ(options->volume.fill, Color::rgb(0x40b4c8));
  EXPECT_EQ(options->widget(options->volume.next), options->ok);
  EXPECT_FALSE(options->cancel->enabled());

  const auto lists = app.stage().add<EveryValue>();
  EXPECT_EQ(lists->shop.grid, (std::vector<std::vector<int>>{{1, 2}, {3}}));
  EXPECT_EQ(lists->shop.wares, (Log{"剣", "盾"}));
  EXPECT_EQ(lists->shop.mixed.item1, "seven");
  EXPECT_EQ(lists->shop.huge, 1e30F);
}

TEST_F(Generated, AwkwardNamesAndTextsComeThrough) {
  const auto screen = app.stage().add<AwkwardNames>();
  EXPECT_EQ(screen->class_->name(), "class");
  EXPECT_EQ(screen->item_11->data().id, 11);
  EXPECT_EQ(screen->text9->text(), "before\n//@End\n//@Draw @Start\nafter");
  EXPECT_EQ(screen->text11->text(), "CLASSNAME");
  EXPECT_EQ(screen->props.small_, -2147483647 - 1);
  const plain_awkward_names plain;
  EXPECT_EQ(plain.text1.text, screen->text1->text());
  EXPECT_STREQ(plain.text17.text, "表示ソ能\\");
}

TEST_F(Generated, ASnippetGivesAMemberTheGamesOwnKind) {
  const auto screen = app.stage().add<Slider>();
  const Ref<VolumeBar> volume = screen->volume;
  screen->setFocus(volume);
  app.input().tap(Key::Left);
  app.step();
  EXPECT_EQ(volume->value(), 0.75F);
}

TEST(GeneratedRows, HaveTypedMembersAndSnippetsThatKnowNoRowsStillServe) {
  App app({.output = Output::None, .assets = {.folders = {sourcePath("assets")}}});
  const auto typed = app.stage().add<Inventory>();
  typed->items->setRows(9,
                        [](Inventory::ItemRow& row, std::size_t index) { row.price->setText(std::to_string(index)); });
  typed->runes->setRows(2, [](auto& row, std::size_t index) { row.rune->setEnabled(index == 0); });
  EXPECT_EQ(typed->items->row(3)->find<ui::Text>("price")->text(), "3");
  EXPECT_FALSE(typed->runes->row(1)->base()->enabled());
  EXPECT_FLOAT_EQ(typed->volume->value(), 0.7F);
  EXPECT_EQ(typed->volume->parent(), typed->options->content().get());

  const auto untyped = app.stage().add<UnawareInventory>();
  untyped->items->setRows(1, [](ui::Row& row, std::size_t /*index*/) { row.find<ui::Text>("price")->setText("7"); });
  EXPECT_EQ(untyped->items->row(0)->find<ui::Text>("price")->text(), "7");
  EXPECT_EQ(untyped->price->shownOpacity(), 0);

  const plain_inventory plain;
  Log drawn;
  plain.draw([&](const auto& widget) { drawn.emplace_back(widget.name); });
  EXPECT_THAT(drawn, testing::AllOf(testing::Contains("items"), testing::Not(testing::Contains("price"))));
  EXPECT_STREQ(plain.volume.kind, "Slider");
  EXPECT_EQ(plain.price.x - plain.item.x, 288);
}

TEST(GeneratedPlain, StructsDriveAnyEngine) {
  plain_status_2015 status;
  int handles = 0;
  status.load([&](const auto& /*widget*/) { return handles++; });
  Log drawn;
  status.draw([&](const auto& widget) { drawn.emplace_back(widget.name); });
  EXPECT_EQ(drawn, (Log{"持ち物枠", "戻るボタン", "見出し", "所持金", "鍵", "予備の鍵", "盾", "薬草"}));
  EXPECT_STREQ(status.鍵.image, "img/key.png");
  EXPECT_EQ(handles, 4);
  status.unload([&](int /*handle*/) { --handles; });
  EXPECT_EQ(handles, 0);
  status.update(220, 210);
  EXPECT_TRUE(status.戻るボタン.hovered);
  EXPECT_EQ(plain_options_1_11().volume.properties.style.padding.x, 6);
  EXPECT_EQ(plain_every_value().shop.properties.grid, (std::vector<std::vector<int>>{{1, 2}, {3}}));
  EXPECT_EQ(plain_every_value().shop.properties.one, std::vector<int>{5});
}

TEST(GeneratedPlain, CompilesAloneAsCpp14WithoutWarnings) {
#if defined(_MSC_VER) || BUTAI_IS_CROSS_BUILT
  GTEST_SKIP() << "needs a compiler like GCC";
#endif
  const TempFolder folder;
  std::string source;
  for (const char* name : {"awkward_names", "every_value", "inventory", "options_1_11", "paved", "status_2015"}) {
    source += "#include \"plain_" + std::string(name) + ".hpp\"\n";
  }
  const Finished compiled =
      runProgram({BUTAI_COMPILER, "-std=c++14", "-Wall", "-Wextra", "-Wpedantic", "-Wshadow", "-Wconversion", "-Werror",
                  "-fsyntax-only", "-I", BUTAI_PLAIN_DIR, folder.write("game.cpp", source)});
  EXPECT_EQ(compiled.status, 0) << compiled.err;
}

}  // namespace
}  // namespace butai::test
