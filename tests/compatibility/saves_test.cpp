// Stored saves and settings give back every value.

#include <chrono>
#include <cmath>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include "compatibility/samples.hpp"
#include "compatibility/saved_values.hpp"

namespace butai::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

/// A game at version 2 of its saves, in a copy of the player's folder.
class StoredSaves : public testing::Test {
 protected:
  void TearDown() override { EXPECT_THAT(warnings, IsEmpty()); }

  CopyOfSamples folder{"2/saves"};
  std::vector<std::string> warnings;
  App app{{.size = {100, 100},
           .scaling = Scaling::Expand,
           .output = Output::None,
           .assets = {.onWarning = [this](const Error& warning) { warnings.push_back(warning.message()); }},
           .saves = {.version = 2,
                     .migrate = [](Store& store, int /*from*/) { store.rename("coins", "gold"); },
                     .storage = SaveStorage::inFolder(folder.path())}}};
};

void expectWholeSlot(const Store& slot) {
  std::size_t keys = 3;  // Those below.
  forEachSavedValue([&]<class T>(const char* key, const T& value) {
    ++keys;
    EXPECT_TRUE(slot.read<T>(key) == value) << key;
  });
  EXPECT_EQ(slot.keys().size(), keys);
  EXPECT_TRUE(std::isnan(slot.get("nan", 0.0)));
  EXPECT_TRUE(std::signbit(slot.get("minusZero", 1.0)));
  EXPECT_EQ(slot.thumbnail(), savedThumbnail());

  const auto line = slot.read<std::vector<ui::BacklogLine>>("backlog").value().at(0);
  EXPECT_TRUE(line.isChoice && line.speaker.fallback == "狐" && line.text.key == "got");
  EXPECT_EQ(line.voice.value().name(), "voices/1.ogg");
  const std::vector<Placeholder>& values = line.text.values;
  ASSERT_EQ(values.size(), 3U);
  EXPECT_EQ(std::tuple(values[0].name, values[0].text, values[1].name, values[1].number),
            std::tuple("name", "こん", "count", 3));
  EXPECT_TRUE(values[2].name == "item" && values[2].phrase && values[2].phrase->key == "herb");
}

TEST_F(StoredSaves, ASlotKeepsEveryValueAlsoThroughACommit) {
  const Store slot = app.store("slot1");
  expectWholeSlot(slot);
  EXPECT_EQ(slot.time(), std::chrono::sys_days(std::chrono::year(2030) / 1 / 31) + 9h + 5min + 250ms);
  slot.set("uint64", slot.get<std::uint64_t>("uint64"));
  ASSERT_TRUE(slot.commit());
  slot.reload();
  expectWholeSlot(slot);
}

TEST_F(StoredSaves, EachIsFoundByItsName) {
  std::vector<std::string> names;
  for (const Store& store : app.saves().list()) names.push_back(store.name());
  EXPECT_THAT(names, testing::UnorderedElementsAre("slot1", "con", " 狐の森/é🦊.", "crashed", "edited", "migrated",
                                                   "repaired"));
  EXPECT_EQ(app.store("CON").get("gold", 0), 1);
  EXPECT_EQ(app.store(" 狐の森/é🦊.").get("gold", 0), 2);
}

TEST_F(StoredSaves, ThePreviousSaveIsThereAlsoAfterACrashInACommit) {
  EXPECT_EQ(app.store("slot1").previous().get("gold", 0), 3);
  EXPECT_EQ(app.store("crashed").get("gold", 0), 5);
  EXPECT_EQ(app.store("crashed").previous().get("gold", 0), 4);
}

TEST_F(StoredSaves, TheCopiesThatAreKeptForGoodCanBeGoneBackTo) {
  EXPECT_EQ(app.store("migrated").get("gold", 0), 60);
  EXPECT_EQ(app.store("repaired").get("gold", 0), 9);
  folder.write("migrated.json", readText(folder.path("migrated.version1-1.json")));
  folder.write("repaired.json", readText(folder.path("repaired.last-good-1.json")));
  for (const char* name : {"migrated", "repaired"}) app.store(name).reload();
  EXPECT_EQ(app.store("migrated").get("gold", 0), 6);
  EXPECT_EQ(app.store("repaired").get("gold", 0), 7);
}

TEST_F(StoredSaves, OneThatWasEditedInNotepadOpens) {
  const Store slot = app.store("edited");
  EXPECT_EQ(std::tuple(slot.get("gold", 0), slot.get("place", ""), slot.get("at", Vec2(0, 8))),
            std::tuple(10, "狐🦊", Vec2(4, 8)));
}

TEST_F(StoredSaves, TheSettingsAreRestored) {
  for (const char* name : {"all", "none", "untouched"}) app.input().bind(name, {Key::Space});
  const Store settings = app.keepSettings();
  app.step();
  const Mixer& mixer = app.mixer();
  EXPECT_EQ(
      (std::array{mixer.volume(), mixer.volume(Bus::Effects), mixer.volume(Bus::Music), mixer.volume(Bus::Speech)}),
      (std::array{0.9F, 0.25F, 0.0F, 0.75F}));
  EXPECT_EQ(app.strings().chosenLanguage(), "zh-Hant");
  EXPECT_TRUE(app.fullscreen());
  EXPECT_EQ(app.screenSize(), Vec2(200, 100));  // In a window of 1000 x 500.
  EXPECT_THAT(app.input().controlsOf("all"), testing::ElementsAreArray(savedControls()));
  EXPECT_THAT(app.input().controlsOf("none"), IsEmpty());
  EXPECT_THAT(app.input().controlsOf("untouched"), ElementsAre(Key::Space));
  EXPECT_EQ(settings.get("textSpeed", 0), 40);
}

}  // namespace
}  // namespace butai::test
