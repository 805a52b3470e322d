// Handles, names, lists and thumbnails.

#include <algorithm>
#include <filesystem>
#include <map>

#include "butai/core/path.hpp"
#include "butai/saves/internal/file_name.hpp"
#include "saves/fixture.hpp"

namespace butai::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Slots = SavesTest;

std::vector<std::string> namesOf(const std::vector<Store>& stores) {
  std::vector<std::string> names(stores.size());
  std::ranges::transform(stores, names.begin(), &Store::name);
  return names;
}

TEST_F(Slots, HandlesAgreeAndOutliveTheirGame) {
  EXPECT_EQ(slot.state(), StoreState::Empty);
  saves->store("SLOT").set("gold", 5);
  EXPECT_EQ(slot.get<int>("gold"), 5);
  EXPECT_THAT(files(), ElementsAre());
  ASSERT_TRUE(saves->store("Slot").commit());
  slot.set("gold", 5);
  EXPECT_TRUE(slot.exists() && !slot.changed());
  slot.set("gold", 6);
  slot.reload();
  EXPECT_EQ(slot.get<int>("gold"), 5);

  saves.reset();
  EXPECT_EQ(slot.get("gold", "no text"), "no text");
  commitGold(7);
  EXPECT_EQ(restart().get<int>("gold"), 7);
  EXPECT_FALSE(Store().commit());
}

TEST_F(Slots, NoNameLeavesTheFolderOrMeetsAnother) {
  const std::map<std::string, std::string> stems = {{"../up", "%2e%2e%2fup"},
                                                    {"..\\up", "%2e%2e%5cup"},
                                                    {"/root", "%2froot"},
                                                    {"c:x", "c%3ax"},
                                                    {"..", "%2e%2e"},
                                                    {"a", "a"},
                                                    {"a.", "a%2e"},
                                                    {"a%2e", "a%252e"},
                                                    {" a b ", "%20a b%20"},
                                                    {"a.previous", "a%2eprevious"},
                                                    {"con", "%63on"},
                                                    {"lpt1", "%6cpt1"},
                                                    {"nul.txt", "nul%2etxt"},
                                                    {std::string("a\0*", 3), "a%00%2a"},
                                                    {"\x8c\xcf", "%8c%cf"},
                                                    {"冒険のセーブ1", "冒険のセーブ1"},
                                                    {"が", "が"},
                                                    {"か\xE3\x82\x99", "か%e3%82%99"},
                                                    {"Ａ", "%ef%bc%a1"},
                                                    {"ａ", "%ef%bd%81"}};
  std::vector<std::string> expected;
  for (const auto& [name, stem] : stems) {
    saves->store(name).set("stem", stem);
    ASSERT_EQ(outcomeOf(saves->store(name).commit()), "done");
    expected.push_back(stem + ".json");
  }
  EXPECT_THAT(files(), testing::UnorderedElementsAreArray(expected));
  restart();
  std::map<std::string, std::string> listed;
  for (const Store& each : saves->list()) listed[each.name()] = each.get<std::string>("stem");
  EXPECT_EQ(listed, stems);

  EXPECT_THAT(outcomeOf(saves->store("").commit()), HasSubstr("name is empty"));
  EXPECT_THAT(outcomeOf(saves->store(std::string(121, 'x')).commit()), HasSubstr("name is too long"));
}

TEST(GameId, IsAFolderNameOnEverySystem) {
  for (const char* id : {"Foxfire", "com.example.my-game", "狐の冒険 2"}) EXPECT_TRUE(saves::isGameId(id)) << id;
  for (const char* id : {"", "..", "a/b", "a\\b", "a.", "a ", "CON", "aux.game", "c:"}) {
    EXPECT_FALSE(saves::isGameId(id)) << id;
  }
}

TEST_F(Slots, AreListedLatestFirst) {
  auto now = std::chrono::system_clock::time_point(std::chrono::sys_days(std::chrono::year(2030) / 6 / 15));
  restart({.clock = [&] { return now += std::chrono::milliseconds(1); }});
  for (const char* name : {"slot1", "slot2", "slot3", "slot2", "gallery", "settings"}) {
    ASSERT_TRUE(saves->store(name).commit());
  }
  folder.write("slot0.json", "damaged");
  folder.write("notes.txt", "");
  restart();
  EXPECT_THAT(namesOf(saves->list()), ElementsAre("gallery", "slot2", "slot3", "slot1", "slot0"));
  EXPECT_THAT(saves->list()[0].timeText(), testing::StartsWith("2030-06-1"));
  EXPECT_EQ(saves->list()[4].timeText(), "");
  ASSERT_TRUE(saves->store("slot3").remove());
  EXPECT_THAT(namesOf(saves->list("Slot")), ElementsAre("slot2", "slot1", "slot0"));
  EXPECT_TRUE(saves->store("slot3").previous().exists());
}

TEST_F(Slots, AFileThatWasCopiedInWithCapitalsIsTheSameStore) {
  folder.write("Slot.JSON", storeFile(R"({"gold": 1})"));
  EXPECT_THAT(namesOf(saves->list()), ElementsAre("slot"));
  EXPECT_EQ(slot.get<int>("gold"), 1);
  ASSERT_TRUE(slot.remove());
  EXPECT_FALSE(restart().exists());
}

TEST_F(Slots, AThumbnailIsShrunkAndGoesWithItsSave) {
  Image picture = Image::filled({8, 4}, {255, 0, 0, 255});
  for (int x = 0; x < 8; ++x) picture.at(x, 3) = {0, 255, 0, 0};
  slot.setThumbnail(picture, {4, 4});
  commitGold(1);
  const Store other = saves->store("other");
  other.copyFrom(slot);
  slot.setThumbnail({});
  commitGold(2);

  EXPECT_TRUE(restart().thumbnail().empty());
  const Image small = slot.previous().thumbnail();
  ASSERT_EQ(small.size(), IVec2(4, 2));
  EXPECT_EQ(small.at(0, 0), (Rgba8{255, 0, 0, 255}));
  EXPECT_EQ(small.at(3, 1), (Rgba8{255, 0, 0, 128}));
  EXPECT_EQ(other.thumbnail(), small);
  EXPECT_EQ(other.get<int>("gold"), 1);

  restartWith(R"({"butaiStore": 1, "version": 1, "values": {}, "thumbnail": "???"})");
  EXPECT_TRUE(slot.exists() && slot.thumbnail().empty());
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("slot.json: thumbnail: ")));
}

TEST_F(Slots, TheDraftsOfKilledRunsAreClearedAway) {
  const std::filesystem::path old = path::toNative(folder.write(".butai-00000001.tmp", ""));
  std::filesystem::last_write_time(old, std::filesystem::last_write_time(old) - std::chrono::hours(2));
  folder.write(".butai-00000002.tmp", "");
  commitGold(1);
  EXPECT_THAT(files(), ElementsAre(".butai-00000002.tmp", "slot.json"));
}

}  // namespace
}  // namespace butai::test
