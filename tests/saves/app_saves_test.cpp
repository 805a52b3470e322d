// Where an App keeps its stores, and the settings that it keeps in one.

#include "app/persistence.hpp"
#include "butai/butai.hpp"
#include "saves/fixture.hpp"
#include "support/allocations.hpp"
#include "support/scoped_variable.hpp"

namespace butai::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(PlayerFolder, IsUsedOnlyWithAWindow) {
  const TempFolder home;
  const ScopedVariable data("XDG_DATA_HOME", home.path());
  const SaveOptions named{.id = "狐.Game"};
  const SaveOptions portable{.folder = home.path("saves")};
  const SaveOptions own{.storage = SaveStorage::inFolder(home.path("own"))};
  for (const SaveOptions& options : {named, portable}) {
    EXPECT_EQ(storageFor(options, {})->folder(), "");
    App app({.output = Output::None, .saves = options});
    app.keepSettings();
    app.mixer().setVolume(0.5F);
    EXPECT_TRUE(app.store("slot").commit());
  }
  for (const SaveOptions& options : {named, portable, own}) {
    EXPECT_EQ(storageFor(options, {.hasWindow = true, .isScripted = true})->folder(), "");
  }
  EXPECT_THAT(diskFiles().listFolders(home.path()), ElementsAre());
  EXPECT_EQ(storageFor(own, {}), own.storage);
  EXPECT_EQ(storageFor(portable, {.hasWindow = true})->folder(), home.path("saves"));
#ifdef __linux__
  EXPECT_EQ(storageFor(named, {.hasWindow = true})->folder(), home.path("狐.Game"));
#endif
}

TEST(PlayerFolder, NeedsAnIdThatIsAName) {
  EXPECT_THAT(outcomeOf(Saves({.storage = storageFor({}, {.hasWindow = true})}).store("slot").commit()),
              HasSubstr("AppOptions::saves.id"));
  EXPECT_THAT(outcomeOf(Saves({.storage = storageFor({.id = "../other"}, {})}).store("slot").commit()),
              HasSubstr("cannot name a folder"));
}

TEST(PlayerFolder, AScriptedRunRepeatsInTheFolderThatItIsGiven) {
  const TempFolder folder;
  const ScopedVariable frames("BUTAI_FRAMES", "1");
  for (const char* name : {"a", "b/c"}) {
    const ScopedVariable saves("BUTAI_SAVES", folder.path(name));
    App app({.output = Output::None, .saves = {.id = "game"}});
    EXPECT_TRUE(app.store("slot").commit());
  }
  EXPECT_THAT(readText(folder.path("a/slot.json")), HasSubstr("2000-01-01T00:01:00.000Z"));
  EXPECT_EQ(readText(folder.path("a/slot.json")), readText(folder.path("b/c/slot.json")));
}

class Settings : public testing::Test {
 protected:
  /// Ends the game, and starts it again.
  App& restart(Key attack = Key::X) {
    app.reset();
    app.emplace(AppOptions{.output = Output::None,
                           .assets = {.onWarning = [this](const Error& error) { warnings.push_back(error.message()); }},
                           .saves = {.storage = storage}});
    app->input().bind("jump", {Key::Space, Gamepad::South});
    app->input().bind("attack", {attack});
    app->mixer().setVolume(Bus::Speech, 0.75F);
    app->keepSettings();
    return *app;
  }
  [[nodiscard]] Store stored() const { return Saves({.storage = storage}).store("settings"); }

  std::shared_ptr<SaveStorage> storage = SaveStorage::inMemory();
  std::vector<std::string> warnings;
  std::optional<App> app;
};

TEST_F(Settings, WhatThePlayerChangedComesBackAndTheRestFollowsTheDefaults) {
  restart().step(100);
  restart();
  EXPECT_THAT(storage->list(), ElementsAre());
  app->mixer().setVolume(0.5F);
  app->mixer().setVolume(Bus::Music, 0, 5s);
  app->setWindowSize({800, 450});
  app->step();
  app->setFullscreen(true);
  app->strings().setLanguage("ja");
  app->input().rebind("jump", Key::Z);
  app->keepSettings().set("textSpeed", 3);

  restart(Key::C).strings().add(StringTable::parse("key,en,ja\nfox,Fox,狐\n", "words.csv").value());
  EXPECT_EQ(app->mixer().volume(), 0.5F);
  EXPECT_EQ(app->mixer().volume(Bus::Music), 0);
  EXPECT_EQ(app->mixer().volume(Bus::Speech), 0.75F);
  EXPECT_EQ(app->screenshot().size(), IVec2(800, 450));
  EXPECT_TRUE(app->fullscreen());
  EXPECT_EQ(app->strings().language(), "ja");
  EXPECT_THAT(app->input().controlsOf("jump"), ElementsAre(Control(Key::Z), Control(Gamepad::South)));
  EXPECT_THAT(app->input().controlsOf("attack"), ElementsAre(Control(Key::C)));

  app->input().rebind("jump", Key::Space);
  restart();
  EXPECT_THAT(stored().keys(), ElementsAre("language", "textSpeed", "volume.master", "volume.music",
                                           "window.fullscreen", "window.size"));
  EXPECT_THAT(warnings, ElementsAre());
}

TEST_F(Settings, ABindingThatIsMadeLaterIsRestoredThen) {
  restart().input().bindDefault("dig", {Key::D});
  app->step();
  app->input().rebind("dig", Key::F);
  restart().step();
  for (int visit = 0; visit < 2; ++visit) {
    app->input().bindDefault("dig", {Key::D});
    app->step();
    EXPECT_THAT(app->input().controlsOf("dig"), ElementsAre(Control(Key::F)));
    app->input().unbind("dig");
    app->step();
  }
}

TEST_F(Settings, AreCommittedWhileTheGameRunsAndCostASteadyFrameNothing) {
  restart().strings().setLanguage("zh-Hant-HK-x-long-tag");
  app->step(30);
  EXPECT_FALSE(stored().exists());
  app->step(40);
  EXPECT_TRUE(stored().has("language"));
  const std::size_t calls = allocations().calls;
  app->step(100);
  EXPECT_EQ(allocations().calls, calls);
}

TEST_F(Settings, DamagedOnesGiveWayToThePreviousAndOddOnesToTheDefaults) {
  ASSERT_TRUE(storage->write("settings.json", "{"));
  ASSERT_TRUE(storage->write("settings.previous.json", storeFile(R"({"volume.master": 0.25, "volume.speech": "loud",
      "window.size": [-1, 5], "binding.jump": ["Key.Nonsense"], "binding.attack": []})")));
  EXPECT_EQ(restart().mixer().volume(), 0.25F);
  EXPECT_EQ(app->mixer().volume(Bus::Speech), 0.75F);
  EXPECT_EQ(app->input().controlsOf("jump").size(), 2U);
  EXPECT_EQ(app->input().controlsOf("attack").size(), 0U);
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("settings.json"), HasSubstr("volume.speech"), HasSubstr("Nonsense")));
  app.reset();
  EXPECT_TRUE(stored().exists());
  EXPECT_EQ(storage->read("settings.unreadable-1.json").value(), "{");
}

TEST_F(Settings, AStageMaySaveAsTheGameEnds) {
  struct Saving : Stage {
    void destroy() override { EXPECT_TRUE(app().store("auto").commit()); }
  };
  restart().change<Saving>();
  app->step();
  app.reset();
  EXPECT_THAT(storage->list(), ElementsAre("auto.json"));
}

}  // namespace
}  // namespace butai::test
